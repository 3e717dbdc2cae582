"""Control in the built-in game, from ordinary deals or from exploring starts."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.game.episode import Records
from engine.game.rng import Stream
from engine.learning.estimates import ActionValues
from engine.learning.runtime import loops
from engine.learning.runtime.game_agent import GameAgent
from engine.learning.runtime.recall import chart_in, plan_in, policy_in
from engine.learning.saving import Saved, require
from engine.learning.settings import Settings
from engine.learning.starts import starts_for, starts_of
from engine.learning.watching import PlayedRound, WatchedEpisode, watched_steps

_PLANNER_WORDS = 624  # in the state of a Mersenne Twister


class Control(GameAgent[ActionValues]):
    _WEIGH_AGAIN = 2  # the starts, when the episodes have grown so many times

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, settings.control_method)
        self.starts, self.weighed_at = starts_of(settings.rules), 0
        # Unlike a Generator's, its draws stay the same from one version of numpy to the next.
        self.planner = np.random.RandomState(np.random.MT19937([settings.seed, Stream.STARTS]))
        self.plan = self.starts.hands[:0].copy()

    def _deals(self) -> tuple[Callable[..., None], object]:
        if self.method.exploring_starts:
            return loops.from_starts, self.plan
        return loops.from_deals, 0

    def _estimates(self, fields: dict[str, Any]) -> ActionValues:
        return ActionValues(**fields, own_starts=self.starts)

    def _weigh_starts(self) -> None:
        """Which hands use a cell depends on the chart, so they are weighed again as it improves."""
        if self.episodes > self._WEIGH_AGAIN * self.weighed_at:
            self.starts = starts_for(self.settings.rules, self._now.chart)
            self.weighed_at = self.episodes

    def _begin_batch(self) -> int:
        episodes = super()._begin_batch()
        if self.method.exploring_starts or self.settings.rules.casino:
            self._weigh_starts()
        if self.method.exploring_starts:
            self.plan = self.starts.plan(self.starts.allowed, episodes, self.planner)
        return episodes

    def _round_of(self, play_one: Callable[[], object]) -> PlayedRound:
        watch = self.workspace.watch[0]
        watch["on"] = True
        try:
            play_one()
        finally:
            watch["on"] = False
        hands = self.workspace.hands[: watch["hands"]]
        return PlayedRound(
            cards=watch["cards"].tolist(),
            top=int(watch["start"]),
            dealer_draws=slice(hands[-1]["end"], watch["end"]),
            hands=hands,
            steps=self.workspace.episode[: watch["steps"]],
            result=float(watch["result"]),
        )

    def watch(self, play_one: Callable[[], object]) -> WatchedEpisode:
        """The one episode that `play_one` has this agent play."""
        before, played = self.learner.entries.copy(), self._round_of(play_one)
        steps = watched_steps(self.learner, before, played.steps, self.method)
        return WatchedEpisode(self.episodes, played.held, played.dealer, played.result, steps)

    def _plan_to_save(self) -> Records:
        return self.plan[self.plan["played"] < self.plan["repeats"]]

    def _take_up(self, plan: Records, saved: Saved) -> None:
        """A saved plan, which must be that of the rest of the batch."""
        left = (self.batch_end - self.episodes) * self.method.exploring_starts
        require((plan["repeats"] - plan["played"]).sum() == left)
        self.plan = plan

    def saved(self) -> Saved:
        _, key, position, *_ = self.planner.get_state()
        arrays = {
            "chart": self.starts.chart.codes,
            "policy": self.learner.policy,
            "plan": self._plan_to_save(),
            "planner": np.append(key, np.uint32(position)),
        }
        return super().saved().plus({"weighed_at": self.weighed_at}, arrays)

    def recall(self, saved: Saved) -> None:
        super().recall(saved)
        rules = self.settings.rules
        self.learner = self.learner._replace(policy=policy_in(saved))
        self._take_up(plan_in(saved, rules), saved)
        self.weighed_at = saved.count("weighed_at")
        self.starts = starts_for(rules, chart_in(saved))
        *key, position = saved.array("planner", np.zeros(_PLANNER_WORDS + 1, np.uint32)).tolist()
        require(position <= _PLANNER_WORDS)
        self.planner.set_state(("MT19937", np.array(key, np.uint32), position, 0, 0.0))
