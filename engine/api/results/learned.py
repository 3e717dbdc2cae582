"""What `predict` and `train` return."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from engine.api.results.base import Files
from engine.api.results.rows import PredictedRow, TrainedRow
from engine.api.results.tabulated import Row, Tabulated
from engine.api.results.views import (
    Actions,
    cell_at,
    chart_csv,
    shown_move,
)
from engine.charts.chart import Chart
from engine.common.writing import csv_lines, json_text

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
    agent: "Saved" = field(repr=False, compare=False)

    @property
    def _run(self) -> str:
        changed = f", γ = {self.gamma:g}" * (self.gamma != 1)
        changed += f", α = {self.alpha:g}" if self.alpha else ""
        return f"{self.env or self.rules}, {self.episodes:,} episodes{changed}, seed {self.seed}"

    def _agent_bytes(self) -> bytes:
        from engine.learning.saving import saved_bytes  # it loads every method

        return saved_bytes(self.agent)

    def files(self) -> Files:
        return super().files() | {".npz": self._agent_bytes}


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

    def files(self) -> Files:
        return super().files() | {".csv": lambda: csv_lines(self.rows)}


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

    def _policy_text(self) -> str:
        """What `predict` reads back: the action of each observation that was visited."""
        visited = [row for row in self.states if row["action"] is not None]
        states = [{"observation": row["observation"], "action": row["action"]} for row in visited]
        return json_text({"env": self.env, "seed": self.seed, "states": states})

    def files(self) -> Files:
        if chart := self.chart:
            return super().files() | {".csv": lambda: chart_csv(chart, self.rules)}
        return super().files() | {".json": self._policy_text}
