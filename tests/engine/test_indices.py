"""What an index means: playing by one, and reading one from values by count."""

import math

import numpy as np
import pytest

from engine.charts.chart import Chart
from engine.charts.deviations import Counts, ValuesByCount, likely_counts, worthwhile_indices
from engine.charts.indexed import MAX_COUNT, PLAY_SETS, indexed_moves
from engine.charts.systems import INSURANCE_CELL, Index, correlation
from engine.game.moves import (
    DECLINE,
    HIT,
    HIT_OR_STAND,
    INSURANCE_ANSWERS,
    INSURE,
    STAND,
    SURRENDER,
)
from engine.game.rules import PRESETS
from engine.game.states import DRAWN, INSURANCE_STATE, cell_of, state_at

HI_LO = (1, 1, 1, 1, 1, 0, 0, 0, -1, -1)
CELL, OPEN = cell_of(14, 10), HIT_OR_STAND | 1 << SURRENDER
HITS = Chart.stick(17)


def played(indices, cell, legal, counts, chart=HITS):
    moves = indexed_moves(chart, indices)[cell, legal % PLAY_SETS]
    return [moves[count + MAX_COUNT] for count in counts]


def test_an_index_is_rounded_and_played_from_that_count_up():
    indices = [Index(INSURANCE_CELL, 2.6, INSURE, DECLINE), Index(CELL, -1.5, STAND, HIT)]
    assert played(indices, INSURANCE_CELL, INSURANCE_ANSWERS, [2, 3]) == [DECLINE, INSURE]
    for chart in (HITS, Chart.stick(12)):
        assert played(indices, CELL, HIT_OR_STAND, [-2, -1], chart) == [HIT, STAND]
    assert played(indices, cell_of(14, 9), HIT_OR_STAND, [-2, 9]) == [HIT, HIT]


def test_the_indices_of_a_cell_follow_one_another_among_the_legal_moves():
    indices = [
        Index(CELL, 9, STAND, HIT),
        Index(CELL, 20, STAND, SURRENDER),
        Index(CELL, 3, SURRENDER, HIT),
    ]
    assert played(indices, CELL, OPEN, [2, 3, 9, 20]) == [HIT, SURRENDER, SURRENDER, STAND]
    assert played(indices, CELL, HIT_OR_STAND, [2, 3, 9, 20]) == [HIT, HIT, STAND, STAND]
    assert played(indices[::2], CELL, OPEN, [9]) == [SURRENDER]


def test_indices_and_their_gains_are_read_from_lines_that_cross():
    counts = np.arange(-5.5, 6)
    q = np.zeros((3, 7, len(counts)))
    q[0, STAND], q[0, SURRENDER] = -1, 0.01 * (counts - 1.2)
    q[1, STAND], q[2, INSURE] = 0.02 * (counts - 3.9), 1e-6 * (counts - 3)
    states = np.array([CELL, state_at(CELL, DRAWN), INSURANCE_STATE])
    legal = np.array([OPEN, HIT_OR_STAND, INSURANCE_ANSWERS])
    values = ValuesByCount(states, legal, np.array([0.02, 0.01, 0.07]), q)
    surrender, stand = worthwhile_indices(values, Counts(counts, np.full(12, 0.1)), HITS)
    assert (surrender.count, surrender.above, surrender.below) == (1.2, SURRENDER, HIT)
    assert (stand.count, stand.above, stand.below) == (3.9, STAND, HIT)
    assert surrender.gain == pytest.approx(0.02 * 0.1 * 0.01 * (0.3 + 1.3 + 2.3 + 3.3 + 4.3))
    assert stand.gain == pytest.approx(0.01 * 0.1 * 0.02 * (0.6 + 1.6))


@pytest.mark.parametrize("side", [1, -1])
def test_an_index_back_to_the_charts_move_gains_only_beyond_itself(side):
    counts = np.arange(-5.5, 6)
    q = np.zeros((1, 7, len(counts)))
    q[0, STAND] = 0.1 - 0.1 * np.abs(side * counts - 3)  # ahead from 2 to 4, on that side of 0
    values = ValuesByCount(np.array([CELL]), np.array([HIT_OR_STAND]), np.ones(1), q)
    found = worthwhile_indices(values, Counts(counts, 0.5 ** np.abs(counts)), HITS)
    back = next(index for index in found if index.count == 4 * side)
    assert back.gain == pytest.approx(0.05 * 0.5**4.5 + 0.15 * 0.5**5.5)


def test_likely_counts_are_those_of_shuffled_shoes():
    rules, rng = PRESETS["vegas-strip"], np.random.default_rng(1)
    shoe = np.repeat(HI_LO, [24] * 8 + [96, 24])
    running = rng.permuted(np.tile(shoe, (4000, 1)), axis=1).cumsum(axis=1)[:, 2:237]
    counts = running * 52 / (312 - np.arange(3, 238))
    likely = likely_counts(rules, HI_LO)
    assert likely.stakes[likely.counts < -2].sum() == pytest.approx((counts < -2).mean(), abs=0.01)
    high = likely.stakes[likely.counts > 4].sum()
    assert high / 12 == pytest.approx((counts >= 4).mean(), abs=0.006)


def test_correlation_counts_the_tens_four_times():
    tens = [1] * 8 + [-9 / 4, 1]
    assert correlation(HI_LO, tens) == pytest.approx(13 / math.sqrt(10 * 117 / 4))
