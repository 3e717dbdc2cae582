"""Cells and states as small integers. No other module knows how they are made.

A cell of the chart is a hand against a dealer's up card. In a casino a cell has up to three
states, one for each stage of the hand, because each stage has other moves and other cards.
Saved records and agents hold these numbers. Plain Python within numba's subset.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import LOWEST, VALUES, index_of, value_name
from engine.game.hands import BLACKJACK, HAND_CODES, hand_name

States = TypeVar("States", int, NDArray[np.int64])

COLUMNS = len(VALUES)
CELL_COUNT = HAND_CODES * COLUMNS

OPENING = 0  # the two cards dealt, and any hand of Gymnasium's game
DRAWN = 1  # only hit and stand are left
AFTER_SPLIT = 2  # two cards that may still double or split
STAGES = (OPENING, DRAWN, AFTER_SPLIT)

STATE_COUNT = len(STAGES) * CELL_COUNT
INSURANCE_STATE = AFTER_SPLIT * CELL_COUNT  # no hand has cell 0


def cell_of(hand: int, up: int) -> int:
    """It is also the cell's opening state."""
    return hand * COLUMNS + index_of(up)


def state_at(cell: States, stage: int) -> States:
    return cell + stage * CELL_COUNT


def cell_in(state: States) -> States:
    return state % CELL_COUNT


def stage_in(state: States) -> States:
    return state // CELL_COUNT


def column_in(state: States) -> States:
    """The dealer's up card, counted from 0 for a 2."""
    return state % COLUMNS


def hand_and_up(state: int) -> tuple[int, int]:
    return cell_in(state) // COLUMNS, column_in(state) + LOWEST


def in_every_column(states: NDArray[np.int64]) -> NDArray[np.int64]:
    """[state, up card], from states against a 2."""
    return states[:, None] + np.arange(COLUMNS)


def holds_naturals(state: int) -> bool:
    """In Gymnasium's game a natural shares its state with a drawn soft 21."""
    return state // COLUMNS == BLACKJACK


def state_name(state: int) -> str:
    if state == INSURANCE_STATE:
        return "insurance"
    hand, up = hand_and_up(state)
    return f"{hand_name(hand)} v {value_name(up)}"
