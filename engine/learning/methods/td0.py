"""Tabular TD(0), for estimating v_π (section 6.1)."""

from typing import Any

from engine.game.episode import Records
from engine.learning.choices import policy_move
from engine.learning.entries import average_in
from engine.learning.method import Learner, Limit, Method, Timing
from engine.learning.returns import value_after


def choose(learner: Learner, state: int, legal: int) -> int:
    """A ← the action given by π for S."""
    return policy_move(learner, state, legal)


def next_value(learner: Learner, step: Any) -> float:
    """V(S′)"""
    return float(learner.entries[step["state"], 0]["value"])


def learn(learner: Learner, episode: Records, t: int) -> None:
    """V(S) ← V(S) + α [R + γ V(S′) − V(S)]  (equation 6.2)"""
    v, step = learner.entries, episode[t]
    target = step["reward"] + learner.gamma * value_after(learner, episode, t, next_value)
    average_in(v[step["state"], 0], target, weight=1.0, alpha=learner.alpha)


METHOD = Method("td0", choose, learn, Limit.POLICY, Timing.STEP, every_visit=True)
