"""Changes that are not yet in the database, in a file for each run, so that none dies with it."""

import errno
import glob
import json
import secrets
import time
import zlib
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from engine.storage.changes import Change
from engine.storage.reserve import Reserve

_SUFFIX = ".unsaved-1"  # the number is the format's: a version reads only the journals it knows
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


def _lock_of(path: Path) -> FileLock:
    return FileLock(f"{path}.lock", blocking=False, thread_local=False)


def _remove(path: Path) -> None:
    for file in (path, Path(f"{path}.lock")):
        with suppress(OSError):
            file.unlink()


class Journal:
    """This run's own. Its lock tells other apps that the run is still going."""

    def __init__(self, database: Path) -> None:
        self.run = f"{time.time_ns() // 1000:014x}{secrets.token_hex(3)}"  # they sort by age
        self.path = database.with_name(f"{database.stem}.{self.run}{_SUFFIX}")
        self._lock = _lock_of(self.path)
        self._file: FileIO | None = None
        self._unwritten = bytearray()
        self.forbidden = False  # whether it could not be begun, for a cause other than room
        self.reserve = Reserve(database.parent)

    @property
    def whole(self) -> bool:
        return not self._unwritten

    def begin(self) -> None:
        """From here on, other apps know that this run is going."""
        with suppress(OSError):
            self._open()

    def _open(self) -> FileIO:
        if not self._file:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            self._file = FileIO(self.path, "a")
            self.forbidden = False
        return self._file

    def append(self, change: Change) -> None:
        line = json.dumps(change).encode()
        self._unwritten += b"%08x %s\n" % (zlib.crc32(line), line)
        self.catch_up()

    def catch_up(self) -> None:
        """After a full disk, go on from the very byte that did not fit."""
        while self._unwritten:
            try:
                del self._unwritten[: self._open().write(self._unwritten)]
            except OSError as error:
                full = error.errno in _NO_ROOM
                self.forbidden = not (full or self._file)
                if not (full and self.reserve.give_way()):
                    return

    def clear(self) -> None:
        """Everything in it has reached the database."""
        self._unwritten.clear()
        if self._file:
            try:
                self._file.truncate(0)
            except OSError:  # old lines do no harm, but one of them may be unfinished
                self._unwritten += b"\n"

    def close(self, *, keep: bool) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
        self._file = None
        self._lock.release()
        if not keep:
            _remove(self.path)


class OtherJournal(NamedTuple):
    path: Path
    abandoned: bool  # its run has ended, so these changes are all that it will ever hold
    changes: list[Change]

    @property
    def run(self) -> str:
        return self.path.stem.rpartition(".")[2]

    def remove(self) -> None:
        _remove(self.path)


def _is_abandoned(path: Path) -> bool:
    try:
        with _lock_of(path):
            return True
    except OSError:  # which a Timeout is
        return False


def _changes_in(content: bytes) -> list[Change]:
    """A line that a kill or a power cut has torn is skipped."""
    lines = (line.partition(b" ") for line in content.splitlines())
    return [
        Change(*json.loads(text))
        for check, _, text in lines
        if text and check == b"%08x" % zlib.crc32(text)
    ]


def _unbroken(changes: list[Change]) -> list[Change]:
    """Those before any gap, for a change that is passed over is never made.

    A running app may empty its journal, and fill it again, in the middle of another's reading it.
    """
    return [each for at, each in enumerate(changes) if each.number == changes[0].number + at]


def other_journals(database: Path, own: Journal) -> list[OtherJournal]:
    """The oldest first. Those of running apps too, so that a lock hides nobody's stakes."""
    journals = []
    for path in sorted(database.parent.glob(f"{glob.escape(database.stem)}.*{_SUFFIX}")):
        if path != own.path:
            abandoned = _is_abandoned(path)  # asked first: it may write more just before it ends
            try:
                changes = _changes_in(path.read_bytes())
                changes = changes if abandoned else _unbroken(changes)
                journals.append(OtherJournal(path, abandoned, changes))
            except FileNotFoundError:  # it has just been saved, but asking left a lock file
                _remove(path)
    return journals
