"""Averaging: π from random points, and three ways to average a stream of returns."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.game.holdings import Floats
from engine.game.rng import Stream
from engine.learning.entries import average_in, new_entries

SHIFT_AT, BEFORE, AFTER = 300, 0.4, -0.5


def running_estimates(returns: Floats, alpha: float = 0.0) -> Floats:
    """The estimate after each return."""
    entry, estimates = new_entries(1)[0, 0], np.empty(len(returns))
    for index, g in enumerate(returns.tolist()):
        average_in(entry, g, 1.0, alpha)
        estimates[index] = entry["value"]
    return estimates


@dataclass(frozen=True, eq=False)
class Darts:
    points: Floats  # in the square from -1 to 1
    estimates: Floats

    @classmethod
    def thrown(cls, seed: int, count: int) -> Self:
        points = np.random.default_rng([seed, Stream.LESSON]).uniform(-1, 1, (count, 2))
        return cls(points, running_estimates(4.0 * (np.hypot(*points.T) <= 1)))

    @property
    def inside(self) -> Floats:
        return np.asarray(np.hypot(*self.points.T) <= 1)


@dataclass(frozen=True, eq=False)
class Averages:
    truth: Floats
    stored: Floats
    incremental: Floats
    constant: Floats

    @classmethod
    def of_stream(cls, seed: int, count: int, shifts: bool, alpha: float) -> Self:
        """Wins and losses of one bet, whose odds may turn part of the way through."""
        truth = np.where(shifts & (np.arange(count) >= SHIFT_AT), AFTER, BEFORE)
        luck = np.random.default_rng([seed, Stream.LESSON]).uniform(-1, 1, count)
        returns = np.where(luck < truth, 1.0, -1.0)
        stored = np.array([returns[:kept].mean() for kept in range(1, count + 1)])
        return cls(truth, stored, running_estimates(returns), running_estimates(returns, alpha))
