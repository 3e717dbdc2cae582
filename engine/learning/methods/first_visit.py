"""First-visit Monte Carlo prediction, for estimating V ≈ v_π (Sutton & Barto, section 5.1)."""

from engine.game.episode import Records
from engine.learning.choices import policy_move
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method
from engine.learning.returns import is_first_visit, step_return


def choose(learner: Learner, state: int, legal: int) -> int:
    """Generate an episode following π."""
    return policy_move(learner, state, legal)


def learn(learner: Learner, episode: Records, steps: int) -> None:
    v = learner.entries
    for t in range(steps - 1, -1, -1):
        g = step_return(episode, t, learner.gamma)  # G ← γG + R
        if is_first_visit(learner, episode, t):
            s = episode[t]["state"]
            average_in(v[s, 0], g, weight=1.0, alpha=learner.alpha)  # V(S) ← average of G


METHOD = Method("first-visit", choose, learn, Limit.POLICY, every_visit=False, settles=True)
