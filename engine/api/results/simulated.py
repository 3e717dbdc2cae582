"""What `simulate` returns."""

from dataclasses import dataclass

from engine.api.results.base import Result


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
