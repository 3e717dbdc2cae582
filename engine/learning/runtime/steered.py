"""Control that steers its own batches, and plays them on several threads.

Returns are learned from in the order of the plan, so neither the pace nor the number of threads
changes the tables. The next batch is planned a little before this one ends, so that the other
threads have something to play meanwhile: `batch_end` is that moment.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from engine.game.episode import Records
from engine.game.moves import MOVE_NAMES
from engine.learning.estimates import ActionValues
from engine.learning.method import FIRST_RETURN, Learner
from engine.learning.runtime import same_cards
from engine.learning.runtime.blocks import Crew
from engine.learning.runtime.compiled import compiled_for
from engine.learning.runtime.control import Control
from engine.learning.runtime.deal_blocks import DealBlocks
from engine.learning.runtime.planned import Planned
from engine.learning.runtime.recall import plan_in, policy_in, with_rates
from engine.learning.saving import Saved, require
from engine.learning.settings import Settings
from engine.learning.watching import PlayedRound

_NO_RETURNS = np.zeros(0, FIRST_RETURN)
# Blocks that are still to be learned from when the next batch is planned. They are at most a third
# of a batch, or the policy would lag too far behind what is known.
_MEANWHILE = 4


def _deals(saved_plan: Records) -> Records:
    require(((saved_plan["moves"] > 0) & (saved_plan["moves"] < 1 << len(MOVE_NAMES))).all())
    return saved_plan


class SteeredControl(Control):
    _WEIGH_AGAIN = 4  # the other threads would wait for it

    def __init__(self, settings: Settings, threads: int = 1) -> None:
        super().__init__(settings)
        shared_luck = np.zeros((*self.learner.entries.shape, len(MOVE_NAMES)))
        self.learner = self.learner._replace(shared_luck=shared_luck)
        self._batches = [self._planned(self.learner, self.plan, 0)]  # and at times the next
        self._crew, self._handed_out = Crew[tuple[int, Records]](threads), 0

    def _planned(self, learner: Learner, plan: Records, first: int) -> Planned:
        return Planned(self.house, self.settings.seed, learner, DealBlocks(plan, first))

    def _estimates(self, fields: dict[str, Any]) -> ActionValues:
        return ActionValues(**fields, own_starts=self.starts, shared_luck=self.learner.shared_luck)

    def snapshot(self) -> ActionValues:
        return replace(super().snapshot(), shared_luck=self.learner.shared_luck.copy())

    @cached_property
    def _loop(self) -> Callable[..., Any]:
        example = self.house, self.workspace, self.learner, self.plan, _NO_RETURNS
        return compiled_for(self.method, same_cards.play_deals, *example)

    @cached_property
    def _learning_loop(self) -> Callable[..., Any]:
        return compiled_for(self.method, same_cards.learn_returns, self.learner, _NO_RETURNS, 0, 0)

    def compile(self) -> None:
        _ = self._loop, self._learning_loop

    def _begin_batch(self) -> int:
        assert self.method.steer
        batch = self.method.steer(self._now, self._schedule.first)
        self._weigh_starts()
        learner = self.learner._replace(
            policy=batch.policy[None], epsilon=batch.epsilon, weight=batch.weight
        )
        plan = self.starts.plan_deals(batch.starts, batch.episodes, self.planner)
        self._batches.append(self._planned(learner, plan, self._batches[-1].blocks.end))
        ends = self._batches[-1].blocks.firsts[1:]
        return ends[-1 - min(len(ends) // 3, _MEANWHILE)] - self.episodes

    def _hand_out(self, goal: int) -> None:
        """No further than the goal, so that a slow pace or a pause leaves the threads at rest."""
        for batch in self._batches:
            if blocks := batch.blocks.between(self._handed_out, goal):
                self._crew.add(partial(batch.returns_of, self._loop), blocks)
                self._handed_out = batch.blocks.firsts[blocks.stop]

    def _play(self, goal: int) -> Iterator[int]:
        self._hand_out(goal)
        while self.episodes < (end := min(goal, self.batch_end)):
            while self.episodes == self._batches[0].blocks.end:
                del self._batches[0]
                self.learner = self._batches[0].learner
            first, returns = self._crew.first()
            reached = min(end, first + len(returns))
            if reached == first + len(returns):
                self._crew.drop_first()
            self._learning_loop((self.learner, returns, self.episodes - first, reached - first))
            yield reached

    def _round_of(self, play_one: Callable[[], object]) -> PlayedRound:
        play_one()
        return self._batches[0].round_of(self._loop, self.episodes - 1)

    def _plan_to_save(self) -> Records:
        return self._batches[0].blocks.plan

    def saved(self) -> Saved:
        facts: dict[str, Any] = {"batch_began": self._batches[0].blocks.firsts[0]}
        arrays = {"shared_luck": self.learner.shared_luck}
        for _, _, learner, blocks in self._batches[1:]:
            facts["next"] = {"epsilon": learner.epsilon, "weight": learner.weight}
            arrays |= {"next_plan": blocks.plan, "next_policy": learner.policy}
        return super().saved().plus(facts, arrays)

    def _take_up(self, plan: Records, saved: Saved) -> None:
        self._handed_out = self.episodes
        if "shared_luck" not in saved.arrays:  # its moves had no cards in common, nor has its plan
            self.batch_end = self.episodes
            self._batches = [self._planned(self.learner, self.plan, self.episodes)]
            return
        self.learner.shared_luck[:] = saved.array("shared_luck", self.learner.shared_luck)
        self._batches = [self._planned(self.learner, _deals(plan), saved.count("batch_began"))]
        blocks = self._batches[0].blocks
        require(blocks.firsts[0] <= self.episodes <= blocks.end)
        if "next" in saved.facts:
            learner = self.learner._replace(policy=policy_in(saved, "next_policy"))
            plan = _deals(plan_in(saved, self.settings.rules, "next_plan"))
            learner = with_rates(learner, saved.facts["next"])
            self._batches.append(self._planned(learner, plan, blocks.end))
        require(self.batch_end in self._batches[-1].blocks.firsts)
