"""What `predict` and `train` return."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.api.results.rows import PredictedRow, TrainedRow
from engine.api.results.tabulated import Row, Tabulated
from engine.api.results.views import (
    Actions,
    cell_at,
    shown_move,
)
from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.common.writing import write_file

if TYPE_CHECKING:
    from engine.learning.saving import Saved


@dataclass(frozen=True, kw_only=True)
class Learned(Tabulated[Row]):
    """What came of `episodes` played by `method`. The same `seed` gives it again."""

    method: str
    alpha: float | None
    seed: int
    episodes: int
    env: str | None = None
    truncated: int = 0  # episodes that were cut short
    mean_return: float | None = None  # of the episodes played, where they were ordinary ones
    agent: "Saved | None" = field(repr=False, default=None, compare=False)

    @property
    def _run(self) -> str:
        changed = f", γ = {self.gamma:g}" * (self.gamma != 1)
        changed += f", α = {self.alpha:g}" if self.alpha else ""
        return f"{self.env or self.rules}, {self.episodes:,} episodes{changed}, seed {self.seed}"

    def agent_bytes(self) -> bytes:
        """What `save` writes."""
        if self.agent is None:
            raise InputError("prediction in an environment cannot be saved: its policy may be code")
        from engine.learning.saving import saved_bytes  # it loads every method

        return saved_bytes(self.agent)

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the whole agent, usually as agent.npz, for `resume`."""
        write_file(Path(path), self.agent_bytes(), overwrite=overwrite)


@dataclass(frozen=True, kw_only=True)
class Predicted(Learned[PredictedRow]):
    """A policy's estimated values.

    Each of `states` has the `value`, its `stderr`, the `visits` behind it, and the `exact` value
    that it tends to. See also `V`, `rows` and `plot`.
    """

    policy_name: str = field(metadata={"key": "policy"})
    chart: Chart | None = field(repr=False, default=None, compare=False)

    @property
    def _title(self) -> str:
        return f"Values of {self.policy_name} by {self.method} prediction\n{self._run}"

    @property
    def _figures(self) -> tuple[str, ...]:
        from engine.api.results.drawing import VALUE_KINDS

        return VALUE_KINDS

    @cached_property
    def policy(self) -> Actions:
        """The action played at each observation. Outside plain Blackjack it is empty."""
        chart, rules = self.chart, self._rules
        if not (chart and rules):
            return Actions(self.policy_name, {}, None)
        actions = {seen: shown_move(chart, rules, cell_at(row)) for seen, row in self._observed()}
        return Actions(self.policy_name, actions, chart)


@dataclass(frozen=True, kw_only=True)
class Trained(Learned[TrainedRow]):
    """A learned policy, and how it compares with the best.

    `chart` is the greedy policy, `expected_return` its exact worth a hand beside `optimal_return`,
    and `wrong_cells` how many of its cells are not the best. `settled` says that no choice is
    still in doubt. Each of `states` has `q`, `stderr`, `visits` and `exact` by move, and the
    `action` chosen. See also `V`, `Q`, `policy`, `rows`, `plot` and `save`.
    """

    epsilon: float | str  # a schedule is text
    every_visit: bool
    settled: bool = False
    expected_return: float | None = None  # exact, of the greedy policy
    optimal_return: float | None = None
    wrong_cells: int | None = None
    win_rate: float | None
    win_rates: list[tuple[int, float]] = field(repr=False, default_factory=list)  # by episodes
    chart: Chart | None = field(repr=False, default=None)

    @property
    def _title(self) -> str:
        exploring = f", ε = {self.epsilon}" * (self.win_rate is not None)
        return f"Learned by {self.method} control{exploring}\n{self._run}"

    @cached_property
    def policy(self) -> Actions:
        """The greedy action at each observation that was visited."""
        return self._actions(self.method, self.chart)

    def as_dict(self) -> dict[str, Any]:
        dealt = ("win_rate", "win_rates", "mean_return") if self.win_rate is None else ()
        return {key: value for key, value in super().as_dict().items() if key not in dealt}
