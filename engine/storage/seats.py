"""Which running app an unfinished round belongs to."""

from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout


class Seats:
    """Numbers that no other running app has. The system frees them however this one ends."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._held: dict[int, FileLock] = {}

    def take(self, seat: int) -> bool:
        if self._folder and seat not in self._held:
            lock = FileLock(self._folder / f"seat-{seat}.lock", blocking=False, thread_local=False)
            try:
                lock.acquire()
            except Timeout:
                return False
            except OSError:  # the game goes on without a folder, and the database says why
                return True
            self._held[seat] = lock
        return True

    def own(self) -> int:
        return next(seat for seat in (self._held or count()) if self.take(seat))

    def leave(self) -> None:
        while self._held:
            self._held.popitem()[1].release()
