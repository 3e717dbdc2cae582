"""Numbering a Gymnasium environment's observations and actions."""

import math
from itertools import product
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete, Tuple

from engine.common.errors import InputError, quote

MAX_ENTRIES = 2_000_000  # observations × actions
MAX_ACTIONS = 62  # legal moves are a bit mask

Env = gymnasium.Env[Any, Any]


def _values(space: Discrete[Any]) -> range:
    return range(int(space.start), int(space.start + space.n))


class Numbering:
    def __init__(self, env: Env) -> None:
        space, actions = env.observation_space, env.action_space
        if not isinstance(actions, Discrete) or not 2 <= actions.n <= MAX_ACTIONS:
            raise InputError(
                f"a table needs 2 to {MAX_ACTIONS} discrete actions, not {_kind(actions)}"
            )
        self.actions = _values(actions)
        self._space = space
        is_array = isinstance(space, MultiDiscrete) and len(space.shape) == 1
        parts: list[Any] = list(space) if isinstance(space, Tuple) or is_array else [space]  # type: ignore[call-overload]
        if not all(isinstance(part, Discrete) for part in parts):
            raise InputError(
                f"a table needs discrete observations or tuples of them, not {_kind(space)}"
            )
        ranges = [_values(part) for part in parts]
        if math.prod(map(len, ranges)) * len(self.actions) > MAX_ENTRIES:
            raise InputError(
                f"that environment's table would pass the limit of {MAX_ENTRIES:,} entries"
            )
        self.observations: list[Any] = list(
            ranges[0] if isinstance(space, Discrete) else product(*ranges)
        )
        self.state_of = {observation: state for state, observation in enumerate(self.observations)}

    def state(self, observation: Any) -> int:
        """The number of an observation, which may also come as a list or an array."""
        try:
            return self.state_of[observation]
        except (KeyError, TypeError):
            pass
        try:
            plain = np.asarray(observation).tolist()
            return self.state_of[tuple(plain) if isinstance(plain, list) else plain]
        except (KeyError, TypeError, ValueError):
            raise InputError(
                f"the environment gave the observation {quote(observation)}, "
                f"which is outside {_kind(self._space)}"
            ) from None

    def is_action(self, action: object) -> bool:
        return getattr(action, "ndim", 0) == 0 and action in self.actions

    def legal(self, mask: Any) -> int:
        """An action mask as bits. With no mask, or an empty one, every action is legal."""
        flags = mask.tolist() if isinstance(mask, np.ndarray) else mask
        count = len(self.actions)
        if flags is not None and not (isinstance(flags, list | tuple) and len(flags) == count):
            raise InputError(f"the action_mask {quote(mask)} is not {count} flags, one an action")
        return sum(1 << move for move, on in enumerate(flags or ()) if on) or (1 << count) - 1


def _kind(space: gymnasium.Space[Any]) -> str:
    return str(space) if len(str(space)) < 50 else f"a {type(space).__name__} space"
