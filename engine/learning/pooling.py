"""From the values of states to a chart: a cell's states count as often as hands come there."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from engine.charts.chart import CODES, Chart, code_weights, simplest_best
from engine.game.holdings import Floats
from engine.game.moves import HIT, PLAYS
from engine.game.states import CELL_COUNT, INSURANCE_STATE, STAGES, cell_in, state_at
from engine.learning.starts import Starts
from engine.learning.verdicts import Bools, Verdicts, weigh

_UNTRIED = -9.0  # worse than any round, so that no cell plays a move that it has never tried
_UNKNOWN_ERROR = 4.0  # of a value with no standard error yet; it matters little in a rare state
_CODE_WEIGHTS = code_weights(np.arange(1 << PLAYS))


def _apply(matrices: Floats, vectors: Floats) -> Floats:
    return np.asarray(np.einsum("cks,cs->ck", matrices, vectors))


@dataclass(frozen=True, eq=False)
class Pooled:
    chart: Chart
    q: Floats  # [cell, slot], with a guess for each untried move
    tried: Bools  # [cell, slot]


@dataclass(frozen=True, eq=False)
class Judged:
    verdicts: Verdicts  # by the pool's cell, between codes
    sway: Floats  # [cell, code, slot]: each value's share in the best code's lead over that code


class Pool:
    """A cell's slots are the moves of its states."""

    def __init__(self, starts: Starts) -> None:
        self.cells = np.unique(cell_in(starts.states[starts.states != INSURANCE_STATE]))
        states = np.column_stack([state_at(self.cells, stage) for stage in STAGES])
        legal = starts.legal[states]
        stages, self.moves = np.nonzero(
            np.bitwise_or.reduce(legal)[:, None] >> np.arange(PLAYS) & 1
        )
        self.states = states[:, stages]
        # Where hands only hit or stand, every code plays like one of the first two.
        codes = len(CODES) if self.moves.max() > HIT else 2
        weights = _CODE_WEIGHTS[legal[:, stages], self.moves, :codes]
        frequency = starts.frequency[self.states, None]
        self._weights = (weights * frequency).transpose(0, 2, 1).copy()
        self._frequency = starts.frequency[states].sum(axis=1)
        self._same_move = 1.0 * (self.moves[:, None] == self.moves)
        self._same_state = stages[:, None] == stages

    def pooled(self, values: Floats) -> Pooled:
        q = values[self.states, self.moves]
        tried = ~np.isnan(q)
        # A move that one state has not tried is taken to be worth what it is in the others.
        sums, counts = np.where(tried, q, 0) @ self._same_move, tried @ self._same_move
        q = np.where(tried, q, np.where(counts, sums / np.maximum(counts, 1), _UNTRIED))
        codes = np.zeros(CELL_COUNT, np.uint8)
        codes[self.cells] = simplest_best(_apply(self._weights, q), self._frequency)
        return Pooled(Chart(codes), q, tried)

    def judged(self, pooled: Pooled, errors: Floats, covariances: Floats, tie: float) -> Judged:
        best = pooled.chart.codes[self.cells].astype(np.int64)
        error = errors[self.states, self.moves]
        gaps = self._weights[np.arange(len(best)), best, None] - self._weights
        sizes = abs(gaps).sum(axis=2) / 2
        sway = gaps / np.where(sizes, sizes, 1)[..., None]
        variance = _apply(sway**2, np.where(np.isnan(error), _UNKNOWN_ERROR, error) ** 2)
        shared = covariances[self.states[..., None], self.moves[:, None], self.moves]
        variance += np.einsum("cks,cks->ck", sway @ (shared * self._same_state), sway)
        lead, tried = _apply(sway, pooled.q), np.asarray(pooled.tried.any(axis=1))
        return Judged(weigh(best, sizes > 0, lead, variance, tried, tie), sway)

    def bearing(self, judged: Judged, rivals: Bools) -> Floats:
        """[cell, slot]: how far each value bears on the choice between a cell's code and these."""
        by_code = (abs(judged.sway) * rivals[..., None]).swapaxes(0, 1)
        return np.asarray(reduce(np.maximum, by_code))  # far quicker than max over a short axis
