"""Sutton & Barto's Example 5.4: one state's value under stick-on-20, from random play."""

from dataclasses import dataclass

import numpy as np

from engine.chart import Chart
from engine.game.hands import SOFT, STATE_COUNT, cell_of
from engine.game.holdings import Floats
from engine.game.house import house_of
from engine.game.rng import Stream, new_rng
from engine.game.rules import TEXTBOOK
from engine.learning.entries import new_entries
from engine.learning.runtime import loops
from engine.learning.runtime.compiled import compiled
from engine.learning.starts import starts_of
from engine.solver.optimal import evaluate

STATE = cell_of(SOFT + 13, 2)
RUNS, EPISODES = 100, 10_000
ESTIMATORS = ("ordinary", "weighted")


@dataclass(frozen=True, eq=False)
class Traces:
    exact: float
    estimates: Floats  # [estimator, run, episode]

    @property
    def squared_errors(self) -> Floats:
        """[estimator, episode], averaged over the runs."""
        return np.asarray(((self.estimates - self.exact) ** 2).mean(axis=1))


def trace_estimators(seed: int, runs: int = RUNS, episodes: int = EPISODES) -> Traces:
    """Both estimators see the very same episodes."""
    house, policy, starts = house_of(TEXTBOOK), Chart.stick(20), starts_of(TEXTBOOK).starts
    start = starts[starts["state"] == STATE]
    estimates = np.empty((len(ESTIMATORS), runs, episodes))
    for estimator, traces in zip(ESTIMATORS, estimates, strict=True):
        how, loop = loops.Update(off_policy=True, weighted=estimator == "weighted"), None
        for run, trace in enumerate(traces):
            workspace = loops.new_workspace(house, new_rng(seed, Stream.PREDICTION, run))
            arguments = (
                house,
                workspace,
                new_entries(STATE_COUNT),
                policy.moves,
                how,
                start,
                trace,
            )
            loop = loop or compiled(loops.trace_prediction, *arguments)
            loop(*arguments)
    return Traces(float(evaluate(TEXTBOOK, policy).dealt.v[STATE]), estimates)
