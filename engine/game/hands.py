"""Hands and decision states as small integers, so that they index tables directly.

A hard hand is its total, a soft one is SOFT + its total, and a pair that may be split is
PAIR + its card. With the dealer's up card that is a chart's cell. In a casino a cell has up to
three states, one for each stage of the hand, because each stage has other moves and other cards.
"""

from collections.abc import Iterable

import numpy as np

from engine.game.cards import ACE, VALUES, value_name

SOFT, PAIR, HAND_CODES = 32, 52, 64
BLACKJACK = SOFT + 21

COLUMNS = len(VALUES)
CELL_COUNT = HAND_CODES * COLUMNS
# A state is its stage plus its cell.
OPENING = 0  # the two cards dealt, and any hand of Gymnasium's game
DRAWN = CELL_COUNT  # only hit and stand are left
AFTER_SPLIT = 2 * CELL_COUNT  # two cards that may still double or split
STAGES = (OPENING, DRAWN, AFTER_SPLIT)
INSURANCE_STATE = AFTER_SPLIT  # no hand has cell 0
STATE_COUNT = len(STAGES) * CELL_COUNT


def total_of(hand: int) -> int:
    return hand % SOFT


def _with_card(hand: int, card: int) -> int:
    total = total_of(hand) + card
    high_aces = (hand >= SOFT) + (card == ACE)
    while total > 21 and high_aces:
        total, high_aces = total - 10, high_aces - 1
    return min(total, SOFT - 1) + SOFT * high_aces


# Card 0 leaves a hand as it is, which lets the round draw or not without a branch.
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
    if hand > BLACKJACK:
        return f"pair {value_name(hand - PAIR)}"
    return f"{'soft' if hand >= SOFT else 'hard'} {total_of(hand)}"


def cell_of(hand: int, up: int) -> int:
    """The chart cell of a hand, which is also its state before it has drawn."""
    return hand * COLUMNS + up - 2


def hand_and_up(state: int) -> tuple[int, int]:
    hand, column = divmod(state % DRAWN, COLUMNS)
    return hand, column + 2


def state_name(state: int) -> str:
    if state == INSURANCE_STATE:
        return "insurance"
    hand, up = hand_and_up(state)
    return f"{hand_name(hand)} v {value_name(up)}"


HARD_ROWS = tuple(range(4, 22))
SOFT_ROWS = tuple(range(SOFT + 12, SOFT + 22))
PAIR_ROWS = tuple(PAIR + card for card in VALUES)
