"""Which running app an unfinished round belongs to.

The stored format calls an owner's number `seat`, in its column and its files' names.

A free number is not enough to resume its rounds: whoever had it may have played them on since this
app last read the saved data. So each run that takes a number signs a file, and the rounds are
trusted only if the data was read after the last signer had ended.
"""

from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

_SIGNED = ".taken-1"  # the number is the format's


def _name_of(owner: int) -> str:
    return f"seat-{owner}"


def _signer(path: Path) -> str:
    with suppress(OSError):
        return path.read_text("ascii", "replace")
    return ""


class OwnerLocks:
    """Numbers that no other running app has. The system frees them however this one ends."""

    def __init__(self, folder: Path | None, run: str) -> None:
        self._folder, self._run = folder, run
        self._held: dict[int, FileLock] = {}
        self._taken_from: dict[str, str] = {}  # runs, by the number's name
        self._read_after: dict[str, str] = {}

    def take(self, owner: int) -> bool:
        if self._folder and owner not in self._held:
            name = _name_of(owner)
            lock = FileLock(self._folder / f"{name}.lock", blocking=False, thread_local=False)
            try:
                lock.acquire()
            except Timeout:
                return False
            except OSError:  # the game goes on without a folder, and the database says why
                return True
            self._held[owner] = lock
            self._taken_from[name] = _signer(signed := self._folder / f"{name}{_SIGNED}")
            with suppress(OSError):
                signed.write_text(self._run)
        return True

    def own(self) -> int:
        return next(owner for owner in (self._held or count()) if self.take(owner))

    def last_takers(self) -> dict[str, str]:
        files = self._folder.glob(f"*{_SIGNED}") if self._folder else ()
        ours = dict.fromkeys(self._taken_from.copy(), self._run)  # a full disk takes no signature
        return {path.stem: _signer(path) for path in files} | ours

    def note_reading(self, takers: dict[str, str], running: Collection[str]) -> None:
        """The saved data has been read, since these were the last takers and the other runs."""
        self._read_after = {name: run for name, run in takers.items() if run not in running}

    def is_up_to_date(self, owner: int) -> bool:
        """Whether all that others did under a number, which is now taken, has been read."""
        if owner not in self._held:  # there is no folder, so nobody else either
            return True
        name = _name_of(owner)
        return self._read_after.get(name, "") in (self._taken_from[name], self._run)

    def release(self) -> None:
        while self._held:
            self._held.popitem()[1].release()
