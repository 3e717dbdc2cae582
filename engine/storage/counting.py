"""The record of counting answers, in drills and at the table, under one rule set and system."""

import json
from collections.abc import Callable
from typing import NamedTuple

from engine.game.rules import Rules
from engine.storage.database import Database
from engine.storage.drills import LONGEST_ANSWER, Memory
from engine.storage.filing import key_of, tags_key

# In the order in which they are learned. The names are part of the format.
COUNT_KINDS = TAGS, ONES, TWOS, TRAY, TRUE_COUNT, INDICES, SPOT_CHECK = (
    *("tags", "ones", "twos", "tray", "true count", "indices"),
    "spot check",
)
COUNT_DRILLS = COUNT_KINDS[:-1]
TIMED_DECKS = {ONES: 1, TWOS: 2}  # and the cards shown at once
_LONGEST_DECK = 600.0  # seconds

Choice = tuple[int, int, int]  # as `Index.choice`


class CountScore(NamedTuple):
    answers: int = 0
    misses: int = 0
    seconds: float = 0.0
    quickest: float | None = None  # of the right answers that had no hints
    latest: tuple[bool, ...] = ()  # whether each of the last 20 was right, oldest first


class CountRecord:
    def __init__(self, database: Database, rules: Rules, tags: tuple[float, ...]) -> None:
        self._database, self._name = database, rules.name
        self._filed = {"rules": key_of(rules), "tags": tags_key(tags)}

    def answer(self, kind: str, right: bool, seconds: float, *, aided: bool = False) -> None:
        """`kind` is one of COUNT_KINDS. An answer given with hints sets no best time."""
        longest = _LONGEST_DECK if kind in TIMED_DECKS else LONGEST_ANSWER
        self._database.change(
            "count_answer",
            **self._filed,
            name=self._name,
            asked=kind,
            right=bool(right),
            aided=aided,
            seconds=min(seconds, longest),
        )

    def scores(self) -> dict[str, CountScore]:
        """One for each of COUNT_KINDS."""

        def decode(
            kind: str, answers: int, misses: int, seconds: float, quickest: float, latest: str
        ) -> tuple[str, CountScore]:
            marks = tuple(mark == "1" for mark in latest)
            return kind, CountScore(answers, misses, seconds, quickest, marks)

        query = (
            "SELECT kind, answers, misses, seconds, quickest, latest FROM count_answers"
            " WHERE rules = ? AND tags = ?"
        )
        stored = dict(self._database.read_as(decode, query, *self._filed.values()))
        return {kind: stored.get(kind, CountScore()) for kind in COUNT_KINDS}

    def due_dates(self, now: float) -> dict[Choice, float]:
        """Of the indices that have been drilled, with a wrong clock's as in `Drills.due_dates`."""

        def decode(choice: str, due: float) -> tuple[Choice, float]:
            cell, above, below = json.loads(choice)
            return (cell, above, below), due

        query = (
            "SELECT choice, due * (answered_at <= ?) FROM index_drills WHERE rules = ? AND tags = ?"
        )
        return dict(self._database.read_as(decode, query, now, *self._filed.values()))

    def memory(self, choice: Choice, decode: Callable[[str], Memory]) -> Memory | None:
        query = "SELECT memory FROM index_drills WHERE rules = ? AND tags = ? AND choice = ?"
        stored = self._database.read_as(decode, query, *self._filed.values(), json.dumps(choice))
        return next(iter(stored), None)

    def schedule(self, choice: Choice, memory: str, answered_at: float, due: float) -> None:
        times = {"answered_at": answered_at, "due": due}
        self._database.change(
            "schedule_index", **self._filed, choice=json.dumps(choice), memory=memory, **times
        )
