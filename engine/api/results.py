"""What the API returns. Each result holds plain data, and is the command's JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from engine.api.arguments import wrong_type
from engine.api.rows import AnyRow, Place, PredictedRow, SolvedRow, TrainedRow
from engine.api.tables import (
    Actions,
    action_number,
    action_values,
    cell_at,
    flat_rows,
    observation_at,
    shown_move,
)
from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.common.writing import write_file
from engine.game.holdings import Floats
from engine.game.moves import MOVE_NAMES
from engine.game.rules import Rules, rules_named

if TYPE_CHECKING:
    from engine.figures.card import Caption
    from engine.figures.page import Page
    from engine.learning.saving import Saved

Row = TypeVar("Row", bound=Place)
UNLISTED = {"json": False}  # the metadata of a field that the JSON leaves out


@dataclass(frozen=True, kw_only=True)
class Result:
    """What every result has. `rules` is None in an environment that is not Blackjack."""

    rules: str | None
    notes: list[str] = field(default_factory=list, repr=False)  # how a given policy was read

    def as_dict(self) -> dict[str, Any]:
        """Plain data: just what the command prints with `--json`."""
        return {
            each.metadata.get("key", each.name): getattr(self, each.name)
            for each in fields(self)
            if each.name not in ("chart", "agent") and each.metadata != UNLISTED
        }

    def _repr_html_(self) -> str:
        from engine.api.display import result_html

        return result_html(type(self).__name__, self.as_dict())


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
        from engine.api.drawing import kinds_of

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
        from engine.api import drawing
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
        from engine.api.display import result_html

        return result_html(type(self).__name__, facts | {"rows": self.rows})

    def state(self, hand: str, dealer: str | int) -> Row:
        """The row of a cell, such as state("hard 16", 10) or state("soft 18", "A")."""
        if not isinstance(hand, str):
            raise wrong_type("hand", 'a name such as "hard 18", "soft 18" or "pair 9"', hand)
        up = str(dealer).upper()
        key = (hand.lower(), {"1": "A", "11": "A", "T": "10"}.get(up, up))
        for row in self.states:
            if (str(row.get("hand")).lower(), row.get("dealer")) == key:
                return row
        if "hand" not in self.states[0]:
            raise InputError("this environment's states have no cells; look them up in .states")
        raise InputError(f"there is no cell {hand} v {dealer}")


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
        from engine.api.drawing import VALUE_KINDS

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


@dataclass(frozen=True, kw_only=True)
class Advised(Result):
    """The best `action` for one hand, and in `q` each legal move's exact value, in bets."""

    hand: str
    dealer: str
    action: str
    q: dict[str, float]
    insurance: float | None  # the value of taking it, where it is offered
    shoe: list[int] | None  # the cards left before the deal, if they were given


@dataclass(frozen=True, kw_only=True)
class Simulated(Result):
    """A policy's `mean_return` a round, in bets, with its `stderr`, and how often it won."""

    policy: str
    seed: int
    episodes: int
    seconds: float
    mean_return: float
    stderr: float | None
    win_rate: float
    draw_rate: float
    loss_rate: float
