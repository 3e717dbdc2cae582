"""The agent for some settings, or for what was saved."""

from engine.learning.runtime.control import Control
from engine.learning.runtime.game_agent import Prediction
from engine.learning.runtime.recall import chart_in
from engine.learning.runtime.steered import SteeredControl
from engine.learning.saving import Saved
from engine.learning.settings import Settings


def new_control(settings: Settings, threads: int = 1) -> Control:
    """The book's methods learn from one episode before they play the next, so use one thread."""
    return SteeredControl(settings, threads) if settings.control_method.steer else Control(settings)


def recalled(saved: Saved, threads: int = 1) -> Prediction | Control:
    settings, predicts = saved.settings, saved.facts["kind"] == "prediction"
    agent = Prediction(settings, chart_in(saved)) if predicts else new_control(settings, threads)
    agent.recall(saved)
    return agent
