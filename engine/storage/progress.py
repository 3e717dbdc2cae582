"""A player's record under one rule set, read in a time that does not grow with it."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from engine.game.playback import Round
from engine.game.rules import Rules, rules_named
from engine.storage.changes import LATEST_TOTALS, TOTALS_COLUMNS
from engine.storage.conditions import Conditions, stored_conditions
from engine.storage.database import Database
from engine.storage.filing import key_of, stored_round
from engine.storage.totals import Totals

_POINTS, _PAGE = 120, 50
_rules_named = lru_cache(maxsize=16)(rules_named)


class Habit(NamedTuple):
    state: int
    move: int
    best: int
    times: int
    cost: float


@dataclass(frozen=True)
class Progress:
    course: list[Totals]  # running totals at even steps, from nothing to the latest
    habits: list[Habit]  # right and wrong, the costliest first

    @property
    def totals(self) -> Totals:
        return self.course[-1]

    @property
    def costliest(self) -> list[Habit]:
        return [habit for habit in self.habits if habit.move != habit.best][:5]

    def recent_form(self) -> list[tuple[int, Totals]]:
        """At each step, the totals of the last 100 hands, or of the last step if that is longer."""
        step = self.course[1].hands if len(self.course) > 1 else 1
        back = math.ceil(100 / step)
        return [
            (now.hands, now.plus(self.course[max(index - back, 0)], -1))
            for index, now in enumerate(self.course)
            if index
        ]


@dataclass(frozen=True)
class PastHand:
    number: int
    played_at: datetime
    bet: int
    result: Fraction
    own: Totals
    round: Round
    agent_moves: list[int]  # places in `round.moves`
    conditions: Conditions | None = None


def rule_sets(database: Database) -> list[Rules]:
    """Those with a record, each as it was last played."""
    return database.read_as(rules_named, "SELECT name FROM rule_sets ORDER BY name")


def progress_of(database: Database, rules: Rules) -> Progress:
    latest = Totals(*next(iter(database.read(LATEST_TOTALS, key_of(rules))), ()))
    step = max(1, math.ceil(latest.hands / _POINTS))
    marks = range(step, latest.hands, step)
    query = (
        f"SELECT {TOTALS_COLUMNS} FROM totals"
        f" WHERE rules = ? AND hands IN ({', '.join('?' * len(marks))}) ORDER BY hands"
    )
    course = [Totals(), *map(Totals._make, database.read(query, key_of(rules), *marks))]
    query = "SELECT state, move, best, times, cost FROM habits WHERE rules = ? ORDER BY cost DESC"
    habits = [Habit(*row) for row in database.read(query, key_of(rules))]
    return Progress([*course, latest] if latest.hands else course, habits)


def past_hands(database: Database, rules: Rules, first: int, last: int) -> list[PastHand]:
    """Hands `first` to `last`, counted from 1."""
    own = ", ".join(f"now.{name} - coalesce(before.{name}, 0)" for name in Totals._fields)
    query = (
        f"SELECT now.hands, played_at, bet, name, agent_moves, conditions, cards, moves,"
        f" spare_bets, {own} FROM totals AS now JOIN rounds ON rounds.id = now.round_id"
        " LEFT JOIN totals AS before ON before.rules = now.rules AND before.hands = now.hands - 1"
        " WHERE now.rules = ? AND now.hands BETWEEN ? AND ? ORDER BY now.hands"
    )

    def decode(
        number: int,
        played_at: float,
        bet: int,
        name: str,
        agent_moves: str,
        conditions: str | None,
        *rest: Any,
    ) -> PastHand:
        played, own = stored_round(_rules_named(name), *rest[:3]), Totals(*rest[3:])
        when = datetime.fromtimestamp(played_at, UTC)
        return PastHand(
            number,
            when,
            bet,
            played.result * bet,
            own,
            played,
            json.loads(agent_moves),
            stored_conditions(conditions),
        )

    return database.read_as(decode, query, key_of(rules), first, last)


HAND_COLUMNS = (
    *("rules", "hand", "played_at", "bet", "result", "decisions", "mistakes", "cost"),
    *("edge", "skill", "luck", "agent", "perfect", "replay"),
)


def hand_rows(database: Database, rules: Rules, count: int) -> Iterator[dict[str, object]]:
    """The first `count` hands, read a few at a time."""
    for first in range(1, count + 1, _PAGE):
        for hand in past_hands(database, rules, first, min(first + _PAGE - 1, count)):
            yield {
                "rules": hand.round.rules.name,
                "hand": hand.number,
                "played_at": hand.played_at.isoformat(timespec="seconds"),
                "bet": hand.bet,
                **{name: round(getattr(hand.own, name), 6) + 0 for name in HAND_COLUMNS[4:-1]},
                "replay": hand.round.replay_command(hand.bet),
            }
