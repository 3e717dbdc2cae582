"""Q-learning: off-policy TD control, for estimating π ≈ π* (section 6.5)."""

from typing import Any

from engine.game.episode import Records
from engine.learning.choices import best_value, epsilon_greedy
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method, Timing
from engine.learning.returns import value_after


def choose(learner: Learner, state: int, legal: int) -> int:
    """Choose A from S using a policy derived from Q."""
    return epsilon_greedy(learner, state, legal)


def next_value(learner: Learner, step: Any) -> float:
    """max Q(S′, a), whatever move is made next."""
    return best_value(learner.entries, step["state"], step["legal"])


def learn(learner: Learner, episode: Records, t: int) -> None:
    """Q(S, A) ← Q(S, A) + α [R + γ max Q(S′, a) − Q(S, A)]  (equation 6.8)"""
    q, step = learner.entries, episode[t]
    target = step["reward"] + learner.gamma * value_after(learner, episode, t, next_value)
    average_in(q[step["state"], step["move"]], target, weight=1.0, alpha=learner.alpha)


METHOD = Method(
    "q-learning",
    choose,
    learn,
    Limit.OPTIMAL,
    Timing.STEP,
    off_policy=True,
    takes_epsilon=True,
    every_visit=True,
)
