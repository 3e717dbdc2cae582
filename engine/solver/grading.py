"""What someone's chart is worth, and where it loses."""

from dataclasses import dataclass

import numpy as np

from engine.charts.chart import CODE_NAMES, CODES, Chart, cells_of, rows_of, shown_state
from engine.game.cards import VALUES
from engine.game.holdings import Flags, Floats, Ints
from engine.game.moves import HIT, PLAYS, STAND
from engine.game.states import (
    CELL_COUNT,
    STATE_COUNT,
    cell_in,
    cell_of,
    column_in,
)
from engine.solver.evaluation import Evaluation

_MOVE_SETS = 1 << PLAYS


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


def _by_cell(states: Ints, amounts: Floats | Flags) -> Floats:
    return np.asarray(np.bincount(cell_in(states.ravel()), amounts.ravel(), CELL_COUNT), float)


class Standard:
    """The best chart as a yardstick for others."""

    def __init__(self, best: Evaluation) -> None:
        self.best = best
        graph = best.graph
        # Each state, with each set of legal moves that some hand has there.
        asked = graph.state[graph.decides] * _MOVE_SETS + graph.legal[graph.decides]
        states, legal = np.divmod(np.flatnonzero(np.bincount(asked.ravel())), _MOVE_SETS)
        self._states, self._legal = states, legal
        accepted = best.played_chart, as_printed(best)
        self._other_moves = [1 - chart.chances(states, legal) for chart in accepted]
        # Hard 4 against a ten, say, comes up only after a split that is itself a mistake.
        self._comes_up = _by_cell(np.arange(STATE_COUNT), best.reached) > 0

    def wrong_cells(self, chart: Chart) -> Flags:
        """By cell: whether it comes up, and the chart may play some hand there otherwise."""
        chances, wrong = chart.chances(self._states, self._legal), self._comes_up
        for others in self._other_moves:
            wrong = wrong & (_by_cell(self._states, (chances * others).sum(axis=1)) > 0)
        return wrong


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
            cost = float(gains[column_in(cell)])
            mistakes.append(Mistake(cell, chart.code(cell), right.code(cell), cost))
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return Grade(own.expected_return, best.expected_return, mistakes)
