"""Sutton & Barto's Example 5.4: one state's value under stick-on-20, from random play."""

from dataclasses import dataclass

import numpy as np

from engine.charts.chart import Chart
from engine.game.hands import soft
from engine.game.holdings import Floats
from engine.game.house import house_of
from engine.game.moves import NO_MOVE
from engine.game.rng import Stream, new_rng
from engine.game.rules import TEXTBOOK
from engine.game.states import STATE_COUNT, cell_of
from engine.learning.entries import new_entries
from engine.learning.method import Learner
from engine.learning.methods import ordinary_sampling, weighted_sampling
from engine.learning.runtime import loops
from engine.learning.runtime.compiled import compiled_for
from engine.learning.runtime.dealing import new_workspace
from engine.learning.starts import starts_of
from engine.solver.optimal import evaluate

STATE = cell_of(soft(13), 2)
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
    start = starts[starts["state"] == STATE][:1]
    start["move"] = NO_MOVE
    estimates = np.empty((len(ESTIMATORS), runs, episodes))
    for sampling, traces in zip((ordinary_sampling, weighted_sampling), estimates, strict=True):
        loop = None
        for run, trace in enumerate(traces):
            workspace = new_workspace(house, new_rng(seed, Stream.PREDICTION, run))
            learner = Learner(new_entries(STATE_COUNT), policy.moves, workspace.shoe.rng)
            arguments = (house, workspace, learner, start, trace)
            loop = loop or compiled_for(sampling.METHOD, loops.from_one_start, *arguments)
            loop(arguments)
    return Traces(float(evaluate(TEXTBOOK, policy).dealt.v[STATE]), estimates)
