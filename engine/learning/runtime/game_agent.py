"""Agents in the built-in game. They play in batches that depend only on the count of episodes."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from engine.charts.chart import Chart
from engine.game.house import house_of
from engine.game.moves import INSURANCE_ANSWERS, MOVE_NAMES, NO_MOVE
from engine.game.rng import Stream, new_rng
from engine.game.states import STATE_COUNT
from engine.learning.agent import Progress
from engine.learning.entries import frozen, new_entries
from engine.learning.estimates import ActionValues, Estimates, Outcomes, StateValues
from engine.learning.method import Method, Moves
from engine.learning.runtime import loops
from engine.learning.runtime.dealing import new_workspace, outcomes_of
from engine.learning.runtime.learners import new_learner
from engine.learning.runtime.recall import chart_in, recall_workspace, workspace_arrays
from engine.learning.saving import Saved, arrays_of, require
from engine.learning.settings import Settings
from engine.learning.starts import is_playable, starts_for, starts_of
from engine.learning.watching import WatchedEpisode, watched_steps

Snapshot = TypeVar("Snapshot", bound=Estimates)

_CHUNK = 1_000_000  # compiled code cannot be interrupted, so no call plays more
_PLANNER_WORDS = 624  # in the state of a Mersenne Twister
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

    def _begin_batch(self, episodes: int) -> None:
        """What depends on the estimates so far changes here, and nowhere else."""

    def _arguments(self, episodes: int) -> tuple[object, ...]:
        return self.house, self.workspace, self.learner, self._deals()[1], episodes

    @cached_property
    def _loop(self) -> Callable[..., None]:
        from engine.learning.runtime.compiled import compiled_for  # loads numba

        return compiled_for(self.method, self._deals()[0], *self._arguments(0))

    def compile(self) -> None:
        """The first episode would do it otherwise."""
        _ = self._loop

    def advance(
        self, episodes: int, *, until_settled: bool = False, progress: Progress | None = None
    ) -> bool:
        loop, goal, settled = self._loop, self.episodes + episodes, False
        began = time.perf_counter()
        if until_settled and 0 < self.episodes == self.batch_end:
            settled = self._now.settled
        while self.episodes < goal and not settled:
            if self.episodes == self.batch_end:
                self.batch_end += max(_MIN_BATCH, self.episodes // _BATCH_SHARE)
                self._begin_batch(self.batch_end - self.episodes)
            change = self._schedule.next_change(self.episodes)
            count = (
                min(goal, self.batch_end, self.episodes + _CHUNK, change or goal) - self.episodes
            )
            loop(self._arguments(count))
            self.episodes += count
            if self.episodes == change:
                self.learner = self.learner._replace(epsilon=self._schedule.at(self.episodes))
            self.__dict__.pop("_now", None)
            settled = until_settled and self.episodes == self.batch_end and self._now.settled
            if progress:
                progress(self.episodes)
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
        epsilon, weight = float(saved.facts["epsilon"]), float(saved.facts["weight"])
        require(self.episodes <= self.batch_end and 0 <= epsilon <= 1 <= weight < math.inf)
        self.learner = self.learner._replace(epsilon=epsilon, weight=weight)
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


class Control(GameAgent[ActionValues]):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, settings.control_method)
        self.starts, self.weighed_at = starts_of(settings.rules), 0
        # Unlike a Generator's, its draws stay the same from one version of numpy to the next.
        self.planner = np.random.RandomState(np.random.MT19937([settings.seed, Stream.STARTS]))
        self.plan = self.starts.starts[:0].copy()

    def _deals(self) -> tuple[Callable[..., None], object]:
        if self.method.exploring_starts:
            return loops.from_starts, self.plan
        return loops.from_deals, 0

    def _estimates(self, fields: dict[str, Any]) -> ActionValues:
        return ActionValues(**fields, own_starts=self.starts)

    def _begin_batch(self, episodes: int) -> None:
        method, rules = self.method, self.settings.rules
        emphasis = self.starts.allowed
        if method.steer:
            batch = method.steer(self._now, self._schedule.first, episodes)
            self.learner.policy[0], emphasis = batch.policy, batch.starts
            self.learner = self.learner._replace(epsilon=batch.epsilon, weight=batch.weight)
        # Which hands use a cell depends on the chart, so they are weighed again as it improves.
        if self.episodes > 2 * self.weighed_at and (method.exploring_starts or rules.casino):
            self.starts, self.weighed_at = starts_for(rules, self._now.chart), self.episodes
        if method.exploring_starts:
            self.plan = self.starts.plan(emphasis, episodes, self.planner)

    def watch(self, play_one: Callable[[], object]) -> WatchedEpisode:
        """The one episode that `play_one` has this agent play."""
        before, watch = self.learner.entries.copy(), self.workspace.watch[0]
        watch["on"] = True
        try:
            play_one()
        finally:
            watch["on"] = False
        cards, start = watch["cards"].tolist(), int(watch["start"])
        hands, steps = (
            self.workspace.hands[: watch["hands"]],
            self.workspace.episode[: watch["steps"]],
        )
        return WatchedEpisode(
            number=self.episodes,
            hands=tuple((cards[h["first"]], *cards[h["second"] : h["end"]]) for h in hands),
            dealer=(cards[start + 1], cards[start], *cards[hands[-1]["end"] : watch["end"]]),
            result=float(watch["result"]),
            steps=watched_steps(self.learner, before, steps, self.method.exploring_starts),
        )

    def saved(self) -> Saved:
        _, key, position, *_ = self.planner.get_state()
        arrays = {
            "chart": self.starts.chart.codes,
            "policy": self.learner.policy,
            "plan": self.plan[self.plan["played"] < self.plan["repeats"]],
            "planner": np.append(key, np.uint32(position)),
        }
        return super().saved().plus({"weighed_at": self.weighed_at}, arrays)

    def recall(self, saved: Saved) -> None:
        super().recall(saved)
        rules, plan, policy = self.settings.rules, saved.arrays["plan"], self.learner.policy
        policy[:] = saved.array("policy", policy)
        require(
            is_playable(plan, rules) and ((policy >= NO_MOVE) & (policy < len(MOVE_NAMES))).all()
        )
        left = (self.batch_end - self.episodes) * self.method.exploring_starts
        require((plan["repeats"] - plan["played"]).sum() == left)
        self.plan, self.weighed_at = plan.astype(self.plan.dtype), saved.count("weighed_at")
        self.starts = starts_for(rules, chart_in(saved))
        *key, position = saved.array("planner", np.zeros(_PLANNER_WORDS + 1, np.uint32)).tolist()
        require(position <= _PLANNER_WORDS)
        self.planner.set_state(("MT19937", np.array(key, np.uint32), position, 0, 0.0))


def recalled(saved: Saved) -> Prediction | Control:
    settings, predicts = saved.settings, saved.facts["kind"] == "prediction"
    agent = Prediction(settings, chart_in(saved)) if predicts else Control(settings)
    agent.recall(saved)
    return agent
