"""The app's agents between launches: one file for each recent choice of rules and settings."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from engine.common.errors import InputError
from engine.common.writing import write_file
from engine.learning.saving import FAULTS, VERSION, Saved, read_saved, saved_bytes
from engine.learning.settings import Settings
from engine.storage.filing import key_of

RECENT = 12
_DRAFT_SECONDS = 3600  # a draft this old was left by an app that was killed


class Memory:
    """An agent can always be learned again, so trouble with a file only means that it will be."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def of_counting(self, level: int) -> "Memory":
        return _CountingMemory(self._folder / "counting", level)

    def _facts(self, settings: Settings) -> dict[str, object]:
        """What tells one agent from another."""
        return settings.facts() | {"rules": key_of(settings.rules), "seed": None}

    def _experience(self, saved: Saved) -> tuple[int, ...]:
        return (saved.count("episodes"),)

    def _path(self, settings: Settings) -> Path:
        facts = json.dumps(self._facts(settings), sort_keys=True)
        name = hashlib.sha256(facts.encode()).hexdigest()[:16]
        return self._folder / f"{settings.method}-{name}-v{VERSION}.npz"

    def recall(self, settings: Settings) -> Saved | None:
        with suppress(InputError):
            saved = read_saved(path := self._path(settings))
            with suppress(OSError):
                path.touch()  # it is recent again
            return saved
        return None

    def forget(self, settings: Settings) -> None:
        with suppress(OSError):
            self._path(settings).unlink()

    def keep(self, settings: Settings, saved: Saved) -> None:
        """Unless one that has learned more is kept: watching it learn again must not cost that."""
        kept = self.recall(settings)
        with suppress(*FAULTS):
            if kept and self._experience(kept) > self._experience(saved):
                return
        with suppress(InputError, OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_file(self._path(settings), saved_bytes(saved), overwrite=True)
            self._tidy()

    def _tidy(self) -> None:
        def age(path: Path) -> float:
            return time.time() - path.stat().st_mtime

        drafts = [path for path in self._folder.glob(".*.tmp") if age(path) > _DRAFT_SECONDS]
        agents = sorted(self._folder.glob(f"*-v{VERSION}.npz"), key=age)
        for path in drafts + agents[RECENT:]:
            path.unlink()


class _CountingMemory(Memory):
    """A chart is the same wherever the cut card is, but a count's indices and bets are not."""

    def __init__(self, folder: Path, level: int) -> None:
        super().__init__(folder)
        self._level = level

    def _facts(self, settings: Settings) -> dict[str, object]:
        return super()._facts(settings) | {"cut": settings.rules.cut_card, "level": self._level}

    def _experience(self, saved: Saved) -> tuple[int, ...]:
        stages = [saved.count("episodes"), *map(int, saved.facts["counting"]["episodes"])]
        return len(stages), stages[-1]
