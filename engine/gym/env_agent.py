"""Our learners on any Gymnasium environment whose observations and actions are discrete."""

import math
import time
from collections.abc import Callable
from typing import Any

from engine.errors import InputError, quote
from engine.game.episode import new_episode
from engine.game.rng import Stream, new_rng
from engine.gym.spaces import Env, Numbering
from engine.learning.control import control_update
from engine.learning.entries import new_entries
from engine.learning.estimates import Estimates
from engine.learning.prediction import prediction_update
from engine.learning.runtime import stepwise
from engine.learning.runtime.compiled import compiled
from engine.learning.runtime.game_agent import Progress
from engine.learning.settings import Settings

Policy = Callable[[Any], int]


def _reward(gain: Any) -> float:
    try:
        reward = float(gain)
    except (TypeError, ValueError):
        reward = math.nan
    if not math.isfinite(reward):
        raise InputError(f"the environment gave the reward {quote(gain)}, not a finite number")
    return reward


class EnvAgent:
    """Control, or with `predicts` the values of `policy` (of random play, if that is None).

    An episode that is cut short, by the environment or by the step limit, is learned from as if
    it had ended there: Monte Carlo has no estimate to put in place of the rest.
    """

    def __init__(
        self,
        env: Env,
        settings: Settings,
        step_limit: int,
        *,
        predicts: bool = False,
        policy: Policy | None = None,
    ) -> None:
        self.env, self.settings, self.numbering = env, settings, Numbering(env)
        self._update = prediction_update(settings) if predicts else control_update(settings)
        if not predicts and settings.uses_starts:
            raise InputError(
                f"{settings.method} needs exploring starts, which an environment cannot give; "
                "use epsilon-soft or off-policy"
            )
        if predicts and self._update.off_policy and not policy:
            raise InputError(
                "off-policy prediction plays at random to judge another policy; name one"
            )
        self.step_limit, self._policy = step_limit, policy
        at_random = self._update.off_policy or not policy
        self._epsilon = float(at_random) if predicts else settings.epsilon
        columns = 1 if predicts else len(self.numbering.actions)
        self._table = new_entries(len(self.numbering.observations), columns)
        self._episode, self._rng = (
            new_episode(self.step_limit),
            new_rng(settings.seed, Stream.CONTROL),
        )
        common = (self._table, self._episode)
        self._take_step = compiled(stepwise.take_step, *common, self._rng, 0, 0.0, 0, 0, 0.0, 0)
        self._end_episode = compiled(stepwise.end_episode, *common, 0, 0.0, 0.0, self._update)
        self.truncated = 0
        self.total_reward = 0.0
        self.masks: dict[int, int] = {}  # the legal actions of each state, where the env says

    def _target(self, observation: object) -> int:
        assert self._policy is not None
        action = self._policy(observation)
        if not self.numbering.is_action(action):
            raise InputError(
                f"the policy gave {quote(action)} for {observation}, which is not an action"
            )
        return int(action) - self.numbering.actions.start

    def run(self, episodes: int, progress: Progress | None = None) -> Estimates:
        env, table, episode, rng, epsilon = (
            self.env,
            self._table,
            self._episode,
            self._rng,
            self._epsilon,
        )
        take_step, numbering = self._take_step, self.numbering
        first_action, every_action = numbering.actions.start, numbering.legal(None)
        began, outcomes = time.perf_counter(), [0, 0, 0]
        for number in range(episodes):
            observation, info = env.reset(seed=None if number else self.settings.seed)
            steps, reward, earned, ended, cut = 0, 0.0, 0.0, False, False
            while not (ended or cut or steps == self.step_limit):
                state, legal = numbering.state(observation), every_action
                if info and "action_mask" in info:
                    legal = numbering.legal(info["action_mask"])
                    self.masks[state] = self.masks.get(state, 0) | legal
                target = self._target(numbering.observations[state]) if self._policy else 0
                move = take_step(table, episode, rng, steps, reward, state, legal, epsilon, target)
                observation, gain, ended, cut, info = env.step(first_action + move)
                reward = _reward(gain)
                steps, earned = steps + 1, earned + reward
            self._end_episode(table, episode, steps, reward, epsilon, self._update)
            outcomes[(earned >= 0) + (earned > 0)] += 1
            self.truncated += not ended
            self.total_reward += earned
            if progress and number % 64 == 0:
                progress(number)
        lost, drawn, won = outcomes
        return Estimates(
            self.settings, table, episodes, time.perf_counter() - began, (lost, drawn, won)
        )
