"""Off-policy Monte Carlo control, for estimating π ≈ π* (section 5.7)."""

from engine.game.episode import Records
from engine.learning.choices import best_moves, epsilon_greedy, epsilon_greedy_chance, lowest_move
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method
from engine.learning.returns import pass_ratio_back, step_return


def choose(learner: Learner, state: int, legal: int) -> int:
    """The behaviour policy b is ε-greedy."""
    return epsilon_greedy(learner, state, legal)


def learn(learner: Learner, episode: Records, steps: int) -> None:
    q = learner.entries
    for t in range(steps):  # b(A|S) as it was when the move was made, and W ← 1
        step = episode[t]
        step["chance"] = epsilon_greedy_chance(learner, step["state"], step["legal"], step["move"])
        step["ratio"] = 1.0
    for t in range(steps - 1, -1, -1):
        step = episode[t]
        s, a, w = step["state"], step["move"], step["ratio"]
        g = step_return(episode, t, learner.gamma)  # G ← γG + R
        if w > 0:  # the book leaves the loop here, but a split's other hand may still count
            average_in(q[s, a], g, w, 0.0)  # C ← C + W; Q ← Q + W/C · (G − Q)
        pi = lowest_move(best_moves(q, s, step["legal"]))  # π(S) ← argmax Q(S, a)
        pass_ratio_back(episode, t, w * (a == pi) / step["chance"])  # W ← W / b(A|S), or 0


METHOD = Method(
    "off-policy",
    choose,
    learn,
    Limit.OPTIMAL,
    takes_epsilon=True,
    takes_alpha=False,
    every_visit=True,
    off_policy=True,
)
