"""The value of sticking on 20 (Sutton & Barto, Example 5.1), estimated well and badly."""

from engine.analysis.scoring import prediction_truth
from engine.charts.chart import Chart
from engine.game.holdings import Floats
from engine.learning.runtime.game_agent import Prediction
from engine.learning.settings import Settings

POLICY = Chart.stick(20)


def exact_values() -> Floats:
    """V by state, from the solver."""
    return prediction_truth(Settings(), POLICY)


def _first_visit_values(settings: Settings, episodes: int) -> Floats:
    agent = Prediction(settings, POLICY)
    agent.advance(episodes)
    return agent.snapshot().values[:, 0]


def average_returns(seed: int, episodes: int) -> Floats:
    """V by state, with NaN where there was no visit."""
    return _first_visit_values(Settings(seed=seed), episodes)


def average_partial_returns(seed: int, episodes: int) -> Floats:
    """What comes of averaging the reward so far, over the very same episodes.

    Only the last step is paid, so that is each step's own reward, which is its return at γ = 0.
    """
    return _first_visit_values(Settings(seed=seed, gamma=0.0), episodes)
