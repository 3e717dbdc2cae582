"""Immutable pictures of a counting agent at work, with the solver's figures beside its own."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.analysis.bankrolls import Bankrolls
from engine.charts.chart import Chart
from engine.charts.named_systems import name_of
from engine.charts.systems import Index, System
from engine.game.holdings import Floats
from engine.learning.counting.estimates import CountEstimates
from engine.learning.counting.worth import AtCount, Worth
from engine.learning.settings import Settings

BANKROLL_ROUNDS = 100_000


@dataclass(frozen=True, eq=False)
class Exact:
    """None until the solver has worked it out."""

    effects: Floats | None = None  # for the agent's chart
    indices: tuple[Index, ...] | None = None  # for the agent's tags
    failure: str = ""


class LearnedSystem(NamedTuple):
    system: System
    chart: Chart  # which its indices leave
    worth: Worth

    @classmethod
    def of(cls, known: CountEstimates) -> "LearnedSystem | None":
        """None until the agent has settled."""
        if not (known.settled and known.tags and known.worth):
            return None
        system = System(name_of(known.tags) or "learned", known.tags, known.indices, known.bets)
        return cls(system, known.chart, known.worth)


@dataclass(frozen=True, eq=False)
class CountReport:
    settings: Settings
    level: int
    known: CountEstimates
    exact: Exact
    decided: float  # the share of the chart's cells
    by_count: tuple[AtCount, ...] = ()
    flat: Worth | None = None  # of the same play, with one unit on every round
    bankrolls: Bankrolls | None = None  # as many of BANKROLL_ROUNDS as are shown so far
    remembered: bool = False
