"""The database file, and carrying on in memory when it cannot be trusted or written."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import Any, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

import assets

Result = TypeVar("Result")

SCHEMA_VERSION = 1
_BUSY_SECONDS = 10


class _Unusable(sqlite3.DatabaseError):
    """The file opens, but must be left alone."""


@contextmanager
def decoding() -> Iterator[None]:
    """SQLite's own check cannot see damage inside a value; making sense of it does."""
    try:
        yield
    except (ValueError, LookupError, TypeError, ZeroDivisionError) as error:
        raise _Unusable("it is damaged") from error


def _connect(target: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(target, timeout=_BUSY_SECONDS, isolation_level=None)


def _create_tables(connection: sqlite3.Connection) -> None:
    schema = assets.read_text("schema.sql")
    connection.executescript(f"BEGIN; {schema} PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;")


class Database:
    """With no path, or once `notice` is set, it lives in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.notice = ""
        self.on_notice: Callable[[str], object] = lambda _: None
        self._verified: sqlite3.Error | bool = False
        self._verifying = threading.Lock()
        self._seat_lock: BaseFileLock | None = None
        self._connection = _connect(":memory:")
        if path is None:
            _create_tables(self._connection)
            return
        try:
            self._open(path)
        except (sqlite3.Error, OSError) as error:
            self._fall_back(error)

    def _open(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=_BUSY_SECONDS):
            self._connection = connection = _connect(path)
            [version] = connection.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise _Unusable("it was written by a newer version of blackjack-tui")
            if version < SCHEMA_VERSION:
                # SQLite takes a file of one byte for an empty database.
                tables = connection.execute("SELECT 1 FROM sqlite_schema").fetchone()
                if tables or path.stat().st_size % 512:
                    raise _Unusable("it is not a blackjack-tui database")
                _create_tables(connection)
                connection.execute("PRAGMA journal_mode = WAL")
            # In WAL mode this survives a killed process, and no key waits for the disk.
            connection.execute("PRAGMA synchronous = NORMAL")

    def verify(self) -> None:
        """Look for damage, which the first write waits for. Any thread may get it done early."""
        with self._verifying:
            if self._verified or self.path is None or self.notice:
                return
            try:
                with closing(_connect(self.path)) as connection:
                    [verdict] = connection.execute("PRAGMA quick_check(1)").fetchone()
                self._verified = verdict == "ok" or _Unusable("it is damaged")
            except sqlite3.Error as error:
                self._verified = error

    def _fall_back(self, error: Exception) -> None:
        disk, self._connection = self._connection, _connect(":memory:")
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR")):
            with suppress(sqlite3.Error):  # what was saved can still be shown
                disk.backup(self._connection)
        disk.close()
        if not self._connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
            _create_tables(self._connection)
        cause = getattr(error, "strerror", None) or error
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            cause = "it is damaged"
        self.notice = f"Cannot use {self.path}: {cause}. It is left as it is"
        self.on_notice(self.notice)

    def _attempt(self, work: Callable[[], Result]) -> Result:
        try:
            return work()
        except sqlite3.DatabaseError as error:
            if self.notice or self.path is None:
                raise
            self._fall_back(error)
            return work()

    def read(self, query: str, *parameters: object) -> list[Any]:
        return self._attempt(lambda: self._connection.execute(query, parameters).fetchall())

    def read_as(
        self, decode: Callable[..., Result], query: str, *parameters: object
    ) -> list[Result]:
        """Each row as `decode(*row)` makes it."""

        def decoded() -> list[Result]:
            rows = self._connection.execute(query, parameters).fetchall()
            with decoding():
                return [decode(*row) for row in rows]

        return self._attempt(decoded)

    def write(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Do the work in one transaction, which keeps other apps out until it ends."""

        def transaction() -> Result:
            self.verify()
            if isinstance(self._verified, sqlite3.Error) and not self.notice:
                raise self._verified
            with self._connection as connection:
                connection.execute("BEGIN IMMEDIATE")
                return work(connection)

        return self._attempt(transaction)

    def execute(self, statement: str, *parameters: object) -> None:
        self.write(lambda connection: connection.execute(statement, parameters))

    def setting(self, key: str, default: object, check: Callable[[Any], Result]) -> Result:
        query = "SELECT value FROM settings WHERE key = ?"
        stored = self.read_as(lambda text: check(json.loads(text)), query, key)
        return stored[0] if stored else check(default)

    def remember(self, key: str, value: object) -> None:
        self.execute("REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))

    def take_seat(self, preferred: Iterable[int]) -> int:
        """A number that no other running app has. The system frees it however this one ends."""
        if self.path is None or self.notice:
            return 0
        self._leave_seat()
        for seat in chain(preferred, count()):
            self._seat_lock = FileLock(self.path.with_name(f"seat-{seat}.lock"), blocking=False)
            try:
                self._seat_lock.acquire()
            except Timeout:
                continue
            except OSError as error:
                self._fall_back(error)
            break
        return seat

    def close(self) -> None:
        self._connection.close()
        self._leave_seat()

    def _leave_seat(self) -> None:
        if self._seat_lock:
            self._seat_lock.release()
