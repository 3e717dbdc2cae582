"""A result with a row for each state: its values, its rows and its figures."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from engine.api.arguments import wrong_type
from engine.api.results.base import Result
from engine.api.results.display import result_html
from engine.api.results.rows import AnyRow, RowPlace
from engine.api.results.views import (
    Actions,
    action_number,
    action_values,
    dealer_name,
    flat_rows,
    observation_at,
)
from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.game.holdings import Floats
from engine.game.moves import MOVE_NAMES
from engine.game.rules import Rules, rules_named

if TYPE_CHECKING:
    from engine.figures.card import Caption
    from engine.figures.page import Page


Row = TypeVar("Row", bound=RowPlace)


@dataclass(frozen=True, kw_only=True)
class Tabulated(Result, Generic[Row]):
    """A result with a row in `states` for each cell of the chart, or each observation.

    `V`, `Q` and `policy` are keyed by what the game's Gymnasium environment observes, which is
    (total, dealer's card with ace = 1, usable ace). Casino rules add the card of a pair (or 0) and
    the stage, and have the one observation that each cell stands for. A state that was never
    visited is left out.
    """

    seconds: float
    gamma: float
    states: list[Row] = field(repr=False)

    @cached_property
    def _rules(self) -> Rules | None:
        return rules_named(self.rules) if self.rules else None

    def _observed(self) -> Iterator[tuple[Any, AnyRow]]:
        return ((observation_at(row, self._rules), row) for row in self.states)

    @cached_property
    def V(self) -> dict[Any, float]:
        """Each state's value: `V[18, 7, False]` is hard 18 against a 7."""
        return {seen: row["value"] for seen, row in self._observed() if row["value"] is not None}

    @cached_property
    def Q(self) -> dict[Any, Floats]:
        """Each state's values by action: `Q[16, 10, False][1]` is that of hitting.

        An action that is illegal, or was never tried, has −∞, so `max` and `argmax` are right.
        """
        rows = dict(self._observed())
        if any("q" not in row for row in rows.values()):
            raise AttributeError("prediction estimates V alone; solve(policy).Q has the exact Q")
        numbers = {action_number(name) for row in rows.values() for name in row["q"]}
        casino = self._rules and self._rules.casino
        actions = range(len(MOVE_NAMES)) if casino else range(min(numbers), max(numbers) + 1)
        return {seen: action_values(rows[seen], actions) for seen in self.V}

    def _actions(self, name: str, chart: Chart | None) -> Actions:
        rows = [(seen, row["action"]) for seen, row in self._observed()]
        return Actions(name, {seen: action_number(a) for seen, a in rows if a is not None}, chart)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """`states` made flat, for `pandas.DataFrame`.

        `total` and `dealer` (ace = 1) are numbers, so they sort. Each move has its own columns,
        such as `q_hit`.
        """
        return flat_rows(self.states)

    @property
    def _title(self) -> str:
        raise NotImplementedError

    @property
    def _caption(self) -> "Caption":
        from engine.figures.card import Caption

        return Caption(self._title)

    @property
    def _figures(self) -> tuple[str, ...]:
        """The default comes first."""
        from engine.api.results.drawing import kinds_of

        return kinds_of(self._rules, learning=bool(self.as_dict().get("win_rates")))

    def plot(self, kind: str | None = None, *, dealer: Any = None) -> "Page":
        """A matplotlib figure, which Jupyter shows and `.savefig("figure.pdf")` saves.

        - "overview": the policy beside its values, as in the book's Figure 5.2 (not in a casino)
        - "policy": the chart, with a learner's wrong cells outlined; in a casino, a pocket card
        - "surfaces": values as in Figure 5.1, with the exact ones beside an estimate
        - "curves": values by player sum, against each of the `dealer` cards, such as [7, 2]
        - "learning": the win rate while training on ordinary deals

        The default is the first that applies; a prediction has only surfaces and curves. Any other
        environment has one figure, of each observation's value.
        """
        from engine.api.results import drawing
        from engine.figures.learning import win_rate

        if not (self._rules and "hand" in self.states[0]):
            return drawing.observations_figure(self.states, kind, dealer, self._title)
        kind = drawing.chosen_kind(kind, dealer, self._figures)
        if kind == "learning":
            return win_rate(self.as_dict()["win_rates"], self._title)
        if kind == "policy" and self._rules.casino:
            return drawing.card_figure(self.states, self._rules, self._caption)
        return drawing.cells_figure(self.states, kind, dealer, self._title)

    def _repr_html_(self) -> str:
        facts = {key: value for key, value in self.as_dict().items() if key != "states"}
        return result_html(type(self).__name__, facts | {"rows": self.rows})

    def state(self, hand: str, dealer: str | int) -> Row:
        """The row of a cell, such as state("hard 16", 10) or state("soft 18", "A")."""
        if not isinstance(hand, str):
            raise wrong_type("hand", 'a name such as "hard 18", "soft 18" or "pair 9"', hand)
        key = (hand.lower(), dealer_name(dealer))
        for row in self.states:
            if (str(row.get("hand")).lower(), row.get("dealer")) == key:
                return row
        if "hand" not in self.states[0]:
            raise InputError("this environment's states have no cells; look them up in .states")
        raise InputError(f"there is no cell {hand} v {dealer}")
