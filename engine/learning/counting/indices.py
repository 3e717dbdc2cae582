"""When to leave the chart: Monte Carlo with exploring starts and Q(s, a) = w₀ + w₁ · true count.

A start's cards are taken from a fresh shoe. At each stop on a walk down that shoe, every move in
contest at that count is played on the same cards, followed by the indices learned so far. What is
fitted is each move's return less that of the chart's move, which leaves out the luck they share.
An index is where two moves' lines cross. Q is not quite a line, so a move comes to be played only
near the count where it is most in doubt.
"""

import math

import numpy as np

from engine.charts.systems import TAG_PARTS, true_count
from engine.game.episode import Records
from engine.game.holdings import Floats, Ints
from engine.game.house import House
from engine.game.moves import MOVE_NAMES
from engine.learning.counting.least_squares import Fit
from engine.learning.runtime.counted import CounterArrays, count_shoe
from engine.learning.runtime.dealing import Workspace, arrange_start
from engine.learning.runtime.walking import play_at, step_down

MOVES = len(MOVE_NAMES)
SAMPLE_SIZE = 3
_CARDS_PASSED = 8  # at a stop where nothing is played
SETTLED_DOUBT = 1e-7  # units a round

_Z = np.linspace(0, 8, 161)
# E[max(X − z, 0)] for a standard normal X: what a rival z standard errors behind might yet gain.
_MIGHT_GAIN = [
    math.exp(-z * z / 2) / math.sqrt(2 * math.pi) - z * math.erfc(z / math.sqrt(2)) / 2 for z in _Z
]


def play(
    house: House,
    workspace: Workspace,
    counter: CounterArrays,
    plan: Records,
    contests: Floats,
    sums: Floats,
) -> int:
    """Add to sums[state, move], at counts between the two of contests[state, move].

    A start's own move is the chart's. Returns the episodes played.
    """
    shoe, episodes = workspace.shoe, 0
    for start in plan:
        s = start["state"]
        for _ in range(start["repeats"]):
            seen = own = arrange_start(house, shoe, start)
            count_shoe(house, counter)
            while seen < house.cut_card + own:
                x = true_count(counter.running[seen], (house.shoe_size - seen) * TAG_PARTS)
                stop, charted, end = (start, seen, own), math.nan, seen + _CARDS_PASSED
                for a in range(MOVES):
                    if not contests[s, a, 0] < x < contests[s, a, 1]:
                        continue
                    if math.isnan(charted):
                        charted, end = play_at(house, workspace, counter, stop, start["move"])
                        episodes += 1
                    g, used = play_at(house, workspace, counter, stop, a)
                    _add_sample(sums[s, a], (1.0, x, g - charted))
                    end, episodes = max(end, used), episodes + 1
                seen = step_down(house, shoe, seen, own, end)
    return episodes


def _add_sample(sums: Floats, z: tuple[float, float, float]) -> None:
    for i in range(SAMPLE_SIZE):
        for j in range(SAMPLE_SIZE):
            sums[i, j] += z[i] * z[j]


def values_at(lines: Fit, counts: Floats) -> Floats:
    """[state, move, count]"""
    return np.asarray(lines.w[..., :1] + lines.w[..., 1:] * counts)


def doubts(lines: Fit, legal: Ints, counts: Floats, stakes: Floats) -> Floats:
    """[state, move, count]: what a visit could gain if that move's line were known exactly.

    It is next to nothing once the move is beaten at every likely count, or its index is sharp.
    """
    allowed = (legal[:, None] >> np.arange(MOVES) & 1 == 1)[..., None]
    q = np.where(allowed, values_at(lines, counts), -1e9)
    x = np.stack([np.ones_like(counts), counts])
    variance = ((lines.covariance @ x) * x).sum(axis=-2)
    second, first = np.split(np.argsort(q, axis=1)[:, -2:], 2, axis=1)
    rival = np.where(np.arange(MOVES)[:, None] == first, second, first)
    error = np.sqrt(np.maximum(variance + np.take_along_axis(variance, rival, axis=1), 1e-18))
    behind = abs(q - np.take_along_axis(q, rival, axis=1)) / error
    return np.asarray(error * np.interp(behind, _Z, _MIGHT_GAIN, right=0) * stakes)
