"""What someone's chart is worth, and where it loses."""

from dataclasses import dataclass

import numpy as np

from engine.charts.chart import CODE_NAMES, CODES, MOVE_OF, Chart, cells_of, shown_state
from engine.game.holdings import Flags, Floats, Ints
from engine.game.moves import HIT, SPLIT, STAND
from engine.game.states import (
    CELL_COUNT,
    STATE_COUNT,
    cell_in,
)
from engine.solver.evaluation import Evaluation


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
        self._states, self._legal, _ = best.graph.situations
        accepted = best.played_chart, as_printed(best)
        self._other_moves = [1 - chart.chances(self._states, self._legal) for chart in accepted]
        # Hard 4 against a ten, say, comes up only after a split that is itself a mistake.
        self._comes_up = _by_cell(np.arange(STATE_COUNT), best.reached) > 0

    def wrong_cells(self, chart: Chart) -> Flags:
        """By cell: whether it comes up, and the chart may play some hand there otherwise."""
        chances, wrong = chart.chances(self._states, self._legal), self._comes_up
        for others in self._other_moves:
            wrong = wrong & (_by_cell(self._states, (chances * others).sum(axis=1)) > 0)
        return wrong


def _gains(own: Evaluation, right: Chart) -> Floats:
    """By cell: what the round gains if the right code is played there, and only there."""
    graph, cells = own.graph, cell_in(own.graph.state)
    # A hand never comes back to a total. So another move there changes neither how often hands
    # arrive, nor the Q of any move.
    moves = MOVE_OF[right.codes[cells], graph.legal]
    gains = own.discounted_arrivals() * (np.choose(moves, own.q) - own.v)
    if graph.depths:
        # A split may come back to its pair, but never to another, so all are corrected at once.
        pairs = graph.pairs
        corrected = Evaluation(graph, own.played_chart.corrected(cells[pairs], right), own.gamma)
        gains *= ~graph.allowed[SPLIT]
        gains[pairs] = graph.dealt[graph.holding[pairs]] * (corrected.v - own.v)[pairs]
    return _by_cell(graph.state, gains)


def grade(standard: Standard, chart: Chart) -> Grade:
    best, right = standard.best, standard.best.played_chart
    own, wrong = Evaluation(best.graph, chart, best.gamma), standard.wrong_cells(chart)
    gains = _gains(own, right)
    mistakes = [
        Mistake(cell, chart.code(cell), right.code(cell), float(gains[cell]))
        for cell in cells_of(best.graph.rules).tolist()
        if wrong[cell]
    ]
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return Grade(own.expected_return, best.expected_return, mistakes)
