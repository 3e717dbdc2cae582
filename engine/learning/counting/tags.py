"""From card values to a count: the small whole numbers that follow them most closely.

Tags are balanced, so a whole deck counts to 0. They are settled when no others could, within the
standard errors, follow the card values better by enough to matter.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from engine.charts.systems import SHARES, Tags, size_of
from engine.game.cards import IN_A_DECK, TEN, VALUES, index_of
from engine.game.holdings import Floats, Ints
from engine.learning.counting.least_squares import Fit

MAX_LEVEL = 3
_TEN = index_of(TEN)
_OTHERS = np.delete(np.arange(len(VALUES)), _TEN)
_SURE = 3.0  # standard errors
_NEAR_TIE = 0.002  # in correlation


class ChosenTags(NamedTuple):
    tags: Tags
    settled: bool


@cache
def _rising_tags(level: int) -> Ints:
    """[choice, tag]: nine tags from low to high, and then the tens' tag that balances them."""
    nine = np.array(list(combinations_with_replacement(range(-level, level + 1), len(_OTHERS))))
    ten, odd = np.divmod(-nine.sum(axis=1), IN_A_DECK[_TEN] // IN_A_DECK[0])
    tags = np.column_stack([nine, ten])
    return np.asarray(tags[(odd == 0) & (abs(ten) <= level) & (np.gcd.reduce(tags, axis=1) == 1)])


def _candidates(effects: Floats, level: int) -> Ints:
    """[choice, card]. The best tags are in the same order as the effects, so few need trying."""
    rising = _rising_tags(level)
    tags = np.empty_like(rising)
    tags[:, [*_OTHERS[np.argsort(effects[_OTHERS])], _TEN]] = rising
    return tags


def _swapped(tags: Ints) -> Ints:
    """Those that would be best if two cards' effects were really the other way round."""
    others = np.tile(tags, (len(_OTHERS) ** 2, 1))
    for row, pair in zip(others, map(list, combinations(_OTHERS, 2)), strict=False):
        row[pair] = tags[pair[::-1]]
    return others


def _directions(tags: Ints) -> Floats:
    """Times the effects, each row gives those tags' correlation with them, up to one factor."""
    return np.asarray(tags * SHARES / np.sqrt(tags**2 @ SHARES)[:, None])


def choose_tags(effects: Fit, level: int) -> ChosenTags:
    """Tags from −level to level."""
    candidates = _candidates(effects.w, level)
    best = candidates[(_directions(candidates) @ effects.w).argmax()]
    leads = _directions(best[None]) - _directions(np.vstack([candidates, _swapped(best)]))
    errors = np.sqrt(np.maximum(((leads @ effects.covariance) * leads).sum(axis=1), 0))
    worst = (leads @ effects.w - _SURE * errors).min()
    return ChosenTags(tuple(best.tolist()), bool(worst > -_NEAR_TIE * size_of(effects.w)))
