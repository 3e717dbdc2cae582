"""What prediction and control share: episodes played in batches that depend only on the count.

So one seed gives the same table however a run is paced, paused or cut into calls.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from engine.game.episode import Records
from engine.game.hands import STATE_COUNT
from engine.game.house import house_of
from engine.game.rng import Stream, new_rng
from engine.learning.entries import new_entries
from engine.learning.estimates import Estimates
from engine.learning.runtime.loops import DRAWS, LOSSES, WINS, Update, new_workspace
from engine.learning.settings import Settings

Snapshot = TypeVar("Snapshot", bound=Estimates)
Progress = Callable[[int], None]

CHUNK = 1_000_000  # compiled code cannot be interrupted, so no call plays more
_MIN_BATCH = 1000


class Learner(ABC, Generic[Snapshot]):
    snapshot_type: type[Snapshot]

    def __init__(self, settings: Settings, update: Update, stream: Stream, columns: int) -> None:
        # Only a split can bring a state back, so otherwise every visit is a first visit.
        self._update = update._replace(every_visit=update.every_visit or not settings.rules.splits)
        self.settings = settings
        # Off the top, as the solver deals: a cut card would shift what the estimates tend to.
        self.house = house_of(settings.rules)._replace(cut_card=0)
        self.workspace = new_workspace(self.house, new_rng(settings.seed, stream))
        self.table: Records = new_entries(STATE_COUNT, columns)
        self.episodes = 0
        self.seconds = 0.0
        self._batch_end = 0

    @abstractmethod
    def _play(self, episodes: int) -> None: ...

    @abstractmethod
    def is_settled(self) -> bool: ...

    def _begin_batch(self, episodes: int) -> None:
        """Schedules change here and nowhere else."""

    def advance(
        self, episodes: int, *, until_settled: bool = False, progress: Progress | None = None
    ) -> bool:
        """Play that many more episodes. Returns whether it stopped early because it settled."""
        began, goal, settled = time.perf_counter(), self.episodes + episodes, False
        while self.episodes < goal and not settled:
            if self.episodes == self._batch_end:
                self._batch_end += max(_MIN_BATCH, self.episodes // 20)
                self._begin_batch(self._batch_end - self.episodes)
            count = min(goal, self._batch_end, self.episodes + CHUNK) - self.episodes
            self._play(count)
            self.episodes += count
            settled = until_settled and self.episodes == self._batch_end and self.is_settled()
            if progress:
                progress(self.episodes)
        self.seconds += time.perf_counter() - began
        return settled

    def snapshot(self) -> Snapshot:
        table, tally = self.table.copy(), self.workspace.tally
        table.flags.writeable = False
        outcomes = (int(tally[LOSSES]), int(tally[DRAWS]), int(tally[WINS]))
        return self.snapshot_type(self.settings, table, self.episodes, self.seconds, outcomes)
