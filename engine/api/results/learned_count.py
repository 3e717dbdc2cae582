"""What `train` returns when the agent learns to count."""

from dataclasses import dataclass, field

from engine.api.results.base import UNLISTED, Files, Result
from engine.api.results.counted_play import CountRow
from engine.api.results.index_rows import IndexRow
from engine.api.results.views import chart_csv
from engine.charts.chart import Chart
from engine.charts.system_files import system_text
from engine.charts.systems import System
from engine.common.errors import InputError
from engine.learning.counting.worth import Verdict
from engine.learning.saving import Saved, saved_bytes

ByCard = dict[str, float] | None


class LearnedIndexRow(IndexRow):
    exact: float | None  # the solver's, unless it finds that index not worth knowing


@dataclass(frozen=True, kw_only=True)
class LearnedCount(Result):
    """A count system learned from play alone, beside the solver's figures.

    `removal_effects` tend to `exact_effects`, which are for a player of the learned `chart`. The
    `tags` have a name in `known_as` if they turned out to be a known system's. `score`,
    `mean_return` and `sd` are those of the tags, `indices` and `bets` together, on rounds that
    they were not learned from. What a short run did not come to is None. `save` writes the
    system as NAME.toml, for `simulate`, or the agent as NAME.npz, for `resume`.
    """

    level: int
    spread: int
    seed: int
    episodes: int
    episodes_by_stage: dict[str, int] = field(repr=False)
    seconds: float
    settled: bool
    wrong_cells: int  # of the chart
    removal_effects: ByCard = field(default=None, repr=False)
    removal_effects_stderr: ByCard = field(default=None, repr=False)
    exact_effects: ByCard = field(default=None, repr=False)
    tags: ByCard = None
    known_as: str | None = None
    betting_correlation: float | None = None  # of the tags with the exact effects
    indices: list[LearnedIndexRow] = field(default_factory=list, repr=False)
    bets: list[float] | None = None
    verdict: Verdict = "unsure"
    mean_return: float | None = None  # in units a round
    stderr: float | None = None
    sd: float | None = None
    score: float | None = None  # None unless it wins
    score_stderr: float | None = None
    by_count: list[CountRow] = field(default_factory=list, repr=False)
    system: System | None = field(default=None, repr=False, metadata=UNLISTED)  # for `simulate`
    chart: Chart = field(repr=False, compare=False)
    agent: Saved = field(repr=False, compare=False)

    def _system_text(self) -> str:
        if self.system is None:
            raise InputError("the agent has no tags yet: it was still learning the chart")
        return system_text(self.system)

    def files(self) -> Files:
        return super().files() | {
            ".toml": self._system_text,
            ".csv": lambda: chart_csv(self.chart, self.rules),
            ".npz": lambda: saved_bytes(self.agent),
        }
