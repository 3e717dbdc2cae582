"""Monte Carlo control: the book's three methods, and `adaptive`.

A constant ε settles on the best ε-soft policy, which is not the optimal one. `adaptive` is
ε-soft control with three additions: ε decays, three quarters of its exploring starts go to
moves that are still undecided, and later returns, which follow a better policy, weigh more.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.chart import MOVE_OF
from engine.game.hands import CELL_COUNT, INSURANCE_STATE
from engine.game.moves import MOVE_NAMES, NO_MOVE
from engine.game.rng import Stream
from engine.learning.estimates import Beliefs
from engine.learning.runtime import loops
from engine.learning.runtime.compiled import compiled
from engine.learning.runtime.game_agent import Learner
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
        self._latest: Beliefs | None = None
        self._charted = np.full(len(self.table), NO_MOVE, np.int8)
        loop = loops.control_from_starts if settings.uses_starts else loops.control
        self._loop: Callable[..., None] = compiled(loop, *self._arguments(), 0)

    def _arguments(self) -> tuple[object, ...]:
        common = (
            self.house,
            self.workspace,
            self.table,
            self._charted,
            self._epsilon,
            self._update,
        )
        return (*common, self._plan) if self.settings.uses_starts else common

    def _play(self, episodes: int) -> None:
        self._loop(*self._arguments(), episodes)

    def _beliefs(self) -> Beliefs:
        """For use at once: unlike a snapshot, it shares the table."""
        if self._latest is None or self._latest.episodes != self.episodes:
            table = self.table
            self._latest = Beliefs(self.settings, table, self.episodes, 0, (0, 0, 0), self._starts)
        return self._latest

    def snapshot(self) -> Beliefs:
        return replace(super().snapshot(), own_starts=self._starts)

    def is_settled(self) -> bool:
        return self._beliefs().settled

    def _begin_batch(self, episodes: int) -> None:
        settings = self.settings
        if self.episodes > 2 * self._weighed_at and (settings.uses_starts or settings.rules.casino):
            self._weighed_at = self.episodes
            self._starts = starts_for(settings.rules, self._beliefs().chart)
        if not settings.uses_starts:
            return
        emphasis = np.ones(self.table.shape)
        if settings.method == "adaptive":
            self._epsilon = settings.epsilon_at(self.episodes)
            self._update = self._update._replace(
                weight=settings.weight_at(self.episodes + episodes)
            )
            beliefs, everywhere = self._beliefs(), self._starts.starts["share"].sum()
            states = self._starts.states[self._starts.states != INSURANCE_STATE]
            cells = states % CELL_COUNT
            charted = MOVE_OF[beliefs.chart.codes[cells], self._starts.legal[states]]
            self._charted[states] = np.where(beliefs.certainty[cells], charted.astype(int), NO_MOVE)
            # Near ties keep some attention, so that one reached by early luck is reopened.
            for near_ties, share in ((False, 2.0), (True, 1.0)):
                doubts = beliefs.doubts(near_ties=near_ties)
                emphasis += share * everywhere * doubts / max(doubts.sum(), 1)
        self._plan = self._starts.plan(emphasis, episodes, self._planner)
