"""A chart's cells as Gymnasium's observations, and back.

Blackjack-v1 observes (total, dealer's card with ace = 1, usable ace). Under casino rules our own
environment adds the card of a pair that may be split (or 0) and the stage of the hand.
"""

from itertools import product
from typing import Any

import numpy as np

from engine.common.errors import InputError, quote
from engine.game.cards import ACE
from engine.game.hands import HARD_ROWS, SOFT_ROWS, pair_of, soft
from engine.game.states import cell_of

TWO_CARDS, MORE_CARDS, INSURANCE, NO_DECISION = range(4)

_BASICS = frozenset(product(range(32), range(1, 11), (0, 1)))
_CASINO_PARTS = frozenset(product(range(11), range(4)))


def ace_low(card: int) -> int:
    return 1 if card == ACE else int(np.int64(card))  # compiled, int() alone stays unsigned


def _ace_high(card: int) -> int:
    return ACE if card == 1 else card


def checked_observation(observation: Any) -> tuple[int, ...]:
    """As plain integers, from a tuple, a list or an array."""
    try:
        parts = tuple(observation.tolist() if isinstance(observation, np.ndarray) else observation)
        if parts[:3] in _BASICS and (len(parts) == 3 or parts[3:] in _CASINO_PARTS):
            return tuple(map(int, parts))
    except TypeError:
        pass
    raise InputError(f"{quote(observation)} is not (total, dealer's card with ace = 1, usable ace)")


def cell_seen(observation: tuple[int, ...]) -> int | None:
    """None for a hand that no chart has, such as one that is bust."""
    total, dealer, usable_ace, pair = (*observation, 0)[:4]
    if pair:
        return cell_of(pair_of(_ace_high(pair)), _ace_high(dealer))
    row = soft(total) if usable_ace else total
    return cell_of(row, _ace_high(dealer)) if row in HARD_ROWS + SOFT_ROWS else None
