"""Ordinary deals to a player who counts. Plain Python within numba's subset.

Bets change no play, so every round is played for one unit and tallied by the count at the bet. Any
ramp can be applied to the tally afterwards.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.charts.indexed import COUNTS, MAX_COUNT, PLAY_SETS
from engine.charts.systems import DECK_SIZE, TAG_PARTS, Tags, true_count
from engine.game.cards import LOWEST, MAX_ROUND_CARDS
from engine.game.episode import Records, dealt_so_far
from engine.game.holdings import Floats, Ints
from engine.game.house import House
from engine.game.moves import NO_MOVE
from engine.game.round import AMPLE_BETS, Setup
from engine.game.shoe import Shoe, needs_shuffle, shuffle
from engine.game.states import cell_in
from engine.learning.runtime.dealing import Workspace, ordinary_deal

ROUNDS, TOTAL, SQUARES = range(3)
# The rounds of one shoe are correlated, but shoes are not. So whole shoes go to each group in turn,
# and the differences between the groups give honest standard errors.
GROUPS = 64

# Dividing for each true count costs 7%, so it is multiplied in fixed point. The nudge is more than
# the rounding error, and less than any count can fall short of a whole one, so the floor is exact.
_BITS = 44
_NUDGE = (1 << _BITS) // 10**6
_UNSEEN = np.arange(8 * DECK_SIZE + 1).clip(1)
_PER_PART = np.array([round(true_count(2**_BITS / TAG_PARTS, unseen)) for unseen in _UNSEEN])


def new_tally() -> Floats:
    """[group, floored true count + MAX_COUNT, ROUNDS | TOTAL | SQUARES]. Tallies add up."""
    return np.zeros((GROUPS, len(COUNTS), 3))


class CounterArrays(NamedTuple):
    moves: NDArray[np.uint8]  # from `indexed_moves`
    tags: Ints  # by card, in TAG_PARTS
    running: Ints  # [n]: the running count of the shoe's first n cards
    shoe: Shoe
    episode: Records


def new_counter(
    house: House, workspace: Workspace, moves: NDArray[np.uint8], tags: Tags
) -> CounterArrays:
    parts = np.array([0] * LOWEST + [round(tag * TAG_PARTS) for tag in tags], np.int64)
    running = np.zeros(house.shoe_size + 1, np.int64)
    return CounterArrays(moves, parts, running, workspace.shoe, workspace.episode)


def floored_count(running: int, unseen: int) -> int:
    """From a running count in TAG_PARTS."""
    count = (running * _PER_PART[np.uint32(unseen)] + _NUDGE) >> _BITS
    return min(max(int(count), -MAX_COUNT), MAX_COUNT)


def counted_move(counter: CounterArrays, state: int, legal: int) -> int:
    """Count every card dealt but the hole card. Past the shoe's last, the count stays as it was."""
    size = len(counter.running) - 1
    dealt, hole = min(dealt_so_far(counter.episode), size), counter.shoe.position[0]
    running = counter.running[np.uint32(dealt)] - counter.tags[counter.shoe.cards[hole]]
    row = floored_count(running, size - dealt + 1) + MAX_COUNT
    # Unsigned: no test for a negative index.
    cell = cell_in(int(np.uint32(state)))
    return int(counter.moves[cell, legal % PLAY_SETS, np.uint32(row)])


def count_shoe(house: House, counter: CounterArrays) -> None:
    """After a shuffle, as far down as any round can go."""
    running = 0
    for index in range(min(house.cut_card + MAX_ROUND_CARDS, house.shoe_size)):
        running += counter.tags[counter.shoe.cards[index]]
        counter.running[index + 1] = running


def play_counted(
    house: House,
    workspace: Workspace,
    counter: CounterArrays,
    tally: Floats,
    group: int,
    rounds: int,
) -> None:
    """As at the app's table, the hole card is shown when a round ends, however it ends."""
    setup, shoe = Setup(2, AMPLE_BETS, 0, 1, NO_MOVE, 0), workspace.shoe
    for _ in range(rounds):
        if needs_shuffle(house, shoe.position[0]):
            shuffle(house, shoe, 0, shoe.position[0])
            shoe.position[0] = 0
            count_shoe(house, counter)
            group = (group + 1) % GROUPS
        seen = shoe.position[0]
        row = floored_count(counter.running[seen], house.shoe_size - seen) + MAX_COUNT
        result = ordinary_deal(house, workspace, setup, counted_move, counter).result
        tally[group, row, ROUNDS] += 1
        tally[group, row, TOTAL] += result
        tally[group, row, SQUARES] += result * result
