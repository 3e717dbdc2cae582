"""Where learners meet the solver: the exact value that each estimate tends to, and the gap."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.charts.chart import Chart, cells_of, open_cells_of, shown_state
from engine.game.holdings import Floats
from engine.learning.estimates import ActionValues, Estimates
from engine.learning.method import Limit
from engine.learning.settings import Settings
from engine.solver.evaluation import Evaluation, Values
from engine.solver.grading import Standard
from engine.solver.optimal import evaluate, greedy_moves, solve, solve_by_state


def prediction_truth(settings: Settings, policy: Chart) -> Floats:
    """V by state. Off-policy returns are averaged over the hands that random play reaches."""
    target = evaluate(settings.rules, policy, settings.gamma)
    if not settings.prediction_method.off_policy:
        return target.dealt.v
    return target.averaged(evaluate(settings.rules, policy, epsilon=1.0).arrivals).v


def rms(errors: Floats) -> float:
    known = errors[~np.isnan(errors)]
    return float(np.sqrt(np.mean(known**2))) if len(known) else np.nan


class Scorer:
    """Measures the learners of one set of settings."""

    def __init__(self, settings: Settings) -> None:
        self.settings, rules = settings, settings.rules
        self.best = solve(rules, settings.gamma)
        self.optimal_return = (self.best if settings.gamma == 1 else solve(rules)).expected_return
        self._standard = Standard(self.best)
        self.cells = cells_of(rules)
        self._shown = np.array([shown_state(rules, cell) for cell in open_cells_of(rules)])
        self._last: tuple[bytes, float] = (b"", np.nan)

    @cached_property
    def limit(self) -> Values:
        """What control's Q tends to: the optimum, or for a constant ε the best ε-soft values."""
        settings, best, method = self.settings, self.best, self.settings.control_method
        if method.tends_to is Limit.BEST_CHART:
            return best.dealt
        if method.tends_to is Limit.EPSILON_SOFT:
            return solve_by_state(
                solve(settings.rules, settings.gamma, settings.schedule(method).last)
            ).dealt
        greedy = solve_by_state(best)
        if not method.off_policy:
            return greedy.dealt
        moves = greedy_moves(greedy.dealt.q)
        behaviour = Evaluation(
            best.graph, best.chart, best.gamma, settings.schedule(method).last, moves
        )
        return greedy.averaged(behaviour.arrivals)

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
        return rms((action_values.entries["value"] - self.best.dealt.q)[self._shown])
