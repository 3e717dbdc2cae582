"""A player's drills and counting, when a drill is passed, and the one thing to practise next."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.charts.systems import Index, System
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE
from engine.storage.counting import (
    COUNT_DRILLS,
    INDICES,
    ONES,
    SPOT_CHECK,
    TAGS,
    TRAY,
    TRUE_COUNT,
    TWOS,
    CountRecord,
    CountScore,
)
from engine.storage.database import Database
from engine.storage.drills import Drills, DrillScore
from engine.storage.progress import Progress
from engine.storage.table_counting import TableCounting, table_counting

# What may come next, besides one of COUNT_DRILLS or SPOT_CHECK.
HABITS, DUE, HANDS, BETS, SHOE = "habits", "due", "hands", "bets", "shoe"
_KNOWS_THE_CHART = 0.97  # the share of recent decisions that were right
_ENOUGH_HANDS = 50  # to judge that by
_ENOUGH_BETS = 40  # one shoe of six decks has a few more
_BETS_MISSED = 0.1  # the share that may be off the ramp


class Goal(NamedTuple):
    right: int
    of_last: int

    def reached(self, score: CountScore) -> int:
        return sum(score.latest[-self.of_last :])


GOALS = {
    TAGS: Goal(18, 20),
    ONES: Goal(2, 2),
    TWOS: Goal(2, 2),
    TRAY: Goal(8, 10),
    TRUE_COUNT: Goal(9, 10),
    INDICES: Goal(18, 20),
    SPOT_CHECK: Goal(4, 5),
}


def has_passed(kind: str, score: CountScore) -> bool:
    """By the latest answers, so a drill that has been forgotten comes up again."""
    return GOALS[kind].reached(score) >= GOALS[kind].right


def first_not_passed(scores: Mapping[str, CountScore]) -> str | None:
    return next((kind for kind in COUNT_DRILLS if not has_passed(kind, scores[kind])), None)


@dataclass(frozen=True)
class Practice:
    """Under one rule set and one count system."""

    system: System | None  # None for an infinite deck
    flash: DrillScore
    hands_due: list[int]  # states, as is the next
    hands_known: set[int]  # drilled, and not yet due again
    scores: dict[str, CountScore]
    indices_due: int
    table: TableCounting

    @property
    def counts(self) -> bool:
        """Whether the player has begun to count."""
        answered = any(score.answers for score in self.scores.values())
        return bool(self.system and (answered or self.table.bets or self.table.indices))

    @property
    def begun(self) -> bool:
        return bool(self.flash.answers or self.counts)


def practice_of(
    database: Database, rules: Rules, system: System, indices: Callable[[], Sequence[Index] | None]
) -> Practice:
    """`indices` gives those that Drill would ask, if known. It is called only if some are due."""
    now, drills, record = time.time(), Drills(database), CountRecord(database, rules, system.tags)
    dates = drills.due_dates(rules, now)
    due = {choice for choice, date in record.due_dates(now).items() if date <= now}
    if due and (asked := indices()) is not None:
        due &= {index.choice for index in asked}
    return Practice(
        system if rules.shoe_size else None,
        drills.score(rules),
        [state for state, date in dates.items() if date <= now],
        {state for state, date in dates.items() if date > now},
        record.scores(),
        len(due),
        table_counting(database, rules, system.tags),
    )


class Step(NamedTuple):
    kind: str
    states: Sequence[int] = ()  # the flash hands of HABITS or DUE


def next_step(practice: Practice, progress: Progress) -> Step:
    """The chart comes before the count, and the drills before the table."""
    form = progress.recent_form()
    knows_the_chart = bool(form) and form[-1][1].accuracy >= _KNOWS_THE_CHART
    habits = [habit.state for habit in progress.costliest if habit.state != INSURANCE_STATE]
    if not knows_the_chart and len(set(habits) - practice.hands_known) > len(set(habits)) / 2:
        return Step(HABITS, habits)
    if practice.hands_due:
        return Step(DUE, practice.hands_due)
    ready = practice.system and knows_the_chart and progress.totals.hands >= _ENOUGH_HANDS
    return Step(_next_in_counting(practice) if ready or practice.counts else HANDS)


def _next_in_counting(practice: Practice) -> str:
    table, system = practice.table, practice.system
    drill = first_not_passed(practice.scores)
    if drill and not (drill == INDICES and system and system.indices == ()):
        return drill
    if table.bets_made < _ENOUGH_BETS:  # indices just learned fall due every few minutes
        return BETS
    if practice.indices_due:
        return INDICES
    if table.bets_missed > _BETS_MISSED * table.bets_made:
        return BETS
    return SHOE if has_passed(SPOT_CHECK, practice.scores[SPOT_CHECK]) else SPOT_CHECK
