"""Opening a Gymnasium environment, and seeing through its wrappers what game it plays."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import gymnasium
from gymnasium import wrappers

from engine.common.errors import InputError, quote
from engine.common.parsing import parse_count
from engine.game.rules import TEXTBOOK, Rules
from engine.gym import ENV_ID, environment
from engine.gym.spaces import Env
from engine.gym.tables import Tables

DEFAULT_STEP_LIMIT, MAX_STEP_LIMIT = 1000, 1_000_000
LONGEST_HAND = 20  # steps: two aces, hit with aces to soft 21 and on to hard 21, and a last move

_ONLOOKERS = (
    gymnasium.Wrapper,
    wrappers.HumanRendering,
    wrappers.OrderEnforcing,
    wrappers.PassiveEnvChecker,
    wrappers.RecordEpisodeStatistics,
    wrappers.RecordVideo,
    wrappers.RenderCollection,
    wrappers.TimeLimit,  # judged by its length
)


def _wrappers(env: Env) -> Iterator[Any]:
    while isinstance(env, gymnasium.Wrapper):
        yield env
        env = env.env


def _time_limits(env: Env) -> list[Any]:
    return [each for each in _wrappers(env) if isinstance(each, wrappers.TimeLimit)]


def _make(name: str, rules: Rules) -> Env:
    if name.endswith(ENV_ID):
        return gymnasium.make(ENV_ID, rules=rules)
    try:
        with warnings.catch_warnings(action="ignore"):  # the error says the same
            return gymnasium.make(name)
    except (gymnasium.error.Error, ImportError, TypeError, ValueError) as error:
        raise InputError(f"cannot open the environment {quote(name)}: {error}") from None


@contextmanager
def opened(env: object, rules: Rules, max_steps: object) -> Iterator[tuple[Env, int]]:
    """The environment and its step limit. Ours is closed after; the caller's is left as it was."""
    limit = None if max_steps is None else parse_count(max_steps, "max-steps", high=MAX_STEP_LIMIT)
    if rules != TEXTBOOK and not (isinstance(env, str) and env.endswith(ENV_ID)):
        raise InputError(f"an environment has its own rules; only {ENV_ID} takes ours")
    with ExitStack() as afterwards:
        if isinstance(env, str):
            env = _make(env, rules)
            afterwards.callback(env.close)
        if not isinstance(env, gymnasium.Env):
            raise InputError(f"env is an id or one Gymnasium environment, not {quote(env)}")
        if not (hasattr(env, "observation_space") and hasattr(env, "action_space")):
            raise InputError("the environment needs an observation_space and an action_space")
        timers = _time_limits(env)
        if limit is None:
            own = min((timer._max_episode_steps for timer in timers), default=None)
            limit = own or (env.spec and env.spec.max_episode_steps) or DEFAULT_STEP_LIMIT
        for timer in timers:  # a TimeLimit has no public way to be lengthened
            afterwards.callback(setattr, timer, "_max_episode_steps", timer._max_episode_steps)
            timer._max_episode_steps = max(timer._max_episode_steps, limit)
        yield env, min(limit, MAX_STEP_LIMIT)


def has_blackjack_spaces(env: Env) -> bool:
    return (env.observation_space, env.action_space) == Tables(TEXTBOOK, 1).spaces()


def blackjack_rules(env: Env, step_limit: int) -> Rules | None:
    """The rules of an environment that is certainly Gymnasium's Blackjack, unchanged, or None."""
    if step_limit < LONGEST_HAND or any(type(each) not in _ONLOOKERS for each in _wrappers(env)):
        return None
    inner: Any = env.unwrapped
    if type(inner) is environment.BlackjackEnv:  # a subclass may play any game
        return None if inner.rules.casino else inner.rules
    if type(inner).__module__ != "gymnasium.envs.toy_text.blackjack":
        return None
    return Rules("textbook" if inner.sab else "gym-natural" if inner.natural else "gym-v0")
