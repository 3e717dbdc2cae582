"""Where learners meet the solver: the exact value that each estimate tends to, and the gap."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.analysis.marking import rms
from engine.charts.chart import Chart, cells_of, open_cells_of, shown_state
from engine.game.holdings import Floats, Ints
from engine.game.moves import NO_MOVE
from engine.learning.estimates import ActionValues, Estimates
from engine.learning.method import Limit, Method
from engine.learning.settings import Settings
from engine.solver.bootstrapping import bootstrapped
from engine.solver.evaluation import Evaluation, ExactValues
from engine.solver.grading import Standard
from engine.solver.optimal import evaluate, solve

_MAX_SWEEPS = 8  # two or three are enough, unless two policies tie


def _tends_to(
    target: Evaluation, behaviour: Evaluation, method: Method, in_env: bool
) -> ExactValues:
    """The target's values, over the hands that the behaviour policy holds."""
    # Looking ahead to a state is exact only where its hands are alike. An environment's soft 21
    # hides the naturals that the built-in game keeps apart.
    if method.bootstraps and (in_env or target.graph.rules.shoe_size):
        return bootstrapped(target, behaviour.arrivals)
    return target.averaged(behaviour.arrivals)


def prediction_truth(settings: Settings, policy: Chart, *, in_env: bool = False) -> Floats:
    """V by state, as the method's estimates tend to it."""
    method, target = settings.prediction_method, evaluate(settings.rules, policy, settings.gamma)
    behaviour = evaluate(settings.rules, policy, epsilon=1.0) if method.off_policy else target
    return _tends_to(target, behaviour, method, in_env).v


def _greedy_moves(q: Floats) -> Ints:
    """By state, with NO_MOVE where no hand has a value."""
    return np.where(np.isnan(q).all(axis=1), NO_MOVE, np.nan_to_num(q, nan=-np.inf).argmax(axis=1))


class Scorer:
    """Measures the learners of one set of settings."""

    def __init__(self, settings: Settings, *, in_env: bool = False) -> None:
        self._in_env = in_env
        self.settings, rules = settings, settings.rules
        self.best = solve(rules, settings.gamma)
        self.optimal_return = (self.best if settings.gamma == 1 else solve(rules)).expected_return
        self._standard = Standard(self.best)
        self.cells = cells_of(rules)
        self._shown = np.array([shown_state(rules, cell) for cell in open_cells_of(rules)])
        self._last: tuple[bytes, float] = (b"", np.nan)

    @cached_property
    def limit(self) -> ExactValues:
        """What control's Q tends to: the optimum, or for a constant ε the best ε-soft values."""
        settings, best, method = self.settings, self.best, self.settings.control_method
        if method.tends_to is Limit.BEST_CHART:
            return best.dealt
        # An agent that is greedy on Q may play each state of a cell in its own way.
        epsilon, moves = settings.schedule(method).last, _greedy_moves(best.dealt.q)
        for _ in range(_MAX_SWEEPS):
            target = behaviour = Evaluation(best.graph, best.chart, best.gamma, epsilon, moves)
            if method.tends_to is Limit.OPTIMAL and epsilon:
                target = Evaluation(best.graph, best.chart, best.gamma, 0.0, moves)
            limit = _tends_to(target, behaviour, method, self._in_env)
            before, moves = moves, _greedy_moves(limit.q)
            if np.array_equal(moves, before):
                break
        return limit

    def wrong_cells(self, chart: Chart) -> NDArray[np.bool_]:
        return self._standard.wrong_cells(chart)

    def expected_return(self, chart: Chart) -> float:
        """In money, so never discounted."""
        last = self._last
        if last[0] != (key := chart.codes.tobytes()):
            last = self._last = key, Evaluation(self.best.graph, chart).expected_return
        return last[1]

    def prediction_error(
        self, estimates: Estimates, truth: Floats, reached: NDArray[np.bool_]
    ) -> float:
        """RMS over the cells that the policy reaches; one not yet visited counts as 0."""
        return rms((estimates.entries["value"][:, 0] - truth)[self._shown[reached[self._shown]]])

    def control_error(self, action_values: ActionValues) -> float:
        """RMS error of Q against the optimal values."""
        return self.q_error(action_values.entries["value"])

    def q_error(self, q: Floats) -> float:
        """The same of [state, move]; a value not yet learned counts as 0."""
        return rms(np.nan_to_num(q[self._shown]) - self.best.dealt.q[self._shown, : q.shape[1]])
