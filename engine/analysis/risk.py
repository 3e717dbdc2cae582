"""What a win and a swing for each round mean for a bankroll.

Over many rounds a bankroll moves as Brownian motion with drift, so a round's mean and standard
deviation are all that matter. Bets stay as they are, however the bankroll fares.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.game.holdings import Floats
from engine.learning.counting.worth import SURE, Estimate, Worth


class Ruin(NamedTuple):
    """The chance of ever losing the whole bankroll."""

    chance: float
    stderr: float | None
    # The chance is far from linear in the mean, so this is its span over the mean's likely values.
    span: tuple[float, float] | None


def hourly(worth: Worth, unit: float, rounds_per_hour: float) -> tuple[Estimate, Estimate]:
    """An hour's mean win, and its standard deviation."""
    return worth.mean.times(unit * rounds_per_hour), worth.sd.times(unit * rounds_per_hour**0.5)


def risk_of_ruin(worth: Worth, bankroll: float) -> Ruin | None:
    """exp(−2 × mean × bankroll / variance), for a bankroll in units. Without an edge it is 1."""
    if worth.mean_over_variance is None:
        return None

    def chance(ratio: float) -> float:
        return math.exp(-2 * max(ratio, 0) * bankroll)

    ratio, error = worth.mean_over_variance
    if error is None:
        return Ruin(chance(ratio), None, None)
    low, high = chance(ratio + SURE * error), chance(ratio - SURE * error)
    return Ruin(chance(ratio), (high - low) / (2 * SURE), (low, high))


def bankroll_quantiles(worth: Worth, rounds: ArrayLike, shares: Sequence[float]) -> Floats:
    """[share, rounds]: the win in units that this share of players are below, ruin aside."""
    scores = np.array([NormalDist().inv_cdf(share) for share in shares])
    played = np.asarray(rounds, np.float64)
    return np.asarray(worth.mean.value * played + worth.sd.value * np.outer(scores, played**0.5))


def bankroll_paths(worth: Worth, rounds: ArrayLike, paths: int, seed: int) -> Floats:
    """[path, rounds]: wins in units after rising numbers of rounds, drawn by the normal law.

    One seed gives two ramps the same luck.
    """
    steps = np.diff(np.asarray(rounds, np.float64), prepend=0)
    luck = np.random.default_rng(seed).standard_normal((paths, len(steps)))
    return np.cumsum(worth.mean.value * steps + worth.sd.value * np.sqrt(steps) * luck, axis=1)
