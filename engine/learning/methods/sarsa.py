"""Sarsa: on-policy TD control (section 6.4)."""

from typing import Any

from engine.game.episode import Records
from engine.learning.choices import epsilon_greedy
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method, Timing
from engine.learning.returns import value_after


def choose(learner: Learner, state: int, legal: int) -> int:
    """Choose A from S using a policy derived from Q."""
    return epsilon_greedy(learner, state, legal)


def next_value(learner: Learner, step: Any) -> float:
    """Q(S′, A′), for the move that was really made next."""
    return float(learner.entries[step["state"], step["move"]]["value"])


def learn(learner: Learner, episode: Records, t: int) -> None:
    """Q(S, A) ← Q(S, A) + α [R + γ Q(S′, A′) − Q(S, A)]  (equation 6.7)"""
    q, step = learner.entries, episode[t]
    target = step["reward"] + learner.gamma * value_after(learner, episode, t, next_value)
    average_in(q[step["state"], step["move"]], target, weight=1.0, alpha=learner.alpha)


METHOD = Method(
    "sarsa",
    choose,
    learn,
    Limit.EPSILON_SOFT,
    Timing.NEXT_MOVE,
    takes_epsilon=True,
    every_visit=True,
)
