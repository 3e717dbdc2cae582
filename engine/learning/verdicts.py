"""How sure a learner may be of its best move, in a state or in a whole cell of the chart."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from engine.game.episode import Records
from engine.game.holdings import Floats, Ints

Bools = NDArray[np.bool_]

SURE_ERRORS = 4  # standard errors between two moves, to call it
CASINO_TIE = 0.005
GYMNASIUM_TIE = 0.001  # that game's closest call is 0.0025, and it can be called


class Certainty(IntEnum):
    UNVISITED = 0
    LEARNING = 1
    TOO_CLOSE = 2
    DECIDED = 3


@dataclass(frozen=True, eq=False)
class Verdicts:
    """For each of some choices between options."""

    best: Ints
    certainty: Ints
    unbeaten: Bools  # the other options that may yet be best
    contested: Bools  # of those, the ones that are not known to be a near tie


def weigh(
    best: Ints, rivals: Bools, lead: Floats, variance: Floats, tried: Bools, tie: float
) -> Verdicts:
    """From the best option's lead over each rival, and that lead's variance."""
    margin = SURE_ERRORS * np.sqrt(np.maximum(variance, 0))
    unbeaten = rivals & ~(lead > margin)
    contested = unbeaten & ~(lead + margin <= tie)
    certainty = np.where(unbeaten.any(axis=1), Certainty.TOO_CLOSE, Certainty.DECIDED)
    certainty[contested.any(axis=1)] = Certainty.LEARNING
    certainty[~tried] = Certainty.UNVISITED
    return Verdicts(best, certainty, unbeaten, contested)


def expected_regret(entries: Records, legal: Ints) -> Floats:
    """By state: what the greedy move may be expected to lose, for returns of about ±1."""
    allowed = (legal[:, None] >> np.arange(entries.shape[1]) & 1).astype(bool)
    q = np.where(allowed, entries["value"], -np.inf)
    shares = np.where(entries["visits"] > 0, entries["squared_shares"], 1.0)
    rows, best = np.arange(len(q)), q.argmax(axis=1)
    error = np.sqrt(shares + shares[rows, best, None])
    z = (q[rows, best, None] - q) / error
    regret = 0.4 * error * np.exp(-1.25 * z - z * z / 3)  # the normal loss function, nearly
    regret[rows, best] = 0
    return np.asarray(regret.max(axis=1))


def judge(
    values: Floats, errors: Floats, legal: Ints, tie: float, covariances: Floats | None = None
) -> Verdicts:
    """Compare each state's best move with its other legal moves. An untried one is never best."""
    rivals = (legal[:, None] >> np.arange(values.shape[1]) & 1).astype(bool)
    tried = rivals & ~np.isnan(values)
    rows, best = np.arange(len(values)), np.where(tried, values, -np.inf).argmax(axis=1)
    rivals[rows, best] = False
    lead = values[rows, best, None] - values
    variance = errors**2 + errors[rows, best, None] ** 2
    if covariances is not None:
        variance -= 2 * covariances[rows, best]
    return weigh(best, rivals, lead, variance, tried.any(axis=1), tie)
