"""Someone's policy as it was understood."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.charts.chart import Chart
from engine.game.holdings import Floats


@dataclass(frozen=True, eq=False)
class Reading:
    chart: Chart | None  # None for a table of V, which says nothing of moves
    notes: list[str] = field(default_factory=list)  # how it was read, and what was filled in
    lacking: Sequence[int] = ()  # the cells of the chart that it has nothing for
    # Its own estimates, with NaN for those that it lacks: V as [state, 1] or Q as [state, move].
    values: Floats | None = None

    @property
    def missing(self) -> int:
        return len(self.lacking)
