"""From each move's value by true count to the indices that are worth knowing.

The solver and the learner both end here, so their indices can be laid side by side.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.charts.chart import MOVE_OF, Chart, code_weights, simplest_best
from engine.charts.indexed import MAX_INDEX
from engine.charts.systems import INSURANCE_CELL, USUAL_BETS, Index, Tags, size_of, true_count
from engine.game.holdings import Floats, Ints
from engine.game.moves import DECLINE, INSURE, PLAYS
from engine.game.rules import Rules
from engine.game.states import cell_in

WORTHWHILE = 5e-6  # units a round
_LEVEL_ONE = math.sqrt(10 / 13)  # the size of the tags that those bets are for
_POINTS, _REACH = 200, 20  # counts are tried at so many points, out to ± so many level-one counts
_DEALT = 3  # the cards seen in a round before its first decision


class Counts(NamedTuple):
    counts: Floats  # true counts, evenly spaced
    stakes: Floats  # by count: its chance at a decision × the usual bet there


def likely_counts(rules: Rules, tags: Tags) -> Counts:
    """At each depth down to the cut card, the running count is close to normal."""
    steps = _REACH * (2 * np.arange(_POINTS) + 1 - _POINTS) / _POINTS
    size, counts = rules.shoe_size, steps * size_of(tags) / _LEVEL_ONE
    chances = np.zeros(_POINTS)
    for seen in range(_DEALT, min(rules.cut_card + _DEALT + 1, size - _DEALT)):
        running = size_of(tags) * math.sqrt(seen * (size - seen) / (size - 1))
        sd = true_count(running, size - seen)
        chances += np.exp(-0.5 * (counts / sd) ** 2) / sd
    bets = np.take(USUAL_BETS, np.floor(steps).astype(int), mode="clip")
    return Counts(counts, chances / chances.sum() * bets)


@dataclass(frozen=True, eq=False)
class ValuesByCount:
    """Only the differences between a state's moves matter."""

    states: Ints  # those with a decision, insurance among them if it is offered
    legal: Ints  # [each of states]
    frequency: Floats  # [each of states]: how often a round comes there
    q: Floats  # [each of states, move, count]; any finite number for an illegal move


def _best_moves(values: ValuesByCount, rows: Ints, cell: int) -> Ints:
    """[row, count]. A cell's states play one code, as they do in a chart."""
    q, legal, frequency = values.q[rows], values.legal[rows], values.frequency[rows]
    if cell == INSURANCE_CELL:
        return np.where(q[:, INSURE] > q[:, DECLINE], INSURE, DECLINE)
    scores = np.einsum("s,smx,smc->xc", frequency, q[:, :PLAYS], code_weights(legal))
    codes = simplest_best(scores, np.full(len(scores), frequency.sum()))
    return np.asarray(MOVE_OF[codes][:, legal].T, np.int64)


def _indices_in(values: ValuesByCount, likely: Counts, chart: Chart, cell: int) -> Iterator[Index]:
    rows = np.flatnonzero((cell_in(values.states) == cell) & (values.frequency > 0))
    moves, counts = _best_moves(values, rows, cell), likely.counts
    changes = zip(*np.nonzero(np.diff(moves)), strict=True)
    for at, below, above in {(at, moves[row, at], moves[row, at + 1]) for row, at in changes}:
        some = rows[(moves[:, at] == below) & (moves[:, at + 1] == above)]
        lead = values.frequency[some] @ (values.q[some, above] - values.q[some, below])
        count = round(float(np.interp(0, lead[at : at + 2], counts[at : at + 2])), 1) + 0.0
        index = Index(cell, count, int(above), int(below))
        charted = chart.move(cell, int(values.legal[some[0]]))
        upward = count > 0
        if charted in (above, below):
            # Lines may cross twice, so face away from the chart's move where it is nearest to 0.
            kept = np.flatnonzero(moves[np.searchsorted(rows, some[0])] == charted)
            upward = at >= kept[np.abs(counts[kept]).argmin()]
        leaves_chart = (counts >= index.played_from) == upward
        gain = float((lead * likely.stakes)[leaves_chart].sum()) * (1 if upward else -1)
        yield Index(cell, count, index.above, index.below, gain)


def worthwhile_indices(values: ValuesByCount, likely: Counts, chart: Chart) -> tuple[Index, ...]:
    """Most valuable first. Each gains over the chart, or over an index nearer to it."""
    cells = np.unique(cell_in(values.states[values.frequency > 0])).tolist()
    found = [index for cell in cells for index in _indices_in(values, likely, chart, cell)]
    worthwhile = [
        index for index in found if index.gain >= WORTHWHILE and abs(index.count) <= MAX_INDEX
    ]
    return tuple(sorted(worthwhile, key=lambda index: -index.gain))
