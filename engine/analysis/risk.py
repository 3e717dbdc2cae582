"""What a win and a swing for each round mean for a bankroll.

Over many rounds a bankroll moves as Brownian motion with drift, so a round's mean and standard
deviation are all that matter. Bets stay as they are, however the bankroll fares.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.game.holdings import Floats
from engine.learning.counting.worth import SURE, Estimate, Worth

# The normal law, in steps from its top down.
_SCORES = np.linspace(5, -5, 1001)
_CHANCES = np.exp(-(_SCORES**2) / 2) / np.exp(-(_SCORES**2) / 2).sum()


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


def bankroll_for(worth: Worth, risk: float) -> float | None:
    """The units whose risk of ruin is that. None without an edge, since then no sum is enough."""
    ratio = worth.mean_over_variance
    return -math.log(risk) / (2 * ratio.value) if ratio and ratio.value > 0 else None


def bankroll_quantiles(
    worth: Worth, bankroll: float, rounds: Sequence[float], shares: Sequence[float]
) -> Floats:
    """[share, rounds]: the units that this share of players are below. The ruined stay at 0."""

    def after(played: float) -> Floats:
        mean, variance = bankroll + worth.mean.value * played, worth.sd.value**2 * played
        if not variance:
            return np.full(len(shares), max(mean, 0))
        ends = np.maximum(mean + math.sqrt(variance) * _SCORES, 0)
        # Of the paths to each end, this share never touched zero (the reflection principle).
        spared = _CHANCES * -np.expm1(-2 * bankroll * ends / variance)
        above = np.cumsum(spared) - spared / 2
        return np.asarray(np.interp(1 - np.array(shares), above, ends, right=0))

    return np.array([after(played) for played in rounds]).T
