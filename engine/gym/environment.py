"""Our game, under any rules, as the Gymnasium environment `BlackjackTUI-v0`."""

from typing import Any

import gymnasium
import numpy as np

from engine.game.moves import MOVE_NAMES, NO_MOVE
from engine.game.rule_sources import load_rules
from engine.game.rules import Rules
from engine.gym import ENV_ID
from engine.gym.starts import starts_from
from engine.gym.stepping import DEAL, LOOK, MOVE, Observation
from engine.gym.tables import RENDER_FPS, RENDER_MODES, Tables, can_render

_MOVES = np.arange(len(MOVE_NAMES))
_MASKS = (np.arange(1 << len(_MOVES))[:, None] >> _MOVES & 1).astype(np.int8)  # [legal, move]


class BlackjackEnv(gymnasium.Env[Observation, int]):
    """An episode is a round, and its whole result is the last step's reward.

    Observations begin as Blackjack-v1's: total, dealer's card (ace = 1), usable ace. Casino rules
    add the card of a pair that may be split (or 0) and the stage of the hand.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, rules: Rules | str = "textbook", render_mode: str | None = None) -> None:
        self.rules, self.render_mode = load_rules(rules), render_mode
        self.tables = Tables(self.rules, 1)
        self.observation_space, self.action_space = self.tables.spaces()
        self._parts, self._move_count = len(self.tables.sizes), self.tables.move_count
        self._generator: np.random.Generator | None = None  # the one that shuffled this shoe
        self._in_play = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal the shoe's next round. A seed, or a new `np_random`, brings a new shoe.

        `options` gives an exploring start: `{"observation": (16, 10, 0)}`, or cards such as
        `{"player": "10,6", "dealer": "10"}`, with the hole card and `"draws"` if wanted.
        """
        starts = starts_from(self.rules, options) if options else None
        super().reset(seed=seed)
        generator = self.np_random
        self.tables.give_luck(0, generator, new_shoe=generator is not self._generator)
        self._generator, self._in_play = generator, True
        if starts:
            self.tables.stack(0, starts.pick(generator))
        observation, legal, *_ = self.tables.step(LOOK if starts else DEAL)
        return observation[: self._parts], {"action_mask": self.mask_of(legal)}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An illegal action is played as stand, or as declining insurance."""
        if not self._in_play:
            raise gymnasium.error.ResetNeeded("no round is in play: call reset() first")
        if not (type(action) is int and 0 <= action < self._move_count):
            whole = isinstance(action, int | np.integer) or self.action_space.contains(action)
            action = int(action) if whole and 0 <= action < self._move_count else NO_MOVE
        observation, legal, reward, ended, illegal = self.tables.step(MOVE, action)
        self._in_play = not ended
        info = {"action_mask": self.mask_of(legal), "illegal_action": illegal}
        return observation[: self._parts], float(reward), ended, False, info

    def mask_of(self, legal: int) -> Any:
        """Legal moves, given as bits, in the form of `info["action_mask"]`."""
        return _MASKS[legal, : self._move_count].copy()

    def render(self) -> Any:
        """The round as text, in the `ansi` mode."""
        if not can_render(self.render_mode):
            return None
        if self._generator is None:
            raise gymnasium.error.ResetNeeded("no round has been dealt: call reset() first")
        return self.tables.text(0)


gymnasium.register(
    ENV_ID,
    entry_point=f"{__name__}:BlackjackEnv",
    vector_entry_point="engine.gym.vector:BlackjackVectorEnv",
)
