"""What `solve` and `advise` return."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from engine.api.results.base import Files, Result
from engine.api.results.rows import SolvedRow
from engine.api.results.tabulated import Tabulated
from engine.api.results.views import (
    Actions,
    chart_csv,
)
from engine.charts.chart import Chart

if TYPE_CHECKING:
    from engine.figures.card import Caption


@dataclass(frozen=True, kw_only=True)
class Solved(Tabulated[SolvedRow]):
    """A policy's exact values: the answer key.

    `expected_return` is that of a round, in bets, from `shoe` or else off the top of a fresh one.
    `perfect_return` is that with the best play for the very cards held. Each of `states` has its
    `value`, `q` by move, and the `action` and chart `code` played. See also `V`, `Q`, `policy`,
    `rows` and `plot`.
    """

    policy_name: str = field(metadata={"key": "policy"})
    epsilon: float
    expected_return: float
    perfect_return: float
    shoe: list[int] | None  # the cards left, from 2 to 9, tens and aces, if they were given
    printed_return: float | None  # of the best chart with the fallbacks that books print
    chart: Chart = field(repr=False)

    @property
    def _title(self) -> str:
        changed = f", γ = {self.gamma:g}" * (self.gamma != 1)
        changed += f", ε = {self.epsilon:g}" * bool(self.epsilon)
        changed += f", {sum(self.shoe)} cards left" if self.shoe else ""
        return f"Exact solution for {self.policy_name} play\n{self.rules}{changed}"

    @property
    def _caption(self) -> "Caption":
        from engine.figures.card import Caption, basic_strategy, edge_text

        if self.gamma != 1:  # a discounted return is no edge
            return Caption(self._title)
        if self.shoe:
            return Caption(self._title, edge_text(self.expected_return, "from these cards"))
        if self.printed_return is None or self.epsilon:  # not the best chart
            return Caption(self._title, edge_text(self.expected_return))
        return basic_strategy(self.expected_return)

    @cached_property
    def policy(self) -> Actions:
        """The action played at each observation."""
        return self._actions(self.policy_name, self.chart)

    def files(self) -> Files:
        return super().files() | {".csv": lambda: chart_csv(self.chart, self.rules)}


@dataclass(frozen=True, kw_only=True)
class Advised(Result):
    """The best `action` for one hand, and in `q` each legal move's exact value, in bets."""

    hand: str
    dealer: str
    action: str
    q: dict[str, float]
    insurance: float | None  # the value of taking it, where it is offered
    shoe: list[int] | None  # the cards left before the deal, if they were given
