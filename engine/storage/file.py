"""The database on disk: copying it out, and writing changes in. Any of it may wait or fail."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from engine.storage import schema
from engine.storage.changes import Change, apply
from engine.storage.problems import Unusable

_BUSY_SECONDS = 0.1  # the caller tries again, and so can stop at any time
_SMALL_TABLES = (
    *("settings", "applied", "unfinished", "rule_sets", "habits", "drills", "streaks"),
    *("count_answers", "index_drills", "table_bets", "table_indices"),
)


def _connect(target: Path | str, *, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(
        target, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=uri
    )


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str = "") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    try:
        yield
        connection.commit()
    finally:
        connection.rollback()


def empty_copy() -> sqlite3.Connection:
    copy = _connect(":memory:")
    schema.upgrade(copy)
    return copy


class DatabaseFile:
    def __init__(self, path: Path, *, in_memory: bool) -> None:
        self.path = path
        self._copies = ":memory:" if in_memory else ""  # "" is a temporary file
        self._connection: sqlite3.Connection | None = None
        self._copied: object = None  # the file's stamp when it was last copied whole
        self._checked = False

    def _open(self) -> sqlite3.Connection:
        self._connection = self._connection or _connect(self.path)
        return self._connection

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = self._copied = None

    def _stamp(self) -> object:
        """It changes when anyone else writes."""
        if not self.path.exists():
            self.close()  # it may have been moved away
            return "missing"
        return self._open().execute("PRAGMA data_version").fetchall()

    def has_changed(self) -> bool:
        return self._stamp() != self._copied

    def small_copy(self) -> sqlite3.Connection | None:
        """All but past rounds, in a time that does not grow with them. None for an old schema."""
        if not self.path.exists():
            return None
        with transaction(source := self._open()):
            if schema.version_of(source) != schema.VERSION:
                return None
            with transaction(copy := empty_copy()):
                for table in _SMALL_TABLES:
                    rows = source.execute(f"SELECT * FROM {table}")
                    marks = ", ".join("?" * len(rows.description))
                    copy.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        return copy

    def copy(self) -> sqlite3.Connection:
        """The whole of it, in today's schema. The first copy is searched for damage."""
        stamp = self._stamp()
        copy = empty_copy() if stamp == "missing" else self._copy(self._open(), not self._checked)
        self._copied, self._checked = stamp, True
        return copy

    def copy_despite_lock(self) -> sqlite3.Connection:
        """Good enough to show, unless a writer is half way: then it seems damaged."""
        self.close()  # closing any descriptor of a file drops the process's locks on it
        with closing(_connect(f"{self.path.resolve().as_uri()}?immutable=1", uri=True)) as source:
            return self._copy(source, check=True)

    def _copy(self, source: sqlite3.Connection, check: bool) -> sqlite3.Connection:
        copy = _connect(self._copies)
        try:
            with transaction(source):  # holding the read lock, as backup would wait for ever
                # SQLite takes a file of one byte for an empty database.
                if not schema.version_of(source) and self.path.stat().st_size % 512:
                    raise Unusable("it is not a blackjack-tui database")
                source.backup(copy)
            if check and copy.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise Unusable("it is damaged")
            with transaction(copy):
                schema.upgrade(copy)
        except BaseException:
            copy.close()
            raise
        return copy

    def write(self, changes: Sequence[Change]) -> None:
        """All or none."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = self._open()
        # Schema 1 used WAL, which fails on network folders and keeps hands in a second file.
        connection.execute("PRAGMA journal_mode = DELETE").fetchall()
        with transaction(connection, "IMMEDIATE"):
            migrates = 0 < schema.version_of(connection) < schema.VERSION
            schema.upgrade(connection)
            apply(connection, changes)
        if migrates:
            with suppress(sqlite3.OperationalError):  # it only gives back the old tables' room
                connection.execute("VACUUM")
