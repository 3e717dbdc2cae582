"""What a ramp is worth, from a tally by true count, with standard errors.

The errors are the jackknife's, over the tally's groups of whole shoes.
"""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from engine.charts.indexed import COUNTS, MAX_COUNT
from engine.charts.systems import Bets
from engine.game.holdings import Floats
from engine.learning.runtime.counted import ROUNDS, SQUARES, TOTAL

Verdict = Literal["wins", "loses", "unsure"]

SURE = 2  # standard errors between the mean and zero, for a verdict
_FEWEST_GROUPS = 20  # with fewer, an error would itself be a guess


class Estimate(NamedTuple):
    value: float
    stderr: float | None  # None until enough shoes have been dealt

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, None if self.stderr is None else self.stderr * factor)


@dataclass(frozen=True)
class AtCount:
    count: int
    rounds: int
    bet: float
    frequency: Estimate
    mean: Estimate  # of a one-unit bet


@dataclass(frozen=True)
class Worth:
    """In units for each round dealt, whether played or sat out."""

    rounds: int
    mean: Estimate
    sd: Estimate
    average_bet: Estimate
    edge: Estimate  # the mean over the average bet
    mean_over_variance: Estimate | None  # None if the rounds did not vary
    # These two are None unless it wins.
    score: Estimate | None  # 10⁶ × mean² / variance
    n0: Estimate | None  # variance / mean²: the rounds until the win equals its standard deviation
    verdict: Verdict


def _bet_at(bets: Bets, count: int) -> float:
    return bets[min(max(count, 0), len(bets) - 1)]


def bets_by_count(bets: Bets) -> Floats:
    """In the order of a tally's counts."""
    return np.array([_bet_at(bets, count) for count in COUNTS.tolist()], np.float64)


def _means(sums: Floats, weights: Floats) -> Floats:
    """From sums by group: the mean of all, and then with each group left out in turn."""
    used = weights > 0
    if used.sum() < _FEWEST_GROUPS:
        return np.array([sums.sum() / weights.sum() if used.any() else math.nan])
    return np.asarray(
        (sums.sum() - np.append(0, sums[used])) / (weights.sum() - np.append(0, weights[used]))
    )


def _estimate(values: Floats) -> Estimate:
    """From `_means`, or any function of them."""
    rest = values[1:]
    return Estimate(
        float(values[0]), math.sqrt((len(rest) - 1) * rest.var()) if len(rest) else None
    )


def _verdict(mean: Estimate) -> Verdict:
    if not mean.stderr or abs(mean.value) < SURE * mean.stderr:
        return "unsure"
    return "wins" if mean.value > 0 else "loses"


def worth_of(tally: Floats, bets: Bets) -> Worth:
    """For an honest figure, the bets must have been chosen from other rounds."""
    bet = bets_by_count(bets)
    rounds = tally[..., ROUNDS].sum(axis=1)
    won, staked = tally[..., TOTAL] @ bet, tally[..., ROUNDS] @ bet
    mean = _means(won, rounds)
    variance = np.maximum(_means(tally[..., SQUARES] @ bet**2, rounds) - mean**2, 0)
    verdict = _verdict(_estimate(mean))
    wins = verdict == "wins"
    return Worth(
        rounds=int(rounds.sum()),
        mean=_estimate(mean),
        sd=_estimate(np.sqrt(variance)),
        average_bet=_estimate(_means(staked, rounds)),
        edge=_estimate(_means(won, staked)),
        mean_over_variance=_estimate(mean / variance) if variance.all() else None,
        score=_estimate(1e6 * mean**2 / variance) if wins else None,
        n0=_estimate(variance / mean**2) if wins else None,
        verdict=verdict,
    )


def at_counts(
    tally: Floats, bets: Bets, low: int = -MAX_COUNT, high: int = MAX_COUNT
) -> list[AtCount]:
    """Each count that came up. The rows of `low` and `high` take in the counts beyond them."""
    everything, rows = tally[..., ROUNDS].sum(axis=1), []
    counts = np.clip(COUNTS, low, high)
    for count in np.unique(counts[tally[..., ROUNDS].any(axis=0)]).tolist():
        rounds, totals, _ = tally[:, counts == count].sum(axis=1).T
        frequency, mean = _estimate(_means(rounds, everything)), _estimate(_means(totals, rounds))
        rows.append(AtCount(count, int(rounds.sum()), _bet_at(bets, count), frequency, mean))
    return rows
