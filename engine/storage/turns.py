"""Apps take turns at staking money, so that no two stake the same.

Each turn leaves a mark in a file. An app that finds another's mark, newer than its last reading of
the saved data, must read again before it counts its money.
"""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

TURN_SECONDS = 1.0  # the longest wait, for an app that has been stopped in mid-turn


class Turns:
    def __init__(self, folder: Path, run: str) -> None:
        self._path, self._run = folder / "stakes.turn-1", run  # the number is the format's
        self._lock = FileLock(folder / "stakes.lock", thread_local=False)
        self.read_after = ""  # the last mark before the saved data was last read

    def last_mark(self) -> str:
        with suppress(OSError):
            return self._path.read_text("ascii", "replace")
        return ""

    def _mark(self) -> None:
        """Over the last one, which is as long, since a full disk would take no new file."""
        with suppress(OSError), self._path.open("r+" if self._path.exists() else "w") as file:
            file.write(self._run + secrets.token_hex(8))

    @contextmanager
    def turn(self) -> Iterator[bool]:
        """Gives whether the saved data must be read again."""
        with ExitStack() as held:
            with suppress(OSError):  # the game goes on without a folder, and the database says why
                held.enter_context(self._lock.acquire(TURN_SECONDS, poll_interval=0.002))
            mark = self.last_mark()
            yield mark != self.read_after and not mark.startswith(self._run)
            self._mark()
