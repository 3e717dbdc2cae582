"""The best total-dependent chart, by policy iteration."""

from functools import lru_cache

from numpy.typing import ArrayLike

from engine.charts.chart import Chart, best_chart
from engine.common.sharing import Shared
from engine.game.moves import SPLIT
from engine.game.rules import Rules
from engine.game.states import cell_in
from engine.solver.evaluation import Evaluation
from engine.solver.graph import Graph, graph_of

_MAX_SWEEPS = 50  # three or four are enough


def evaluate(rules: Rules, chart: Chart, gamma: float = 1.0, epsilon: float = 0.0) -> Evaluation:
    return Evaluation(graph_of(rules), chart, gamma, epsilon)


def chart_return(rules: Rules, chart: Chart, shoe: ArrayLike | None = None) -> float:
    """Of a round from these cards, or from a fresh shoe. Insurance is declined."""
    return Evaluation(graph_of(rules, shoe), chart).expected_return


def perfect_return(rules: Rules, shoe: ArrayLike | None = None) -> float:
    """The same, with the best play for the very cards held."""
    return Evaluation(graph_of(rules, shoe), None).expected_return


def _improved(current: Evaluation) -> Chart:
    graph, q = current.graph, list(current.q)
    if graph.depths:  # a pair that becomes worth splitting is worth splitting again
        q[SPLIT] = q[SPLIT].copy()
        q[SPLIT][graph.pairs] = current.split_values(graph.house.max_hands, best_resplit=True)
    cells, legal = cell_in(graph.state.ravel()), graph.legal_in_full.ravel()
    return best_chart(cells, legal, current.arrivals.ravel(), [each.ravel() for each in q])


def solve_graph(
    graph: Graph, gamma: float = 1.0, epsilon: float = 0.0, start: Chart | None = None
) -> Evaluation:
    """A good chart to `start` from saves a sweep or two."""
    best = Evaluation(graph, start or Chart.stick(17), gamma, epsilon)
    tried: list[tuple[bytes, float]] = []  # each chart's codes and return
    for _ in range(_MAX_SWEEPS):
        tried.append((best.played_chart.codes.tobytes(), best.expected_return))
        chart, earlier = _improved(best), [codes for codes, _ in tried]
        if (codes := chart.codes.tobytes()) in earlier:
            # Charts that nearly tie may improve on each other in a circle: stop at its best.
            circle = tried[earlier.index(codes) :]
            if best.expected_return >= max(worth for _, worth in circle):
                break
        del best  # or two would be held at once
        best = Evaluation(graph, chart, gamma, epsilon)
    return best


# The app's coach and its agent ask at the same moment, and each would keep 10 MB.
_solved = Shared(lambda rules, *settings: solve_graph(graph_of(rules), *settings), keep=0)


def solve(rules: Rules, gamma: float = 1.0, epsilon: float = 0.0) -> Evaluation:
    """The best chart or, with ε, the best ε-soft policy."""
    return _solved(rules, gamma, epsilon)


@lru_cache(maxsize=16)
def optimal_chart(rules: Rules) -> Chart:
    return solve(rules).played_chart
