"""Monte Carlo ES, with exploring starts, for estimating π ≈ π* (section 5.3).

The runtime chooses S₀ and A₀ at random, so that all pairs have the same chance.
"""

from engine.game.episode import Records
from engine.learning.choices import greedy_move
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method
from engine.learning.returns import is_fair_sample, is_first_visit, step_return


def choose(learner: Learner, state: int, legal: int) -> int:
    """π(S) ← argmax Q(S, a)"""
    return greedy_move(learner, state, legal)


def learn(learner: Learner, episode: Records, steps: int) -> None:
    q = learner.entries
    for t in range(steps - 1, -1, -1):
        g = step_return(episode, t, learner.gamma)  # G ← γG + R
        if is_fair_sample(learner, episode, t) and is_first_visit(learner, episode, t):
            s, a = episode[t]["state"], episode[t]["move"]
            average_in(q[s, a], g, learner.weight, learner.alpha)  # Q(S, A) ← average of G


METHOD = Method("exploring-starts", choose, learn, Limit.OPTIMAL, exploring_starts=True)
