"""The rows of the API's results. They are plain dicts; these are their keys."""

import math
from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from engine.game.cards import value_name
from engine.game.hands import hand_name
from engine.game.states import hand_and_up

AnyRow = Mapping[str, Any]
ByMove = dict[str, float | None]  # by the move's name, or in an environment the action's number


class RowPlace(TypedDict, total=False):
    """In Blackjack a cell, and in any other environment an observation."""

    hand: str  # "hard 16", "soft 18" or "pair A"
    dealer: str  # "2" to "10", or "A"
    observation: Any


class PredictedRow(RowPlace):
    value: float | None  # None where nothing was visited
    stderr: float | None  # None until the sample supports one
    visits: int
    exact: float | None  # what the estimate tends to


class TrainedRow(RowPlace):
    q: ByMove
    stderr: ByMove
    visits: dict[str, int]
    action: str | int | None  # the best of those tried
    value: float | None  # that action's
    decided: bool
    # The rest are Blackjack's alone.
    code: NotRequired[str | None]
    too_close: NotRequired[bool]
    optimal: NotRequired[bool]
    exact: NotRequired[ByMove]


class SolvedRow(RowPlace):
    action: str | None  # all None for a hand that the shoe cannot deal
    code: str | None
    value: float | None
    q: dict[str, float]


class MistakeRow(RowPlace):
    code: str
    best: str
    cost: float  # what correcting this cell alone gains, in bets a round


class GapRow(RowPlace):
    move: str | None  # None for V
    value: float
    exact: float


def known(value: float) -> float | None:
    """What was never visited is None, never 0."""
    return None if math.isnan(value) else float(value)


def place_of(cell: int) -> RowPlace:
    hand, up = hand_and_up(cell)
    return {"hand": hand_name(hand), "dealer": value_name(up)}
