"""A count system's parts as the API's results hold them."""

from collections.abc import Iterable
from typing import TypedDict

from engine.charts.systems import Index
from engine.game.cards import VALUES, value_name
from engine.game.moves import MOVE_NAMES


class IndexRow(TypedDict):
    hand: str  # "hard 16", "soft 18", "pair 10" or "insurance"
    dealer: str
    index: float  # a true count, which play rounds
    above: str  # the move from that count up
    below: str
    gain: float  # in units a round


def index_row(index: Index) -> IndexRow:
    hand, dealer = index.place
    return {
        "hand": hand,
        "dealer": dealer,
        "index": float(index.count),
        "above": MOVE_NAMES[index.above],
        "below": MOVE_NAMES[index.below],
        "gain": float(index.gain),
    }


def by_card(numbers: Iterable[float]) -> dict[str, float]:
    """Tags or effects of removal, keyed "2" to "10" and "A". Whole numbers are ints."""
    return {
        value_name(card): int(number) if float(number).is_integer() else float(number)
        for card, number in zip(VALUES, numbers, strict=True)
    }
