"""When a counting drill is passed, and the one thing to practise next."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.storage.counting import (
    COUNT_DRILLS,
    INDICES,
    ONES,
    TAGS,
    TRAY,
    TRUE_COUNT,
    TWOS,
    CountScore,
)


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
}


def has_passed(kind: str, score: CountScore) -> bool:
    """By the latest answers, so a drill that has been forgotten comes up again."""
    return GOALS[kind].reached(score) >= GOALS[kind].right


def first_not_passed(scores: Mapping[str, CountScore]) -> str | None:
    return next((kind for kind in COUNT_DRILLS if not has_passed(kind, scores[kind])), None)
