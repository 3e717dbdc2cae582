"""An immutable snapshot of what a counting agent has learned."""

from dataclasses import dataclass
from enum import IntEnum

from engine.charts.chart import Chart
from engine.charts.systems import Bets, Index, Tags
from engine.game.holdings import Floats
from engine.learning.counting.worth import Worth


class Learning(IntEnum):
    """What the agent is at work on. What comes before that is final."""

    CHART = 0
    CARD_VALUES = 1  # and the tags, which follow them
    INDICES = 2
    BETS = 3
    SCORE = 4
    NOTHING = 5  # it has settled

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True, eq=False)
class CountEstimates:
    """What it has not come to yet is None."""

    learning: Learning
    episodes: tuple[int, ...]  # by stage, of those begun
    seconds: float
    chart: Chart
    effects: Floats | None = None  # of removal, by card, for a player of its chart
    effect_errors: Floats | None = None
    tags: Tags | None = None
    indices: tuple[Index, ...] = ()
    bets: Bets | None = None
    tally: Floats | None = None  # by true count, as `worth.at_counts` reads it
    worth: Worth | None = None  # of the bets, on other rounds than chose them

    @property
    def settled(self) -> bool:
        return self.learning is Learning.NOTHING
