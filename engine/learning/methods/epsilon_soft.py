"""On-policy first-visit Monte Carlo control, for ε-soft policies (section 5.4).

It tends to the best policy for a player who will go on exploring, which is not the optimal one.
"""

from engine.game.episode import Records
from engine.learning.choices import epsilon_greedy
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method
from engine.learning.returns import is_first_visit, step_return


def choose(learner: Learner, state: int, legal: int) -> int:
    """π(a|s) is 1 − ε + ε/|A| for A* = argmax Q(s, a), and ε/|A| for each other move.

    Reading Q afresh at every move is the book's improvement of π after every episode.
    """
    return epsilon_greedy(learner, state, legal)


def learn(learner: Learner, episode: Records, steps: int) -> None:
    q = learner.entries
    for t in range(steps - 1, -1, -1):
        g = step_return(episode, t, learner.gamma)  # G ← γG + R
        if is_first_visit(learner, episode, t):
            s, a = episode[t]["state"], episode[t]["move"]
            average_in(q[s, a], g, weight=1.0, alpha=learner.alpha)  # Q(S, A) ← average of G


METHOD = Method("epsilon-soft", choose, learn, Limit.EPSILON_SOFT, takes_epsilon=True)
