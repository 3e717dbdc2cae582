"""What one-step TD methods tend to, where a state pools hands of different worth.

A Monte Carlo return follows the very cards held. A TD target, R + γV(S′), knows only the next
state: a drawn soft 21 gets credit for the naturals that share its state, and in a finite shoe
7,7,2 is worth what any drawn 16 is. So their limits differ a little from the true values.
"""

import numpy as np

from engine.game.holdings import Floats
from engine.game.states import STATE_COUNT
from engine.solver.evaluation import Evaluation, ExactValues


class _Bootstrapped(Evaluation):
    """All the hands of a state lie in one level, so one backward pass reaches the fixed point."""

    def __init__(self, target: Evaluation, arrivals: Floats) -> None:
        self._weights = arrivals
        chart = target.played_chart
        super().__init__(target.graph, chart, target.gamma, target.epsilon, target.overrides)

    def _on_arrival(self, level: slice) -> Floats:
        states, weights, own = self.graph.state[level], self._weights[level], self.v[level]
        total = np.bincount(states.ravel(), weights.ravel(), STATE_COUNT)[states]
        sums = np.bincount(states.ravel(), (weights * own).ravel(), STATE_COUNT)[states]
        # A hand with no decision is paid at once. A pair that may be split again has no
        # arrivals, and stays as engine.solver.splits values it.
        pooled = self.graph.decides[level, None] & (total > 0)
        return np.asarray(np.divide(sums, total, out=own.copy(), where=pooled))


def bootstrapped(target: Evaluation, arrivals: Floats) -> ExactValues:
    """The TD fixed point of the target's policy, learned from a policy with these arrivals."""
    return _Bootstrapped(target, arrivals).averaged(arrivals)
