"""The agent for some settings, or for what was saved."""

from engine.learning.runtime.control import Control
from engine.learning.runtime.game_agent import Prediction
from engine.learning.runtime.recall import chart_in
from engine.learning.saving import Saved
from engine.learning.settings import Settings


def new_control(settings: Settings) -> Control:
    return Control(settings)


def recalled(saved: Saved) -> Prediction | Control:
    settings, predicts = saved.settings, saved.facts["kind"] == "prediction"
    agent = Prediction(settings, chart_in(saved)) if predicts else new_control(settings)
    agent.recall(saved)
    return agent
