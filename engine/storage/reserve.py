"""Room that is set aside on the disk, so that a journal can go on growing once it is full."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

_SIZE, _STEP = 2 << 20, 16 << 10  # in bytes


class Reserve:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "progress-reserve"

    def _size(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0

    def refill(self) -> None:
        """Not on a disk that is nearly full, where the database has more need of the room."""
        with suppress(OSError):
            wanted = _SIZE - self._size()
            if wanted > 0 and shutil.disk_usage(self._path.parent).free > 2 * _SIZE:
                with self._path.open("ab") as file:
                    file.write(os.urandom(wanted))  # zeros might take no room at all

    def give_way(self) -> bool:
        """Whether it could. A little at a time, or whatever filled the disk would take the rest."""
        with suppress(OSError):
            if size := self._size():
                os.truncate(self._path, max(size - _STEP, 0))
                return True
        return False
