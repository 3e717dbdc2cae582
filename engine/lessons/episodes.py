"""Returns, and a walk on a grid world to find them in."""

import random
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.game.episode import Records, new_episode, record_step
from engine.game.holdings import Floats
from engine.game.rng import Stream, new_rng
from engine.learning.entries import new_entries, values
from engine.learning.method import Learner
from engine.learning.methods import first_visit
from engine.learning.returns import step_return
from engine.learning.runtime.loops import learn_episode

SIDE, GOAL = 4, 15
STEP_REWARD, GOAL_REWARD = -1.0, 10.0


def replayable(steps: Records, first: int = 0) -> Records:
    """A copy of steps[first:] that is ready to be walked backward."""
    episode = new_episode(len(steps) - first)
    episode[:-1] = steps[first:]
    episode["future"], episode["parent"] = 0, np.maximum(episode["parent"] - first, -1)
    return episode


def returns_of(steps: Records, gamma: float) -> list[float]:
    episode = replayable(steps)
    return [step_return(episode, t, gamma) for t in reversed(range(len(steps)))][::-1]


def _wander(luck: random.Random) -> list[int]:
    cells = [0]
    while cells[-1] != GOAL and len(cells) < 20:
        y, x = divmod(cells[-1], SIDE)
        down, across = luck.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if 0 <= y + down < SIDE and 0 <= x + across < SIDE:
            cells.append(cells[-1] + SIDE * down + across)
    return cells


@dataclass(frozen=True, eq=False)
class Walk:
    steps: Records

    @classmethod
    def at_random(cls, seed: int) -> Self:
        """The first random walk that reaches the goal soon, and visits a cell twice on the way."""
        luck, cells = random.Random(seed), [0]
        while not (cells[-1] == GOAL and len(cells) <= 13 and len(set(cells)) < len(cells) - 1):
            cells = _wander(luck)
        episode = new_episode(len(cells) - 1)
        for t, cell in enumerate(cells[:-1]):
            record_step(episode, t, cell, 1, 0, t - 1)
            episode[t]["reward"] = GOAL_REWARD if cells[t + 1] == GOAL else STEP_REWARD
        return cls(episode[:-1])

    def values(self, gamma: float, reached: int, every_visit: bool) -> Floats:
        """V by cell, once the backward pass has come as far as step `reached`."""
        # A first-visit pass skips a cell until it comes to the cell's earliest step.
        episode, table = replayable(self.steps, reached * every_visit), new_entries(SIDE * SIDE)
        no_policy, luck = np.zeros((1, 1), np.int8), new_rng(0, Stream.LESSON)
        learner = Learner(table, no_policy, luck, gamma, every_visit=every_visit)
        learn_episode(first_visit.learn, learner, episode, len(episode) - 1)
        still_to_come = np.isin(np.arange(SIDE * SIDE), self.steps["state"][:reached])
        return np.where(still_to_come & (not every_visit), np.nan, values(table)[:, 0])
