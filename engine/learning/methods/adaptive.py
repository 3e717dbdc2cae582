"""ε-soft control that reaches the optimum, and knows when it has. It is not in the book.

A start's first moves are played on the same cards, so that luck cancels between them. Between
batches ε decays, the starts move to where the agent is still in doubt, and returns come to weigh
more, because they follow a better policy.
"""

import math

import numpy as np

from engine.game.episode import Records
from engine.game.holdings import Floats
from engine.game.moves import NO_MOVE
from engine.game.rng import happens
from engine.learning.choices import random_move
from engine.learning.entries import average_in, note_shared_luck
from engine.learning.method import Batch, Knowledge, Learner, Limit, Method, Timing

_STEADY_EPISODES = 20_000  # ε falls as 1/n after these
_MIN_BATCH, _FIRST_EPISODES, _EARLY_EPISODES = 1000, 500_000, 2_000_000


def choose(learner: Learner, state: int, legal: int) -> int:
    """ε-greedy on its own chart, and at random in a cell that the chart lacks."""
    charted = int(learner.policy[0, state])
    if charted == NO_MOVE or (learner.epsilon > 0 and happens(learner.rng, learner.epsilon)):
        return random_move(learner.rng, legal)
    return charted


def learn(learner: Learner, returns: Records, t: int) -> None:
    s, a, g = returns[t]["state"], returns[t]["move"], returns[t]["g"]
    average_in(learner.entries[s, a], g, learner.weight, learner.alpha)  # Q(S₀, A₀) ← average of G
    for earlier in range(t - int(returns[t]["earlier"]), t):
        note_shared_luck(learner, returns[t], returns[earlier])


def _batch_size(known: Knowledge, contested: Floats) -> int:
    """Steering takes a millisecond or two, and a batch plays on after its doubts are gone."""
    so_far = known.episodes
    if so_far < _FIRST_EPISODES:
        return max(so_far // 2, _MIN_BATCH)
    if so_far < _EARLY_EPISODES:
        return so_far // 4
    needed = int((known.visits * contested).sum() / 2) or so_far
    return min(max(needed, so_far // 64), so_far // 8)


def _need(known: Knowledge, doubts: Floats) -> Floats:
    """A doubt that many returns have not ended takes more to end than one that few have."""
    return np.asarray(np.sqrt(doubts * (known.visits + 1)))


def steer(known: Knowledge, epsilon: float) -> Batch:
    contested = known.doubts(near_ties=False)
    episodes = _batch_size(known, contested)
    return Batch(
        episodes=episodes,
        epsilon=epsilon * min(1.0, _STEADY_EPISODES / max(known.episodes, 1)),
        weight=math.sqrt(known.episodes + episodes),
        policy=known.charted_moves(),
        starts=(
            (1 / 8, known.every_move()),
            (5 / 8, _need(known, contested)),
            # A tie called by early luck is reopened, the sooner the more often it comes up.
            (2 / 8, _need(known, known.doubts(near_ties=True)) * known.frequency[:, None]),
        ),
    )


METHOD = Method(
    "adaptive",
    choose,
    learn,
    Limit.BEST_CHART,
    Timing.FIRST_MOVE,
    takes_epsilon=True,
    every_visit=False,
    exploring_starts=True,
    settles=True,
    steer=steer,
)
