"""Which running app an unfinished round belongs to.

The stored format calls an owner's number `seat`, in its column and its lock file's name.
"""

from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout


class OwnerLocks:
    """Numbers that no other running app has. The system frees them however this one ends."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._held: dict[int, FileLock] = {}

    def take(self, owner: int) -> bool:
        if self._folder and owner not in self._held:
            lock = FileLock(self._folder / f"seat-{owner}.lock", blocking=False, thread_local=False)
            try:
                lock.acquire()
            except Timeout:
                return False
            except OSError:  # the game goes on without a folder, and the database says why
                return True
            self._held[owner] = lock
        return True

    def own(self) -> int:
        return next(owner for owner in (self._held or count()) if self.take(owner))

    def release(self) -> None:
        while self._held:
            self._held.popitem()[1].release()
