"""Opening a Gymnasium environment, and numbering its observations and actions."""

import math
import warnings
from itertools import product
from typing import Any

import gymnasium
from gymnasium.spaces import Discrete, MultiDiscrete, Tuple

from engine.errors import InputError, quote
from engine.game.rules import TEXTBOOK, Rules
from engine.gym import ENV_ID, environment

MAX_ENTRIES = 2_000_000  # observations × actions
MAX_ACTIONS = 62  # legal moves are a bit mask

Env = gymnasium.Env[Any, Any]


def open_environment(env: str | Env, rules: Rules) -> Env:
    if isinstance(env, str) and env.endswith(ENV_ID):
        return gymnasium.make(ENV_ID, rules=rules)
    if rules != TEXTBOOK:
        raise InputError(f"an environment has its own rules; only {ENV_ID} takes ours")
    if not isinstance(env, str):
        return env
    try:
        with warnings.catch_warnings(action="ignore"):  # the error says the same
            return gymnasium.make(env)
    except (gymnasium.error.Error, ImportError, TypeError, ValueError) as error:
        raise InputError(f"cannot open the environment {quote(env)}: {error}") from None


def blackjack_rules(env: Env) -> Rules | None:
    """The rules of an environment that plays Gymnasium's Blackjack, or else None."""
    inner: Any = env.unwrapped
    if isinstance(inner, environment.BlackjackEnv):
        return None if inner.rules.casino else inner.rules
    if type(inner).__module__ != "gymnasium.envs.toy_text.blackjack":
        return None
    return Rules("textbook" if inner.sab else "gym-natural" if inner.natural else "gym-v0")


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
        self.is_array = isinstance(space, MultiDiscrete) and len(space.shape) == 1
        parts: list[Any] = list(space) if isinstance(space, Tuple) or self.is_array else [space]  # type: ignore[call-overload]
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


def _kind(space: gymnasium.Space[Any]) -> str:
    return str(space) if len(str(space)) < 50 else f"a {type(space).__name__} space"
