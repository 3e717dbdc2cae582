"""What someone's chart is worth, and where it loses."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.charts.chart import CODE_NAMES, CODES, MOVE_OF, Chart, cells_of, rows_of, shown_state
from engine.game.cards import VALUES
from engine.game.moves import HIT, PLAYS, STAND
from engine.game.states import CELL_COUNT, STAGES, cell_in, cell_of, column_in, state_at
from engine.solver.evaluation import Evaluation

_MOVE_SETS = 1 << PLAYS
_ROUNDING = 1e-12  # in bets: a gain this small is none


@dataclass(frozen=True)
class Mistake:
    cell: int
    code: str
    best: str
    cost: float  # what correcting this cell alone gains, in bets per round


@dataclass(frozen=True)
class Grade:
    expected_return: float
    optimal_return: float
    mistakes: list[Mistake]


def as_printed(best: Evaluation) -> Chart:
    """The best chart with the fallbacks that two-card hands prefer, as most books print it."""
    chart, q = best.played_chart, best.dealt.q
    codes, by_moves = chart.codes.copy(), {moves: code for code, moves in CODES.items()}
    for cell in cells_of(best.graph.rules).tolist():
        first, *fallback = CODES[chart.code(cell)]
        if fallback in ([HIT], [STAND]):
            values = q[shown_state(best.graph.rules, cell)]
            moves = (first, HIT if values[HIT] > values[STAND] else STAND)
            codes[cell] = CODE_NAMES.index(by_moves[moves])
    return Chart(codes)


class Standard:
    """The best chart as a yardstick for others."""

    def __init__(self, best: Evaluation) -> None:
        self.best = best
        graph = best.graph
        # Each cell, with each set of legal moves that some hand has there.
        cells, legal = cell_in(graph.state[graph.decides]), graph.legal[graph.decides]
        self._cells, self._legal = np.divmod(np.unique(cells * _MOVE_SETS + legal), _MOVE_SETS)
        self._accepted = [self._plays(chart) for chart in (best.played_chart, as_printed(best))]

    def _plays(self, chart: Chart) -> NDArray[np.uint8]:
        return np.asarray(MOVE_OF[chart.codes[self._cells], self._legal])

    def wrong_cells(self, chart: Chart) -> NDArray[np.bool_]:
        """By cell: whether the chart plays some hand otherwise than the best chart."""
        if chart.mix is not None:
            return self._wrong_as_mixed(chart)
        plays = self._plays(chart)
        differs = [
            np.bincount(self._cells, plays != right, CELL_COUNT) > 0 for right in self._accepted
        ]
        return np.asarray(np.logical_and(*differs))

    def _wrong_as_mixed(self, chart: Chart) -> NDArray[np.bool_]:
        graph = self.best.graph
        states, legal = graph.state[graph.decides], graph.legal[graph.decides]
        states, legal = np.divmod(np.unique(states * _MOVE_SETS + legal), _MOVE_SETS)
        chances = chart.chances(states, legal)
        slips = [
            (chances * (1 - right.chances(states, legal))).sum(axis=1)
            for right in (self.best.played_chart, as_printed(self.best))
        ]
        return np.asarray(
            np.logical_and(*(np.bincount(cell_in(states), s, CELL_COUNT) > 0 for s in slips))
        )


def grade(standard: Standard, chart: Chart) -> Grade:
    best = standard.best
    graph, right, rules = best.graph, best.played_chart, best.graph.rules
    own, wrong = Evaluation(graph, chart, best.gamma), standard.wrong_cells(chart)
    mistakes = []
    for row in rows_of(rules):  # up cards do not affect each other, so correct a row at a time
        cells = np.array([cell for up in VALUES if wrong[cell := cell_of(row, up)]])
        if not len(cells):
            continue
        corrected = Evaluation(graph, chart.corrected(cells, right), best.gamma)
        gains = (graph.dealt * (corrected.v - own.v)[graph.roots]).sum(axis=0)
        for cell in cells.tolist():
            matters = any(best.reached[state_at(cell, stage)] for stage in STAGES)
            if matters or abs(gains[column_in(cell)]) > _ROUNDING:
                cost = float(gains[column_in(cell)])
                mistakes.append(Mistake(cell, chart.code(cell), right.code(cell), cost))
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return Grade(own.expected_return, best.expected_return, mistakes)
