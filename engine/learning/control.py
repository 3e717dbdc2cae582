"""Monte Carlo control: the book's three methods, and `adaptive`.

A constant ε settles on the best ε-soft policy, which is not the optimal one. `adaptive` is
ε-soft control with three additions: ε decays, three quarters of its exploring starts go to
moves that are still undecided, and later returns, which follow a better policy, weigh more.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.compiled import compiled
from engine.game.moves import MOVE_NAMES
from engine.game.rng import Stream
from engine.learning import loops
from engine.learning.beliefs import Beliefs, Verdicts, judge, tie_of
from engine.learning.learner import Learner
from engine.learning.settings import Settings
from engine.learning.starts import starts_for, starts_of


def control_update(settings: Settings) -> loops.Update:
    return loops.Update(
        gamma=settings.gamma,
        alpha=settings.alpha or 0.0,
        every_visit=settings.every_visit,
        off_policy=settings.method == "off-policy",
    )


class Control(Learner[Beliefs]):
    snapshot_type = Beliefs

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            settings, control_update(settings), Stream.CONTROL, columns=len(MOVE_NAMES)
        )
        self._starts = starts_of(settings.rules)
        # Unlike a Generator's, its draws stay the same from one version of numpy to the next.
        self._planner = np.random.RandomState(np.random.MT19937([settings.seed, Stream.STARTS]))
        self._plan = self._starts.starts[:0].copy()
        self._epsilon = settings.epsilon_at(0)
        self._weighed_at = 0
        self._judged: tuple[int, Verdicts] | None = None
        loop = loops.control_from_starts if settings.uses_starts else loops.control
        self._loop: Callable[..., None] = compiled(loop, *self._arguments(), 0)

    def _arguments(self) -> tuple[object, ...]:
        common = (self.house, self.bench, self.table, self._epsilon, self._update)
        return (*common, self._plan) if self.settings.uses_starts else common

    def _play(self, episodes: int) -> None:
        self._loop(*self._arguments(), episodes)

    def _verdicts(self) -> Verdicts:
        if self._judged is None or self._judged[0] != self.episodes:
            states = self._starts.states
            table, legal = self.table.take(states, axis=0), self._starts.legal[states]
            self._judged = self.episodes, judge(table, legal, tie_of(self.settings))
        return self._judged[1]

    def snapshot(self) -> Beliefs:
        return replace(super().snapshot(), starts=self._starts)

    def is_settled(self) -> bool:
        return self.settings.alpha is None and not self._verdicts().contested.any()

    def _begin_batch(self, episodes: int) -> None:
        if self.episodes > 2 * self._weighed_at:
            self._weighed_at = self.episodes
            self._starts = starts_for(self.settings.rules, self.snapshot().chart)
        if not self.settings.uses_starts:
            return
        emphasis = np.ones(self.table.shape)
        if self.settings.method == "adaptive":
            self._epsilon = self.settings.epsilon_at(self.episodes)
            self._update = self._update._replace(
                weight=self.settings.weight_at(self.episodes + episodes)
            )
            verdicts, everywhere = self._verdicts(), self._starts.starts["share"].sum()
            # Near ties keep some attention, so that one reached by early luck is reopened.
            for moves, share in ((verdicts.contested, 2.0), (verdicts.unbeaten, 1.0)):
                emphasis[self._starts.states] += share * everywhere * moves / max(moves.sum(), 1)
        self._plan = self._starts.plan(emphasis, episodes, self._planner)
