"""Hands as small integers, so that they index arrays directly.

A hard hand is its total, a soft one is SOFT + its total, and a pair that may be split is
PAIR + its card. No other module takes one apart.
"""

from collections.abc import Iterable

import numpy as np

from engine.game.cards import ACE, VALUES, value_name

SOFT, PAIR, HAND_CODES = 32, 52, 64
BLACKJACK = SOFT + 21


def total_of(hand: int) -> int:
    return hand % SOFT


TOTALS = np.array([total_of(hand) for hand in range(HAND_CODES)])  # for arrays of hands


def _with_card(hand: int, card: int) -> int:
    total = total_of(hand) + card
    high_aces = (hand >= SOFT) + (card == ACE)
    while total > 21 and high_aces:
        total, high_aces = total - 10, high_aces - 1
    return min(total, SOFT - 1) + SOFT * high_aces


# [hand, card]. Rows are 16 wide, so that finding one takes a shift.
WITH_CARD = np.array(
    [[_with_card(hand, card) for card in range(16)] for hand in range(HAND_CODES)], np.uint8
)


def add_card(hand: int, card: int) -> int:
    return int(WITH_CARD[hand, card])


def hand_of(values: Iterable[int]) -> int:
    hand = 0
    for value in values:
        hand = add_card(hand, value)
    return hand


def hand_name(hand: int) -> str:
    if is_pair(hand):
        return f"pair {value_name(pair_card(hand))}"
    return f"{'soft' if hand >= SOFT else 'hard'} {total_of(hand)}"


def is_pair(hand: int) -> bool:
    return hand > BLACKJACK


def is_soft(hand: int) -> bool:
    return SOFT <= hand <= BLACKJACK or hand == PAIR + ACE


def soft(total: int) -> int:
    return SOFT + total


def pair_of(card: int) -> int:
    return PAIR + card


def pair_card(hand: int) -> int:
    return hand - PAIR


HARD_ROWS = tuple(range(4, 22))
SOFT_ROWS = tuple(range(SOFT + 12, SOFT + 22))
PAIR_ROWS = tuple(PAIR + card for card in VALUES)
