"""Playing a chart with indices."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from engine.charts.chart import MOVE_OF, Chart
from engine.charts.systems import INSURANCE_CELL, Index
from engine.game.moves import INSURANCE_ANSWERS, PLAYS, allows

MAX_COUNT = 127  # a true count beyond it, either way, plays as that does
MAX_INDEX = 120  # so that there are counts on both sides of every index
COUNTS = np.arange(-MAX_COUNT, MAX_COUNT + 1)
PLAY_SETS = 1 << PLAYS  # legal moves modulo this are the plays; insurance's answers become 0


def moves_by_count(move: int, legal: int, indices: Sequence[Index]) -> NDArray[np.uint8]:
    """From the chart's move, follow one cell's indices outward, so that one can lead to another."""
    moves = np.full(len(COUNTS), move, np.uint8)
    usable = [each for each in indices if allows(legal, each.above) and allows(legal, each.below)]
    usable.sort(key=attrgetter("count"))
    for each in usable:
        moves[(moves == each.below) & (each.played_from <= COUNTS)] = each.above
    for each in reversed(usable):
        moves[(moves == each.above) & (each.played_from > COUNTS)] = each.below
    return moves


def indexed_moves(chart: Chart, indices: Sequence[Index]) -> NDArray[np.uint8]:
    """[cell, legal moves % PLAY_SETS, floored true count + MAX_COUNT]: the move to play."""
    move_sets = [INSURANCE_ANSWERS, *range(1, PLAY_SETS)]
    plain = MOVE_OF[chart.codes][:, move_sets]
    moves = np.repeat(plain[..., None], len(COUNTS), axis=2)
    for cell, some in groupby(sorted(indices, key=attrgetter("cell")), attrgetter("cell")):
        own = list(some)
        for legal in move_sets[:1] if cell == INSURANCE_CELL else move_sets[1:]:
            moves[cell, legal % PLAY_SETS] = moves_by_count(
                plain[cell, legal % PLAY_SETS], legal, own
            )
    return moves
