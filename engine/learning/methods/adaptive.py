"""ε-soft control that reaches the optimum, and knows when it has. It is not in the book.

Between batches ε decays, the exploring starts move to where the agent is still in doubt, and
returns come to weigh more, because they follow a better policy.
"""

import math

import numpy as np

from engine.game.moves import NO_MOVE
from engine.game.rng import happens
from engine.learning.choices import epsilon_greedy, random_move
from engine.learning.method import Batch, Knowledge, Learner, Limit, Method
from engine.learning.methods.exploring_starts import learn

_STEADY_EPISODES = 20_000  # ε falls as 1/n after these


def choose(learner: Learner, state: int, legal: int) -> int:
    """ε-greedy on its own chart, and on Q in a cell that the chart lacks."""
    if learner.policy[0, state] == NO_MOVE:
        return epsilon_greedy(learner, state, legal)
    if learner.epsilon > 0 and happens(learner.rng, learner.epsilon):
        return random_move(learner.rng, legal)
    return int(learner.policy[0, state])


def steer(known: Knowledge, epsilon: float, episodes: int) -> Batch:
    # A quarter of the starts go anywhere and half to contested moves. The rest take in the near
    # ties too, so that one reached by early luck is reopened.
    shares = [
        (1, known.every_move()),
        (2, known.doubts(near_ties=False)),
        (1, known.doubts(near_ties=True)),
    ]
    return Batch(
        epsilon=epsilon * min(1.0, _STEADY_EPISODES / max(known.episodes, 1)),
        weight=math.sqrt(known.episodes + episodes),
        policy=known.charted_moves(),
        starts=np.asarray(sum(share * moves / max(moves.sum(), 1) for share, moves in shares)),
    )


METHOD = Method(
    "adaptive",
    choose,
    learn,
    Limit.BEST_CHART,
    takes_epsilon=True,
    exploring_starts=True,
    settles=True,
    steer=steer,
)
