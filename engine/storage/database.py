"""Saved data that never keeps a key waiting.

Callers read and change a copy. Each change also goes to a journal at once, and one thread writes
it to the file, trying for as long as it takes. That thread copies the file again when another app
has written to it.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from engine.storage.changes import Change, apply
from engine.storage.file import DatabaseFile, empty_copy, transaction
from engine.storage.journal import Journal, OtherJournal, other_journals
from engine.storage.owners import OwnerLocks
from engine.storage.problems import cause_of, decoding, may_pass
from engine.storage.turns import TURN_SECONDS, Turns

Result = TypeVar("Result")

_POLL_SECONDS = 0.4
_PATIENCE_SECONDS = 2.0  # trouble that passes sooner is not worth a word
_CLOSING_SECONDS = 0.5


class Database:
    def __init__(self, path: Path | None, *, lazy: bool = False, in_memory: bool = True) -> None:
        """With no path nothing is saved. If `lazy`, past rounds are read in the background."""
        self.path, self._owners = path, OwnerLocks(None, "")
        self.notice = ""  # why the file is left alone, for good
        self.trouble = ""  # why it cannot be written, for now
        self._in_memory_only = False  # whether the journal has failed too
        self.loaded = path is None  # whether past rounds are in the copy yet
        self.on_news: Callable[[], object] = lambda: None  # of those, or of another app's changes
        self._copy = empty_copy()
        self._run, self._number = "", 0
        self._unsaved: list[Change] = []
        self._guard = threading.RLock()  # over the copy, the unsaved changes and the journal
        self._wake, self._stopping = threading.Event(), False
        self._waiting: list[threading.Event] = []
        self._failing_since: float | None = None
        self._saver: threading.Thread | None = None
        if path:
            self._file, self._journal = DatabaseFile(path, in_memory=in_memory), Journal(path)
            self._run = self._journal.run
            self._owners = OwnerLocks(path.parent, self._run)
            self._turns = Turns(path.parent, self._run)
            self._open(path, lazy)
            self._saver = threading.Thread(target=self._keep_saving, args=[path], daemon=True)
            self._saver.start()

    def _open(self, path: Path, lazy: bool) -> None:
        try:
            with self._reading(path) as (_, others):
                small = self._file.small_copy() if lazy else None
                self._take_up(small or self._file.copy(), others, whole=not small)
        except (sqlite3.Error, OSError) as error:
            if not may_pass(error):
                self._give_up(error)
                return
            self._failing_since = time.monotonic()
            with suppress(sqlite3.Error, OSError), self._reading(path) as (_, others):
                self._take_up(self._file.copy_despite_lock(), others)
            if not self.loaded:
                self.trouble = f"Cannot read {path}: {cause_of(error)}"

    @contextmanager
    def _reading(self, path: Path) -> Iterator[tuple[list[OtherJournal], list[Change]]]:
        """Other runs' journals and their changes, for bringing the copy up to date."""
        takers, mark = self._owners.last_takers(), self._turns.last_mark()
        # Journals are read before the file: whatever leaves one meanwhile is then in the other.
        journals = other_journals(path, self._journal)
        yield journals, [change for journal in journals for change in journal.changes]
        self._owners.note_reading(takers, [each.run for each in journals if not each.abandoned])
        self._turns.read_after = mark

    def _take_up(
        self, copy: sqlite3.Connection, others: Iterable[Change], *, whole: bool = True
    ) -> None:
        """Go on with a new copy of the file, once it has all that the file still lacks."""
        early = self._unsaved[:]
        with transaction(copy):
            apply(copy, [*others, *early])
        with self._guard:
            with transaction(copy):
                apply(copy, self._unsaved[len(early) :])
            if not (self.notice or self._stopping):
                copy, self._copy, self.loaded = self._copy, copy, whole
        copy.close()

    def _give_up(self, error: Exception) -> None:
        self.notice = (
            self.notice or f"Cannot use {self.path}: {cause_of(error)}. It is left as it is"
        )
        self.loaded = True
        self.on_news()

    def _keep_saving(self, path: Path) -> None:
        self._wake.wait(_POLL_SECONDS)
        while True:
            self._wake.clear()
            with self._guard:
                last, waiting, self._waiting = self._stopping, self._waiting, []
                self._journal.catch_up()
            if not self.notice:
                self._try_to_save(path)
            for each in waiting:
                each.set()
            if last:
                self._file.close()
                return
            self._wake.wait(_POLL_SECONDS)

    def _try_to_save(self, path: Path) -> None:
        trouble, in_memory_only = self.trouble, False
        try:
            self._save(path)
            self._failing_since = None
            if self._unsaved:  # made during that write
                self._wake.set()
            else:
                trouble = ""
        except (sqlite3.Error, OSError) as error:
            if not may_pass(error):
                self._give_up(error)
                return
            if "BUSY" not in getattr(error, "sqlite_errorname", ""):
                self._file.close()  # a new connection may fare better, as after a remount
            self._failing_since = self._failing_since or time.monotonic()
            lasts = time.monotonic() - self._failing_since > _PATIENCE_SECONDS
            with self._guard:
                in_memory_only = bool(self._unsaved) and not self._journal.whole
            if (lasts or in_memory_only) and self._unsaved and not trouble:
                trouble = f"Cannot write {path}: {cause_of(error)}"
        if (trouble, in_memory_only) != (self.trouble, self._in_memory_only):
            self.trouble, self._in_memory_only = trouble, in_memory_only
            self.on_news()

    def _save(self, path: Path) -> None:
        with self._reading(path) as (journals, others):
            if others:
                with self._guard, transaction(self._copy):
                    news = apply(self._copy, others)
                if news:
                    self.on_news()
            if self._file.has_changed():
                self._take_up(self._file.copy(), others)
                self.on_news()
        own = self._unsaved[:]
        if (others or own) and not self.notice:
            self._file.write([*others, *own])
            with self._guard:
                del self._unsaved[: len(own)]
                if not self._unsaved:
                    self._journal.clear()
            self._journal.reserve.refill()
        for journal in journals:
            if journal.abandoned and not self.notice:
                journal.remove()

    def _attempt(self, work: Callable[[], Result]) -> Result:
        """Damage may show only when a value is used. The game then goes on from nothing."""
        try:
            return work()
        except sqlite3.DatabaseError as error:
            if self.path is None or isinstance(error, sqlite3.ProgrammingError):
                raise
            with self._guard:
                self._give_up(error)
                self._copy.close()
                self._copy = empty_copy()
            return work()

    def read(self, query: str, *parameters: object) -> list[Any]:
        return self.read_as(lambda *row: row, query, *parameters)

    def read_as(
        self, decode: Callable[..., Result], query: str, *parameters: object
    ) -> list[Result]:
        """Each row as `decode(*row)` makes it."""

        def decoded() -> list[Result]:
            with self._guard:
                rows = self._copy.execute(query, parameters).fetchall()
            with decoding():
                return [decode(*row) for row in rows]

        return self._attempt(decoded)

    def change(self, kind: str, **values: object) -> None:
        """Make one of `changes.KINDS`: here at once, and in the file as soon as it can be."""

        def make() -> None:
            with transaction(self._copy):
                apply(self._copy, [change])

        with self._guard:
            self._number += 1
            change = Change(self._run, self._number, kind, values)
            self._attempt(make)
            if self.path and not self.notice:
                self._unsaved.append(change)
                self._journal.append(change)
        if self._failing_since is None:
            self._wake.set()

    def _announce(self) -> None:
        """A run that has a number must not be taken for one that has ended."""
        if self.path and not self.notice:
            with self._guard:
                self._journal.begin()

    def owner(self) -> int:
        """The number that marks this app's unfinished rounds."""
        self._announce()
        return self._owners.own()

    def claim(self, owner: int) -> bool:
        """Whether an owner's rounds are now this app's, and in the copy as they were left.

        Those of an app that has only just ended are, once the saving thread has read again.
        """
        self._announce()
        return self._owners.take(owner) and (bool(self.notice) or self._owners.is_up_to_date(owner))

    @contextmanager
    def staking(self) -> Iterator[None]:
        """Meanwhile no other app stakes money, and the copy has all that they have staked.

        It waits only if another app has staked some since the saving thread last looked.
        """
        if not self.path or self.notice:
            yield
            return
        with self._turns.turn() as behind:
            if behind:
                self.sync(TURN_SECONDS)
            yield

    def setting(self, key: str, default: object, check: Callable[[Any], Result]) -> Result:
        query = "SELECT value FROM settings WHERE key = ?"
        stored = self.read_as(lambda text: check(json.loads(text)), query, key)
        return stored[0] if stored else check(default)

    def remember(self, key: str, value: object) -> None:
        self.change("remember", key=key, value=json.dumps(value))

    def sync(self, seconds: float | None = None) -> None:
        """Wait for one try at reading and writing the file, but for no longer than that."""
        with self._guard:
            if not self._saver or self._stopping:
                return
            self._waiting.append(done := threading.Event())
        self._wake.set()
        done.wait(seconds)

    @property
    def keeps_nothing(self) -> bool:
        """Whether what is played now would end with the process."""
        return bool(self.notice) or self._in_memory_only

    @property
    def would_lose_play(self) -> bool:
        """Whether more than settings is in memory alone, in a game that began as a saved one."""
        with self._guard:
            if self.notice or all(change.kind == "remember" for change in self._unsaved):
                return False
            self._journal.catch_up()
            return not (self._journal.whole or self._journal.forbidden)

    def stop(self, seconds: float = _CLOSING_SECONDS) -> str:
        """Make a last try at saving. Returns what to tell the user, if that was not enough."""
        if not self._saver:
            return ""
        self._stopping = True
        self._wake.set()
        self._saver.join(seconds)
        with self._guard:
            self._journal.catch_up()
            self._journal.close(keep=bool(self._unsaved))
            self._owners.release()
            if self.notice or not self._unsaved:
                return ""
            if self._journal.whole:
                return (
                    f"{self.path} could not be written just now. The latest changes are kept"
                    f" beside it, in {self._journal.path.name}, and go in at the next launch."
                )
            return f"{self.trouble or f'Cannot write {self.path}'}. The latest changes are lost."

    def close(self) -> None:
        self.stop(10 * _CLOSING_SECONDS)
        with self._guard:
            self._copy.close()
