"""What the API returns. Each result holds plain data, and is the command's JSON."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Generic, TypeVar

from engine.api.arguments import wrong_type
from engine.api.rows import Place, PredictedRow, SolvedRow, TrainedRow
from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.common.writing import write_file
from engine.learning.saving import Saved, saved_bytes

Row = TypeVar("Row", bound=Place)
UNLISTED = {"json": False}  # the metadata of a field that the JSON leaves out


@dataclass(frozen=True, kw_only=True)
class Result:
    rules: str | None

    def as_dict(self) -> dict[str, Any]:
        return {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if each.name not in ("chart", "agent") and each.metadata != UNLISTED
        }


@dataclass(frozen=True, kw_only=True)
class Tabulated(Result, Generic[Row]):
    seconds: float
    gamma: float
    states: list[Row] = field(repr=False)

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
    method: str
    alpha: float | None
    seed: int
    episodes: int
    env: str | None = None
    truncated: int = 0  # episodes that were cut short
    mean_return: float | None = None  # of the episodes played, where they were ordinary ones
    agent: Saved | None = field(repr=False, default=None, compare=False)

    def agent_bytes(self) -> bytes:
        if self.agent is None:
            raise InputError("prediction in an environment cannot be saved: its policy may be code")
        return saved_bytes(self.agent)

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the whole agent, usually as agent.npz, for `resume`."""
        write_file(Path(path), self.agent_bytes(), overwrite=overwrite)


@dataclass(frozen=True, kw_only=True)
class Predicted(Learned[PredictedRow]):
    policy: str


@dataclass(frozen=True, kw_only=True)
class Trained(Learned[TrainedRow]):
    epsilon: float | str  # a schedule is text
    every_visit: bool
    settled: bool = False
    expected_return: float | None = None  # exact, of the greedy policy
    optimal_return: float | None = None
    wrong_cells: int | None = None
    win_rate: float | None
    win_rates: list[tuple[int, float]] = field(repr=False, default_factory=list)  # by episodes
    chart: Chart | None = field(repr=False, default=None)

    def as_dict(self) -> dict[str, Any]:
        dealt = ("win_rate", "win_rates", "mean_return") if self.win_rate is None else ()
        return {key: value for key, value in super().as_dict().items() if key not in dealt}


@dataclass(frozen=True, kw_only=True)
class Solved(Tabulated[SolvedRow]):
    policy: str
    epsilon: float
    expected_return: float
    printed_return: float | None  # of the best chart with the fallbacks that books print
    chart: Chart = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Advised(Result):
    hand: str
    dealer: str
    action: str
    q: dict[str, float]
    insurance: float | None  # the value of taking it, where it is offered


@dataclass(frozen=True, kw_only=True)
class Simulated(Result):
    policy: str
    seed: int
    episodes: int
    seconds: float
    mean_return: float
    stderr: float | None
    win_rate: float
    draw_rate: float
    loss_rate: float
