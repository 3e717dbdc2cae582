"""A batch as it was planned. It has one policy, so its blocks can be played in any order."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from engine.game.episode import Records
from engine.game.house import House
from engine.game.rng import Stream, new_rng
from engine.game.round import Outcome
from engine.learning.method import FIRST_RETURN, Learner
from engine.learning.runtime import same_cards
from engine.learning.runtime.deal_blocks import DealBlocks
from engine.learning.runtime.dealing import Workspace, hole_at, new_workspace
from engine.learning.watching import PlayedRound

PlayDeals = Callable[[tuple[Any, ...]], Outcome]  # `same_cards.play_deals`, compiled


class Planned(NamedTuple):
    house: House
    seed: int
    learner: Learner  # with this batch's policy, ε and weight
    blocks: DealBlocks

    def _play(self, loop: PlayDeals, block: int, end: int) -> tuple[Records, Workspace, Outcome]:
        """From its beginning to that episode of the run."""
        first = self.blocks.firsts[block]
        workspace = new_workspace(self.house, new_rng(self.seed, Stream.CONTROL, first))
        player = self.learner._replace(rng=workspace.shoe.rng)
        returns = np.empty(end - first, FIRST_RETURN)
        outcome = loop((self.house, workspace, player, self.blocks.plan_of(block), returns))
        return returns, workspace, outcome

    def returns_of(self, loop: PlayDeals, block: int) -> tuple[int, Records]:
        """With the number of its first episode."""
        first, end = self.blocks.firsts[block : block + 2]
        return first, self._play(loop, block, end)[0]

    def round_of(self, loop: PlayDeals, episode: int) -> PlayedRound:
        """Its block is played again, as far as that round."""
        [block] = self.blocks.between(episode, episode + 1)
        _, workspace, outcome = self._play(loop, block, episode + 1)
        hands, dealer_at = workspace.hands[: outcome.played], same_cards.dealer_place(self.house)
        return PlayedRound(
            cards=workspace.shoe.cards.tolist(),
            top=hole_at(self.blocks.start_of(episode)),
            dealer_draws=slice(dealer_at, dealer_at + outcome.end - hands[-1]["end"]),
            hands=hands,
            steps=workspace.episode[: outcome.steps],
            result=outcome.result,
        )
