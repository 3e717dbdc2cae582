"""The record of drills: each flash hand's schedule, and the score."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from engine.game.rules import Rules
from engine.storage.database import Database
from engine.storage.filing import key_of

Memory = TypeVar("Memory")

DECKS = ("hard", "soft", "pairs", "close calls", "misses")
LONGEST_ANSWER = 30.0  # seconds; beyond that the player was away


class DrillScore(NamedTuple):
    answers: int
    misses: int
    seconds: float
    streak: int
    best_streak: int


class Drills:
    def __init__(self, database: Database) -> None:
        self._database = database

    def due_dates(self, rules: Rules, now: float) -> dict[int, float]:
        """What was answered in the future was scheduled by a wrong clock, and is long overdue."""
        query = "SELECT state, due * (answered_at <= ?) FROM drills WHERE rules = ?"
        return dict(self._database.read(query, now, key_of(rules)))

    def memory(self, rules: Rules, state: int, decode: Callable[[str], Memory]) -> Memory | None:
        query = "SELECT memory FROM drills WHERE rules = ? AND state = ?"
        return next(iter(self._database.read_as(decode, query, key_of(rules), state)), None)

    def missed(self, rules: Rules) -> list[int]:
        """States that were played wrongly, at the table or in a drill."""
        query = (
            "SELECT state FROM habits WHERE rules = ? AND move != best"
            " UNION SELECT state FROM drills WHERE rules = ? AND misses"
        )
        return [state for [state] in self._database.read(query, key_of(rules), key_of(rules))]

    def score(self, rules: Rules) -> DrillScore:
        query = "SELECT total(answers), total(misses), total(seconds) FROM drills WHERE rules = ?"
        [(answers, misses, seconds)] = self._database.read(query, key_of(rules))
        streaks = self._database.read(
            "SELECT current, best FROM streaks WHERE rules = ?", key_of(rules)
        )
        return DrillScore(int(answers), int(misses), seconds, *(streaks[0] if streaks else (0, 0)))

    def answer(
        self,
        rules: Rules,
        state: int,
        right: bool,
        seconds: float,
        memory: str,
        answered_at: float,
        due: float,
    ) -> None:
        self._database.change(
            "answer",
            rules=key_of(rules),
            name=rules.name,
            state=state,
            right=right,
            seconds=min(seconds, LONGEST_ANSWER),
            memory=memory,
            answered_at=answered_at,
            due=due,
        )
