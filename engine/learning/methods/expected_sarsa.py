"""Expected Sarsa: Sarsa without the luck of its next move (section 6.6)."""

from typing import Any

from engine.game.episode import Records
from engine.learning.choices import best_value, epsilon_greedy, epsilon_in, mean_value
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method, Timing
from engine.learning.returns import value_after


def choose(learner: Learner, state: int, legal: int) -> int:
    """Choose A from S using a policy derived from Q."""
    return epsilon_greedy(learner, state, legal)


def next_value(learner: Learner, step: Any) -> float:
    """Σ π(a|S′) Q(S′, a), for the ε-greedy π."""
    q, s, legal = learner.entries, step["state"], step["legal"]
    epsilon = epsilon_in(learner, s)
    return epsilon * mean_value(q, s, legal) + (1 - epsilon) * best_value(q, s, legal)


def learn(learner: Learner, episode: Records, t: int) -> None:
    """Q(S, A) ← Q(S, A) + α [R + γ Σ π(a|S′) Q(S′, a) − Q(S, A)]  (equation 6.9)"""
    q, step = learner.entries, episode[t]
    target = step["reward"] + learner.gamma * value_after(learner, episode, t, next_value)
    average_in(q[step["state"], step["move"]], target, weight=1.0, alpha=learner.alpha)


METHOD = Method(
    "expected-sarsa",
    choose,
    learn,
    Limit.EPSILON_SOFT,
    Timing.STEP,
    takes_epsilon=True,
    every_visit=True,
)
