"""Off-policy Monte Carlo prediction by ordinary importance sampling (section 5.5).

V(s) is the plain average of ρG (equation 5.5): unbiased, but with a wide spread.
"""

from engine.game.episode import Records
from engine.learning.choices import count_moves, policy_chance, random_move
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method
from engine.learning.returns import is_first_visit, pass_ratio_back, step_return


def choose(learner: Learner, state: int, legal: int) -> int:
    """The behaviour policy b plays at random."""
    return random_move(learner.rng, legal)


def ratio_from(learner: Learner, episode: Records, t: int) -> float:
    """ρ = Π π(A|S) / b(A|S) from step t on (equation 5.3). Call it going backward."""
    step = episode[t]
    pi, b = policy_chance(learner, step), 1 / count_moves(step["legal"])
    rho: float = step["ratio"] * pi / b
    pass_ratio_back(episode, t, rho)
    return rho


def learn(learner: Learner, episode: Records, steps: int) -> None:
    v = learner.entries
    for t in range(steps):
        episode[t]["ratio"] = 1.0
    for t in range(steps - 1, -1, -1):
        g = step_return(episode, t, learner.gamma)  # G ← γG + R
        rho = ratio_from(learner, episode, t)
        if is_first_visit(learner, episode, t):
            average_in(v[episode[t]["state"], 0], rho * g, weight=1.0, alpha=learner.alpha)


METHOD = Method(
    "off-policy-ordinary", choose, learn, Limit.POLICY, every_visit=False, off_policy=True
)
