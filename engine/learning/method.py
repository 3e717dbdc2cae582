"""What a method is: two functions, and what the rest of the program must know about it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.game.episode import Records
from engine.game.holdings import Floats, Ints
from engine.game.rng import Rng

Moves = NDArray[np.int8]
UNMIXED: Floats = np.zeros((0, 0))
UNPAIRED: Floats = np.zeros((0, 0, 0))

# What an episode says of its first move. Those that were played on the same cards are in a row.
FIRST_RETURN = np.dtype(
    [
        ("g", np.float64),
        ("state", np.uint16),
        ("move", np.uint8),
        ("earlier", np.uint8),  # how many of those before it had its cards
        ("made", np.bool_),  # a dealer's natural can end the round first
    ],
    align=True,
)


class Timing(IntEnum):
    """When a method learns."""

    EPISODE = 0  # `learn` is given the number of steps in a finished episode
    STEP = 1  # `learn` is given one step's t, as soon as the state after it is known
    NEXT_MOVE = 2  # the same, but once the move there has been chosen
    FIRST_MOVE = 3  # `learn` is given records of FIRST_RETURN, and the t of one


class Learner(NamedTuple):
    """All that a method's functions are given, as plain numbers that compiled code can read."""

    entries: Records  # Q[state, move], or V[state, 0]
    policy: Moves  # the one to predict; read it with `choices.policy_move`
    rng: Rng
    gamma: float = 1.0
    alpha: float = 0.0  # 0 is a step of 1/n
    epsilon: float = 0.0
    weight: float = 1.0  # of this batch's returns
    every_visit: bool = False
    infinite_deck: bool = True
    epsilon_by_visits: bool = False  # read ε with `choices.epsilon_in`
    timing: int = int(Timing.EPISODE)
    mix: Floats = UNMIXED  # the chart's, where `policy` says MIXED
    shared_luck: Floats = UNPAIRED  # [state, move, lower move]: see `entries.note_shared_luck`


class Limit(Enum):
    """What the estimates tend to."""

    POLICY = auto()  # the values of the given policy, which makes the method one of prediction
    OPTIMAL = auto()
    BEST_CHART = auto()  # the optimum among policies that play each cell in one way
    EPSILON_SOFT = auto()  # the best ε-soft policy


class Knowledge(Protocol):
    """What has been learned so far, for a method that steers its own batches."""

    @property
    def episodes(self) -> int: ...

    @property
    def visits(self) -> Ints: ...

    @property
    def frequency(self) -> Floats: ...

    def charted_moves(self) -> Moves: ...

    def every_move(self) -> Floats: ...

    def doubts(self, *, near_ties: bool) -> Floats: ...


class Batch(NamedTuple):
    """How to play the next episodes."""

    episodes: int
    epsilon: float
    weight: float
    policy: Moves  # by state
    # Shares of the episodes, each with [state, move]: in what proportions to start there.
    starts: tuple[tuple[float, Floats], ...]


@dataclass(frozen=True)
class Method:
    """`choose` and `learn` are plain Python within numba's subset, and allocate nothing."""

    name: str
    choose: Callable[[Learner, int, int], int]  # (learner, state, legal moves) -> move
    learn: Callable[[Learner, Records, int], None]  # (learner, episode, as `timing` says)
    tends_to: Limit
    timing: Timing = Timing.EPISODE
    takes_epsilon: bool = False
    takes_alpha: bool = True
    every_visit: bool | None = None  # None leaves it to the settings
    off_policy: bool = False  # it plays one policy and learns about another
    exploring_starts: bool = False
    settles: bool = False  # it can be left to run until its standard errors say so
    steer: Callable[[Knowledge, float], Batch] | None = None  # it is given the first ε too

    @property
    def bootstraps(self) -> bool:
        """It learns from its own estimates of what follows."""
        return self.timing in (Timing.STEP, Timing.NEXT_MOVE)

    @property
    def predicts(self) -> bool:
        return self.tends_to is Limit.POLICY
