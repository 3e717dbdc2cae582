"""Monte Carlo prediction: V of a fixed policy, from ordinary deals."""

import numpy as np

from engine.chart import Chart, cells_of, shown_state
from engine.game.rng import Stream
from engine.learning.entries import standard_errors
from engine.learning.estimates import Estimates
from engine.learning.runtime import loops
from engine.learning.runtime.compiled import compiled
from engine.learning.runtime.game_agent import Learner
from engine.learning.settings import Settings

SETTLED_ERROR = 0.005


def prediction_update(settings: Settings) -> loops.Update:
    return loops.Update(
        gamma=settings.gamma,
        alpha=settings.alpha or 0.0,
        every_visit=settings.prediction == "every-visit",
        off_policy=settings.prediction.startswith("off-policy"),
        weighted=settings.prediction == "off-policy",
    )


class Prediction(Learner[Estimates]):
    snapshot_type = Estimates

    def __init__(self, settings: Settings, policy: Chart) -> None:
        super().__init__(settings, prediction_update(settings), Stream.PREDICTION, columns=1)
        rules = settings.rules
        self._arguments = (self.house, self.workspace, self.table, policy.moves, self._update)
        self._loop = compiled(loops.predict, *self._arguments, 0)
        self._shown = np.array([shown_state(rules, int(cell)) for cell in cells_of(rules)])

    def _play(self, episodes: int) -> None:
        self._loop(*self._arguments, episodes)

    def is_settled(self) -> bool:
        """Every cell that the policy reaches has a small standard error."""
        errors, reached = standard_errors(self.table), self.table["visits"] > 0
        precise = errors[self._shown][reached[self._shown]] < SETTLED_ERROR
        return self.settings.alpha is None and bool(precise.all())
