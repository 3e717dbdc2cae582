"""From settings to what a method's functions are given."""

import numpy as np

from engine.game.episode import Records
from engine.game.moves import NO_MOVE
from engine.game.rng import Rng
from engine.learning.method import Learner, Method, Moves
from engine.learning.settings import Settings


def new_learner(
    method: Method, settings: Settings, entries: Records, rng: Rng, policy: Moves | None = None
) -> Learner:
    schedule = settings.schedule(method)
    return Learner(
        entries=entries,
        policy=np.full((1, len(entries)), NO_MOVE, np.int8) if policy is None else policy,
        rng=rng,
        gamma=settings.gamma,
        alpha=settings.alpha or 0.0,
        epsilon=schedule.first,
        epsilon_by_visits=schedule.by_visits,
        timing=int(method.timing),
        every_visit=settings.visits_every(method),
        infinite_deck=not settings.rules.shoe_size,
    )
