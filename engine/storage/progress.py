"""A player's record under one rule set, read in a time that does not grow with it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from engine.game.playback import Round
from engine.game.rules import Rules, rules_named
from engine.storage.database import Database
from engine.storage.history import LATEST_TOTALS, TOTALS_COLUMNS, Totals, stored_round

_POINTS = 120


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
    rules: Rules
    stored: tuple[str, str, float]

    @property
    def round(self) -> Round:
        return stored_round(self.rules, *self.stored)


def rule_sets(database: Database) -> list[Rules]:
    rows = database.read(
        "SELECT DISTINCT rules FROM totals UNION SELECT rules FROM rounds WHERE NOT judged"
    )
    return [rules_named(name) for [name] in rows]


def progress_of(database: Database, rules: Rules) -> Progress:
    latest = Totals(*next(iter(database.read(LATEST_TOTALS, rules.name)), ()))
    step = max(1, math.ceil(latest.hands / _POINTS))
    marks = range(step, latest.hands, step)
    query = (
        f"SELECT {TOTALS_COLUMNS} FROM totals"
        f" WHERE rules = ? AND hands IN ({', '.join('?' * len(marks))}) ORDER BY hands"
    )
    course = [Totals(), *map(Totals._make, database.read(query, rules.name, *marks))]
    query = "SELECT state, move, best, times, cost FROM habits WHERE rules = ? ORDER BY cost DESC"
    habits = [Habit(*row) for row in database.read(query, rules.name)]
    return Progress([*course, latest] if latest.hands else course, habits)


def past_hands(database: Database, rules: Rules, first: int, last: int) -> list[PastHand]:
    """Hands `first` to `last`, counted from 1."""
    columns = ", ".join(f"totals.{field}" for field in Totals._fields)
    rows = database.read(
        f"SELECT played_at, bet, rounds.result, cards, moves, spare_bets, {columns}"
        " FROM totals JOIN rounds ON rounds.id = round_id"
        " WHERE totals.rules = ? AND hands BETWEEN ? AND ? ORDER BY hands",
        rules.name,
        first - 1,
        last,
    )
    if first <= 1:
        rows.insert(0, (None,) * 6)
    hands = []
    for before, (played_at, bet, result, cards, moves, spare_bets, *running) in pairwise(rows):
        own = Totals(*running).plus(Totals(*before[6:]), -1)
        when, stored = datetime.fromtimestamp(played_at, UTC), (cards, moves, spare_bets)
        hands.append(PastHand(running[0], when, bet, Fraction(result), own, rules, stored))
    return hands


HAND_COLUMNS = (
    *("rules", "hand", "played_at", "bet", "result", "decisions", "mistakes", "cost"),
    *("edge", "skill", "luck", "agent", "perfect", "replay"),
)


def hand_rows(hands: list[PastHand]) -> Iterator[dict[str, object]]:
    for hand in hands:
        yield {
            "rules": hand.rules.name,
            "hand": hand.number,
            "played_at": hand.played_at.isoformat(timespec="seconds"),
            "bet": hand.bet,
            **{name: round(getattr(hand.own, name), 6) + 0 for name in HAND_COLUMNS[4:-1]},
            "replay": hand.round.replay_command(hand.bet),
        }
