"""How much to bet at each true count.

Kelly (1956): a bankroll grows fastest when each bet is in proportion to the round's mean over its
variance. The table's limits clip those bets, so the constant of proportion matters. The best one
gives the most mean for each standard deviation, and so the highest SCORE.
"""

import numpy as np

from engine.charts.indexed import MAX_COUNT
from engine.charts.systems import Bets
from engine.game.holdings import Floats
from engine.learning.runtime.counted import ROUNDS

# A line gives the return at any one count to about 0.1%, as this many rounds there would.
_LINE_IS_WORTH = 1e6
_USUAL_ROUNDS, _USUAL_SQUARES = 1000, 1300  # likewise, a rare count has the usual variance
_SCALES = np.geomspace(1, 1e7, 2000)[:, None]  # the constants tried: bankrolls, in units


def _steadied_means(rounds: Floats, totals: Floats) -> Floats:
    """A common count speaks for itself. A rare one leans on the line through them all."""
    features = np.vander(np.arange(len(rounds)), 2)
    w = np.linalg.lstsq((features.T * rounds) @ features, features.T @ totals)[0]
    return np.asarray((totals + _LINE_IS_WORTH * features @ w) / (rounds + _LINE_IS_WORTH))


def best_ramp(tally: Floats, spread: int) -> Bets:
    """Whole bets from 1 to `spread`, at counts of 0 or less, 1, 2 and so on."""
    by_count = tally.sum(axis=0)
    highest = np.flatnonzero(by_count[:, ROUNDS])[-1]
    rounds, totals, squares = by_count[MAX_COUNT : highest + 1].T
    _, low_total, low_squares = by_count[:MAX_COUNT].sum(axis=0)  # always for one unit

    mean = _steadied_means(rounds, totals)
    variance = (squares + _USUAL_SQUARES) / (rounds + _USUAL_ROUNDS)  # the mean² is negligible
    kelly = np.maximum.accumulate(mean / variance)  # a higher count never gets a lower bet

    ramps = np.clip(np.round(_SCALES * kelly), 1, spread)
    ramps[:, 0] = 1
    won = low_total + ramps @ (rounds * mean)
    swing = np.sqrt(low_squares + ramps**2 @ (rounds * variance))
    best = ramps[np.argmax(won / swing)]
    return tuple(int(bet) for bet in best[: best.argmax() + 1])
