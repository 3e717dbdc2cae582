"""The lessons in their order, and their words."""

from typing import NamedTuple

import assets
from tui.screens.learn.averages import AVERAGING, STEP_SIZE
from tui.screens.learn.counting import COUNTING
from tui.screens.learn.exploration import ADAPTIVE, EPSILON_SOFT, EXPLORING_STARTS, GREEDY, LIMITS
from tui.screens.learn.off_policy import OFF_POLICY, RATIO
from tui.screens.learn.prediction import MISTAKE, PREDICTION
from tui.screens.learn.returns import RETURNS
from tui.screens.learn.temporal_difference import AGAINST_TD
from tui.screens.learn.your_hand import YOUR_HAND

LESSONS = (
    AVERAGING,
    RETURNS,
    PREDICTION,
    MISTAKE,
    YOUR_HAND,
    STEP_SIZE,
    GREEDY,
    EXPLORING_STARTS,
    EPSILON_SOFT,
    ADAPTIVE,
    RATIO,
    OFF_POLICY,
    LIMITS,
    AGAINST_TD,
    COUNTING,
)


class Words(NamedTuple):
    source: str  # where to read on in Sutton & Barto's second edition
    text: str


WORDS = {title: Words(*each) for title, each in assets.read_sections("lessons.md").items()}
