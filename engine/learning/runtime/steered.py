"""Control that steers its own batches, and plays them on several threads.

A batch has one policy, so its blocks can be played in any order. Their returns are learned from
in the order of the plan, so neither the pace nor the number of threads changes the tables.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from engine.game.episode import Records
from engine.game.moves import MOVE_NAMES
from engine.game.rng import Stream, new_rng
from engine.game.round import Outcome
from engine.learning.estimates import ActionValues
from engine.learning.method import FIRST_RETURN
from engine.learning.runtime import same_cards
from engine.learning.runtime.blocks import in_order
from engine.learning.runtime.compiled import compiled_for
from engine.learning.runtime.control import Control
from engine.learning.runtime.deal_blocks import WORTH_A_THREAD, DealBlocks
from engine.learning.runtime.dealing import Workspace, hole_at, new_workspace
from engine.learning.saving import Saved, require
from engine.learning.settings import Settings
from engine.learning.watching import PlayedRound

_NO_RETURNS = np.zeros(0, FIRST_RETURN)


class SteeredControl(Control):
    def __init__(self, settings: Settings, threads: int = 1) -> None:
        super().__init__(settings)
        shared_luck = np.zeros((*self.learner.entries.shape, len(MOVE_NAMES)))
        self.learner, self.threads = self.learner._replace(shared_luck=shared_luck), threads
        self._blocks = DealBlocks(self.plan, 0)
        self._begun: dict[int, Records] = {}  # the returns of a block that a pause has cut in two

    def _estimates(self, fields: dict[str, Any]) -> ActionValues:
        shared_luck = self.learner.shared_luck.copy()
        return ActionValues(**fields, own_starts=self.starts, shared_luck=shared_luck)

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
        self.learner.policy[0] = batch.policy
        self.learner = self.learner._replace(epsilon=batch.epsilon, weight=batch.weight)
        self._weigh_starts()
        self.plan = self.starts.plan_deals(batch.starts, batch.episodes, self.planner)
        self._blocks, self._begun = DealBlocks(self.plan, self.episodes), {}
        return self._blocks.end - self.episodes

    def _play_block(self, block: int, end: int) -> tuple[Records, Workspace, Outcome]:
        """From its beginning to that episode of the run."""
        first = self._blocks.firsts[block]
        workspace = new_workspace(self.house, new_rng(self.settings.seed, Stream.CONTROL, first))
        player = self.learner._replace(rng=workspace.shoe.rng)
        returns = np.empty(end - first, FIRST_RETURN)
        outcome = self._loop((self.house, workspace, player, self._blocks.plan(block), returns))
        return returns, workspace, outcome

    def _returns_of(self, block: int) -> Records:
        if block in self._begun:
            return self._begun[block]
        return self._play_block(block, self._blocks.firsts[block + 1])[0]

    def _play(self, end: int) -> Iterator[int]:
        blocks = self._blocks.between(self.episodes, end)
        threads = min(self.threads, len(blocks), (end - self.episodes) // WORTH_A_THREAD + 1)
        played = in_order(self._returns_of, blocks, threads)
        for block, returns in zip(blocks, played, strict=True):
            first = self._blocks.firsts[block]
            reached = min(end, first + len(returns))
            self._learning_loop((self.learner, returns, self.episodes - first, reached - first))
            if reached < first + len(returns):
                self._begun = {block: returns}
            yield reached

    def _round_of(self, play_one: Callable[[], object]) -> PlayedRound:
        """Its block is played again, as far as that round."""
        play_one()
        [block] = self._blocks.between(self.episodes - 1, self.episodes)
        _, workspace, outcome = self._play_block(block, self.episodes)
        hands, dealer_at = workspace.hands[: outcome.played], same_cards.dealer_place(self.house)
        return PlayedRound(
            cards=workspace.shoe.cards.tolist(),
            top=hole_at(self._blocks.start_of(self.episodes - 1)),
            dealer_draws=slice(dealer_at, dealer_at + outcome.end - hands[-1]["end"]),
            hands=hands,
            steps=workspace.episode[: outcome.steps],
            result=outcome.result,
        )

    def _plan_to_save(self) -> Records:
        return self.plan

    def _take_up(self, plan: Records, saved: Saved) -> None:
        if "shared_luck" not in saved.arrays:  # its moves had no cards in common, nor has its plan
            self.batch_end, self._blocks = self.episodes, DealBlocks(self.plan, self.episodes)
            return
        self.learner.shared_luck[:] = saved.array("shared_luck", self.learner.shared_luck)
        began = saved.count("batch_began")
        require((plan["moves"] > 0).all() and (plan["moves"] < 1 << len(MOVE_NAMES)).all())
        require(began <= self.episodes and DealBlocks.episodes_in(plan) == self.batch_end - began)
        self.plan, self._blocks = plan, DealBlocks(plan, began)

    def saved(self) -> Saved:
        facts = {"batch_began": self._blocks.firsts[0]}
        return super().saved().plus(facts, {"shared_luck": self.learner.shared_luck})
