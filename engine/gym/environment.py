"""Our game, under any rules, as the Gymnasium environment `BlackjackTUI-v0`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, Tuple

from engine.common.errors import InputError
from engine.game.cards import ACE
from engine.game.hands import is_pair, is_soft
from engine.game.moves import MOVE_NAMES, STAND, allows, moves_in
from engine.game.playback import play
from engine.game.rules import Rules, load_rules
from engine.game.states import INSURANCE_STATE, hand_and_up, stage_in
from engine.gym import ENV_ID
from engine.play.table import Table

Observation = tuple[int, ...]
TWO_CARDS, MORE_CARDS, INSURANCE, NO_DECISION = range(4)


class BlackjackEnv(gymnasium.Env[Observation, int]):
    """An episode is a round, and its whole result is the last step's reward.

    Observations begin as Blackjack-v1's: total, dealer's card (ace = 1), usable ace. Casino rules
    add the card of a pair that may be split (or 0) and the stage of the hand.
    """

    def __init__(self, rules: Rules | str = "textbook", render_mode: None = None) -> None:
        if render_mode is not None:
            raise InputError(f"{ENV_ID} has no render modes")
        self.rules = load_rules(rules)
        sizes = (32, 11, 2, 11, 4) if self.rules.casino else (32, 11, 2)
        parts: list[gymnasium.Space[Any]] = [Discrete(size) for size in sizes]
        self.observation_space = Tuple(parts)
        self._move_count = len(MOVE_NAMES) if self.rules.casino else 2
        self.action_space = Discrete(self._move_count)  # type: ignore[assignment]
        self._table: Table | None = None
        self._in_play = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or self._table is None:
            self._table = Table(self.rules, int(self.np_random.integers(2**62)))
        self._table.deal()
        self._play(self._table, ())
        self._in_play = True
        return self._observe(self._table)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An illegal action is played as stand, or as declining insurance."""
        if not (self._table and self._in_play):
            raise gymnasium.error.ResetNeeded("the round is over: call reset() first")
        table, legal = self._table, _legal(self._table)
        illegal = not (self.action_space.contains(action) and allows(legal, int(action)))
        if not table.round.finished:
            self._play(table, (*table.round.moves, moves_in(legal)[0] if illegal else int(action)))
        self._in_play = not table.round.finished
        observation, info = self._observe(table)
        reward = 0.0 if self._in_play else float(table.round.result)
        return observation, reward, not self._in_play, False, info | {"illegal_action": illegal}

    def _play(self, table: Table, moves: tuple[int, ...]) -> None:
        table.take_up(play(self.rules, table.round.cards, moves, as_trained=True), 1, True)

    def _observe(self, table: Table) -> tuple[Observation, dict[str, Any]]:
        played = table.round
        hand, pair, stage = played.hands[played.active], 0, NO_DECISION
        if question := played.question:
            stage = (
                INSURANCE if question.state == INSURANCE_STATE else stage_in(question.card_state)
            )
            if stage == TWO_CARDS and is_pair(hand_and_up(question.state)[0]):
                pair = _ace_low(question.cards[0])
        basics = (hand.total, _ace_low(played.dealer.cards[0].value), int(is_soft(hand.code)))
        mask = (_legal(table) >> np.arange(self._move_count) & 1).astype(np.int8)
        return (*basics, pair, stage) if self.rules.casino else basics, {"action_mask": mask}


def _legal(table: Table) -> int:
    """A round that ends on the deal still takes one step, to hand over its reward."""
    return table.round.question.legal if table.round.question else 1 << STAND


def _ace_low(value: int) -> int:
    return 1 if value == ACE else value


gymnasium.register(ENV_ID, entry_point=f"{__name__}:BlackjackEnv")
