"""What the API returns. Each result holds plain data, and is the command's JSON."""

import math
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from engine.api.arguments import wrong_type
from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.common.writing import write_file
from engine.game.cards import value_name
from engine.game.hands import hand_name
from engine.game.states import hand_and_up
from engine.learning.saving import Saved, saved_bytes

Entry = dict[str, Any]


def known(value: float) -> float | None:
    """What was never visited is None, never 0."""
    return None if math.isnan(value) else float(value)


def cell_entry(cell: int) -> Entry:
    hand, up = hand_and_up(cell)
    return {"hand": hand_name(hand), "dealer": value_name(up)}


@dataclass(frozen=True, kw_only=True)
class Result:
    rules: str | None

    def as_dict(self) -> dict[str, Any]:
        return {
            each.name: getattr(self, each.name)
            for each in fields(self)
            if each.name not in ("chart", "agent")
        }


@dataclass(frozen=True, kw_only=True)
class Tabulated(Result):
    seconds: float
    gamma: float
    states: list[Entry] = field(repr=False)

    def state(self, hand: str, dealer: str | int) -> Entry:
        """The entry of a cell, such as state("hard 16", 10) or state("soft 18", "A")."""
        if not isinstance(hand, str):
            raise wrong_type("hand", 'a name such as "hard 18", "soft 18" or "pair 9"', hand)
        up = str(dealer).upper()
        key = (hand.lower(), {"1": "A", "11": "A", "T": "10"}.get(up, up))
        for entry in self.states:
            if (entry.get("hand", "").lower(), entry.get("dealer")) == key:
                return entry
        if "hand" not in self.states[0]:
            raise InputError("this environment's states have no cells; look them up in .states")
        raise InputError(f"there is no cell {hand} v {dealer}")


@dataclass(frozen=True, kw_only=True)
class Learned(Tabulated):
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
class Predicted(Learned):
    policy: str


@dataclass(frozen=True, kw_only=True)
class Trained(Learned):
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
class Solved(Tabulated):
    policy: str
    epsilon: float
    expected_return: float
    printed_return: float | None  # of the best chart with the fallbacks that books print
    chart: Chart = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Graded(Result):
    expected_return: float
    optimal_return: float
    mistakes: list[Entry] = field(repr=False)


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
