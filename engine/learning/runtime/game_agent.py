"""Agents in the built-in game. They play in batches that depend only on the count of episodes."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

from engine.charts.chart import Chart
from engine.game.house import house_of
from engine.game.moves import INSURANCE_ANSWERS, MOVE_NAMES
from engine.game.rng import Stream, new_rng
from engine.game.states import STATE_COUNT
from engine.learning.agent import Progress
from engine.learning.entries import frozen, new_entries
from engine.learning.estimates import Estimates, Outcomes, StateValues
from engine.learning.method import Method, Moves
from engine.learning.runtime import loops
from engine.learning.runtime.compiled import compiled_for
from engine.learning.runtime.dealing import new_workspace, outcomes_of
from engine.learning.runtime.learners import new_learner
from engine.learning.runtime.recall import recall_workspace, with_rates, workspace_arrays
from engine.learning.saving import Saved, arrays_of, require
from engine.learning.settings import Settings

Snapshot = TypeVar("Snapshot", bound=Estimates)

_CHUNK = 1_000_000  # compiled code cannot be interrupted, so no call plays more
_MIN_BATCH, _BATCH_SHARE = 1000, 20  # a batch is a twentieth of the episodes so far


class GameAgent(ABC, Generic[Snapshot]):
    def __init__(self, settings: Settings, method: Method, policy: Moves | None = None) -> None:
        self.settings, self.method, self._schedule = settings, method, settings.schedule(method)
        # Off the top, as the solver deals: a cut card would shift what the estimates tend to.
        self.house = house_of(settings.rules)._replace(cut_card=0)
        stream = Stream.PREDICTION if method.predicts else Stream.CONTROL
        self.workspace = new_workspace(self.house, new_rng(settings.seed, stream))
        entries = new_entries(STATE_COUNT, 1 if method.predicts else len(MOVE_NAMES))
        learner = new_learner(method, settings, entries, self.workspace.shoe.rng, policy)
        # Only a split can bring a state back, so otherwise every visit is a first visit.
        self.learner = learner._replace(
            every_visit=learner.every_visit or not settings.rules.splits
        )
        self.episodes, self.seconds, self.batch_end = 0, 0.0, 0

    @abstractmethod
    def _deals(self) -> tuple[Callable[..., None], object]:
        """The loop to run, and what tells it how to deal."""

    @abstractmethod
    def _estimates(self, fields: dict[str, Any]) -> Snapshot: ...

    def _begin_batch(self) -> int:
        """Returns its episodes. What depends on the estimates changes here, and nowhere else."""
        return max(_MIN_BATCH, self.episodes // _BATCH_SHARE)

    def _arguments(self, episodes: int) -> tuple[object, ...]:
        return self.house, self.workspace, self.learner, self._deals()[1], episodes

    @cached_property
    def _loop(self) -> Callable[..., None]:
        return compiled_for(self.method, self._deals()[0], *self._arguments(0))

    def compile(self) -> None:
        """The first episode would do it otherwise."""
        _ = self._loop

    def _play(self, goal: int) -> Iterator[int]:
        """On to that episode, or the batch's end, saying now and then how many have been played."""
        while self.episodes < (end := min(goal, self.batch_end)):
            change = self._schedule.next_change(self.episodes)
            reached = min(end, self.episodes + _CHUNK, change or end)
            self._loop(self._arguments(reached - self.episodes))
            if reached == change:
                self.learner = self.learner._replace(epsilon=self._schedule.at(reached))
            yield reached

    def advance(
        self, episodes: int, *, until_settled: bool = False, progress: Progress | None = None
    ) -> bool:
        self.compile()
        goal, settled, began = self.episodes + episodes, False, time.perf_counter()
        if until_settled and 0 < self.episodes == self.batch_end:
            settled = self._now.settled
        while self.episodes < goal and not settled:
            if self.episodes == self.batch_end:
                self.batch_end += self._begin_batch()
            for reached in self._play(goal):
                self.episodes = reached
                self.__dict__.pop("_now", None)
                if progress:
                    progress(self.episodes)
            settled = until_settled and self.episodes == self.batch_end and self._now.settled
        self.seconds += time.perf_counter() - began
        return settled

    @property
    def outcomes(self) -> Outcomes:
        return outcomes_of(self.workspace)

    def _view(self, entries: Any) -> Snapshot:
        return self._estimates(
            {
                "settings": self.settings,
                "entries": entries,
                "episodes": self.episodes,
                "seconds": self.seconds,
                "outcomes": self.outcomes,
                "epsilon": self.learner.epsilon,
                "weight": self.learner.weight,
            }
        )

    @cached_property
    def _now(self) -> Snapshot:
        """A snapshot that shares the entries, and so lasts only until the next episode."""
        return self._view(self.learner.entries)

    def snapshot(self) -> Snapshot:
        return self._view(frozen(self.learner.entries))

    def saved(self) -> Saved:
        facts = {
            "kind": "prediction" if self.method.predicts else "control",
            "settings": self.settings.facts(),
            "episodes": self.episodes,
            "seconds": self.seconds,
            "batch_end": self.batch_end,
            "epsilon": self.learner.epsilon,
            "weight": self.learner.weight,
        }
        return Saved(facts, {}).plus(
            {}, arrays_of(self.learner.entries) | workspace_arrays(self.workspace)
        )

    def recall(self, saved: Saved) -> None:
        recall_workspace(self.house, self.workspace, saved)
        saved.fill(self.learner.entries)
        self.episodes, self.batch_end = saved.count("episodes"), saved.count("batch_end")
        require(self.episodes <= self.batch_end)
        self.learner = with_rates(self.learner, saved.facts)
        self.seconds = saved.seconds


class Prediction(GameAgent[StateValues]):
    """V of a fixed chart, from ordinary deals."""

    def __init__(self, settings: Settings, chart: Chart) -> None:
        super().__init__(settings, settings.prediction_method, chart.moves)
        self.chart = chart
        if chart.mix is not None:
            self.learner = self.learner._replace(mix=chart.mix)

    def _deals(self) -> tuple[Callable[..., None], object]:
        return loops.from_deals, INSURANCE_ANSWERS  # a chart never takes it

    def _estimates(self, fields: dict[str, Any]) -> StateValues:
        return StateValues(**fields)

    def saved(self) -> Saved:
        return super().saved().plus({}, {"chart": self.chart.codes, "mix": self.learner.mix})
