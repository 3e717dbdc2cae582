"""Immutable pictures of a training, for whoever is watching it."""

from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.charts.chart import Chart
from engine.game.holdings import Floats
from engine.learning.estimates import ActionValues, StateValues
from engine.learning.settings import Settings
from engine.learning.watching import WatchedEpisode
from engine.solver.evaluation import ExactValues


@dataclass(frozen=True, eq=False)
class Milestone:
    """Control after some number of episodes."""

    episodes: int
    expected_return: float  # exact, of the greedy policy
    wrong_cells: int
    rates: tuple[float, float, float] | None  # lost, drawn, won; they may wait for machine code
    q: NDArray[np.float32]  # by state


@dataclass(frozen=True, eq=False)
class Report:
    prediction: StateValues
    prediction_truth: Floats
    prediction_errors: tuple[tuple[int, float], ...]  # (episodes, RMS error)
    control: ActionValues
    limit: ExactValues  # what the action_values tend to
    optimal: Chart
    optimal_return: float
    wrong_cells: NDArray[np.bool_]
    milestones: tuple[Milestone, ...]
    remembered: bool = False  # the agent did not start from nothing this time
    in_python: bool = False  # its loops' machine code has yet to come
    episode: WatchedEpisode | None = None  # control's last, if it was played as a single step

    @property
    def settings(self) -> Settings:
        return self.control.settings


class Phase(Enum):
    LOADING = "loading"
    RUNNING = "running"
    PAUSED = "paused"
    SETTLED = "settled"
    STOPPED = "stopped"  # at the cap, without having settled
    FAILED = "failed"


AnyReport = TypeVar("AnyReport")


@dataclass(frozen=True)
class Status(Generic[AnyReport]):
    settings: Settings
    phase: Phase = Phase.LOADING
    report: AnyReport | None = None
    speed: float = 1.0  # the multiple of the watchable pace; infinite when flat out
    rate: float = 0.0  # episodes a second
    failure: str = ""
    compiling: bool = False  # some loop is being compiled, perhaps for another job
