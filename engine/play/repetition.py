"""Spaced repetition: when something that was asked is asked again."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import TypeVar

import fsrs

Item = TypeVar("Item")

_QUICK, _SLOW = 2.0, 6.0  # seconds
# A miss comes back within a few hands, not after fsrs's usual minute.
SOON = timedelta(seconds=10)
_STEPS = (SOON, timedelta(minutes=3))
_SCHEDULER = fsrs.Scheduler(learning_steps=_STEPS, relearning_steps=_STEPS[:1])


def now() -> float:
    return datetime.now(UTC).timestamp()


def rating_of(right: bool, seconds: float) -> fsrs.Rating:
    if not right:
        return fsrs.Rating.Again
    return fsrs.Rating(fsrs.Rating.Hard + (seconds < _SLOW) + (seconds < _QUICK))


def reviewed(card: fsrs.Card, rating: fsrs.Rating) -> tuple[str, float, float]:
    """The card as it is stored, the time of this answer, and when it is next due."""
    answered = datetime.now(UTC)
    if card.last_review:  # the clock may have been put back since
        card.last_review = min(card.last_review, answered)
    card, _ = _SCHEDULER.review_card(card, rating, answered)
    return card.to_json(), answered.timestamp(), card.due.timestamp()


def due_among(items: Sequence[Item], dates: Mapping[Item, float]) -> list[Item]:
    """The longest overdue first."""
    time = now()
    due = (item for item in items if dates.get(item, time + 1) <= time)
    return sorted(due, key=dates.__getitem__)


def next_among(
    items: Sequence[Item], dates: Mapping[Item, float], last: Item | None, *, in_order: bool = False
) -> list[Item]:
    """To choose from: what is due, or else something new, or else those that are due soonest."""
    items = [item for item in items if item != last] or items
    new = [item for item in items if item not in dates][: 1 if in_order else None]
    return due_among(items, dates)[:1] or new or sorted(items, key=dates.__getitem__)[:10]
