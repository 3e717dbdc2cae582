"""Ways to explore, run on the textbook game and measured against the solver."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engine.analysis.scoring import Scorer
from engine.game.holdings import Floats
from engine.learning.estimates import ActionValues
from engine.learning.method import Limit
from engine.learning.runtime.agents import new_control
from engine.learning.settings import Settings
from engine.solver.optimal import solve


@dataclass(frozen=True, eq=False)
class Experiment:
    action_values: ActionValues
    wrong: NDArray[np.bool_]
    return_lost: float
    untried: int  # moves that were never made
    optimal_q: Floats
    wrong_forever: list[int]  # where even the best ε-soft policy is not the optimal one

    @classmethod
    def run(cls, settings: Settings, episodes: int) -> Self:
        learner, scorer = new_control(settings), Scorer(settings)
        learner.advance(episodes, until_settled=settings.settles(learner.method))
        action_values = learner.snapshot()
        epsilon = settings.schedule(learner.method).last * (
            learner.method.tends_to is Limit.EPSILON_SOFT
        )
        limit = solve(settings.rules, epsilon=epsilon).played_chart
        return cls(
            action_values=action_values,
            wrong=scorer.wrong_cells(action_values.chart),
            return_lost=scorer.optimal_return - scorer.expected_return(action_values.chart),
            untried=int((action_values.visits[scorer.cells, :2] == 0).sum()),
            optimal_q=scorer.best.dealt.q,
            wrong_forever=np.flatnonzero(scorer.wrong_cells(limit)).tolist(),
        )
