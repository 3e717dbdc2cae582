"""The record of counting answers, in drills and at the table, under one rule set and system."""

from typing import NamedTuple

from engine.game.rules import Rules
from engine.storage.database import Database
from engine.storage.filing import key_of, tags_key

# In the order in which they are learned. The names are part of the format.
COUNT_KINDS = TAGS, ONES, TWOS, TRAY, TRUE_COUNT, INDICES, SPOT_CHECK = (
    *("tags", "ones", "twos", "tray", "true count", "indices"),
    "spot check",
)
_LONGEST_ANSWER = 30.0  # seconds; beyond that the player was away
_LONGEST_DECK = 600.0


class CountScore(NamedTuple):
    answers: int = 0
    misses: int = 0
    seconds: float = 0.0
    quickest: float | None = None  # of the right answers
    latest: tuple[bool, ...] = ()  # whether each of the last 20 was right, oldest first


class CountRecord:
    def __init__(self, database: Database, rules: Rules, tags: tuple[float, ...]) -> None:
        self._database, self._name = database, rules.name
        self._filed = {"rules": key_of(rules), "tags": tags_key(tags)}

    def answer(self, kind: str, right: bool, seconds: float) -> None:
        """`kind` is one of COUNT_KINDS."""
        longest = _LONGEST_DECK if kind in (ONES, TWOS) else _LONGEST_ANSWER
        self._database.change(
            "count_answer",
            **self._filed,
            name=self._name,
            asked=kind,
            right=bool(right),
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
