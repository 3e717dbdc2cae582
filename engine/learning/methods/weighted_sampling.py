"""Off-policy Monte Carlo prediction by weighted importance sampling (sections 5.5 and 5.6).

V(s) is the average of G with weights ρ (equation 5.6): biased at first, but far steadier.
"""

from engine.game.episode import Records
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method
from engine.learning.methods.ordinary_sampling import choose, ratio_from
from engine.learning.returns import is_first_visit, step_return


def learn(learner: Learner, episode: Records, steps: int) -> None:
    v = learner.entries
    for t in range(steps):
        episode[t]["ratio"] = 1.0
    for t in range(steps - 1, -1, -1):
        g = step_return(episode, t, learner.gamma)  # G ← γG + R
        w = ratio_from(learner, episode, t)
        if w > 0 and is_first_visit(learner, episode, t):
            average_in(v[episode[t]["state"], 0], g, w, 0.0)  # C ← C + W; V ← V + W/C · (G − V)


METHOD = Method(
    "off-policy", choose, learn, Limit.POLICY, takes_alpha=False, every_visit=False, off_policy=True
)
