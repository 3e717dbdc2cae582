"""A count system: a tag for each card, indices at which to leave the chart, and bets."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.game.cards import ACE, DECK, IN_A_DECK, value_name
from engine.game.hands import hand_name
from engine.game.holdings import Floats
from engine.game.states import hand_and_up

Tags = tuple[float, ...]  # in the order of VALUES
Bets = tuple[float, ...]  # units at a floored true count of 0 or less, 1, 2 and so on; 0 sits out

# An index matters most where the bet is large, so gains are those of a player with this ramp.
USUAL_BETS = (1, 2, 4, 8, 12)
DECK_SIZE = len(DECK)
TAG_PARTS = 1000  # tags are whole thousandths, so that they add up exactly
USUAL_SPREAD = 12  # the largest bet, in units
INSURANCE_CELL = 0  # the cell of INSURANCE_STATE
SHARES: Floats = np.array(IN_A_DECK) / DECK_SIZE  # of each card, in a full shoe


@dataclass(frozen=True)
class Index:
    """In one cell, the true count from which one move beats another."""

    cell: int
    count: float
    above: int  # the move from that count up
    below: int
    gain: float = 0.0  # in units a round, with USUAL_BETS

    @property
    def played_from(self) -> int:
        """A player remembers whole numbers."""
        return math.floor(self.count + 0.5)

    @property
    def choice(self) -> tuple[int, int, int]:
        """What it decides. A system has one index for each."""
        return self.cell, self.above, self.below

    @property
    def place(self) -> tuple[str, str]:
        """The names of the hand and of the dealer's card."""
        if self.cell == INSURANCE_CELL:
            return "insurance", value_name(ACE)
        hand, up = hand_and_up(self.cell)
        return hand_name(hand), value_name(up)


@dataclass(frozen=True)
class System:
    name: str
    tags: Tags
    indices: tuple[Index, ...] | None = None  # most valuable first; None leaves them to the solver
    bets: Bets | None = None


def true_count(running: float, unseen: int) -> float:
    """The running count for each deck that has not been seen. Within numba's subset."""
    return running * DECK_SIZE / unseen


def running_count(tags: Tags, seen: Iterable[int]) -> float:
    """`seen` counts the cards of each value."""
    parts = (round(tag * TAG_PARTS) * int(count) for tag, count in zip(tags, seen, strict=True))
    return sum(parts) / TAG_PARTS


def size_of(by_card: ArrayLike) -> float:
    """The root mean square over the cards of a deck."""
    return math.sqrt(np.square(by_card) @ SHARES)


def correlation(tags: ArrayLike, effects: ArrayLike) -> float:
    """How closely balanced tags follow some effects of removal, over the cards of a deck."""
    centred = np.asarray(effects) - np.asarray(effects) @ SHARES
    return float((np.asarray(tags) * centred) @ SHARES / (size_of(tags) * size_of(centred)))
