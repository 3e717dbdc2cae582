"""Our learners on any Gymnasium environment whose observations and actions are discrete."""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from engine.common.errors import InputError, quote
from engine.game.episode import new_episode
from engine.game.moves import NO_MOVE
from engine.game.rng import Stream, new_rng
from engine.gym.environment import BlackjackEnv
from engine.gym.spaces import Env, Numbering
from engine.learning.agent import Progress
from engine.learning.entries import new_entries
from engine.learning.estimates import Estimates, Outcomes
from engine.learning.method import Method
from engine.learning.methods import control_methods
from engine.learning.runtime import stepwise
from engine.learning.runtime.compiled import compiled_for
from engine.learning.runtime.learners import new_learner
from engine.learning.saving import Saved, arrays_of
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


def _check_fits(method: Method, policy: Policy | None) -> None:
    if method.exploring_starts:
        others = [name for name, each in control_methods().items() if not each.exploring_starts]
        raise InputError(
            f"{method.name} needs exploring starts, but training takes an environment's ordinary "
            "starts; leave it out to learn the built-in game, or use "
            f"{', '.join(others[:-1])} or {others[-1]}"
        )
    if method.predicts and method.off_policy and not policy:
        raise InputError("off-policy prediction plays at random to judge another policy; name one")


class EnvAgent:
    """Control, or the values of `policy` (of random play, if that is None).

    Where the environment or the step limit cuts an episode short, a TD method looks ahead from
    the last state. Monte Carlo has no such estimate, and learns as if the episode had ended.
    """

    def __init__(
        self,
        env: Env,
        settings: Settings,
        method: Method,
        step_limit: int,
        policy: Policy | None = None,
    ) -> None:
        self.env, self.settings, self.method, self.numbering = env, settings, method, Numbering(env)
        _check_fits(method, policy)
        self.step_limit, self._policy = step_limit, policy
        columns = 1 if method.predicts else len(self.numbering.actions)
        entries = new_entries(len(self.numbering.observations), columns)
        self.learner = new_learner(
            method, settings, entries, new_rng(settings.seed, Stream.CONTROL)
        )
        self._episode = new_episode(step_limit + 1)
        self._schedule, self._every_action = settings.schedule(method), self.numbering.legal(None)
        common = (self.learner, self._episode, 0, 0.0)
        self._take_step = compiled_for(method, stepwise.take_step, *common, 0, 0, 0)
        self._end_episode = compiled_for(method, stepwise.end_episode, *common)
        self.episodes, self.truncated, self.seconds = 0, 0, 0.0
        self.tally = [0, 0, 0, 0.0]  # as in Outcomes
        self.masks: dict[int, int] = {}  # the legal actions of each state, where the env says

    def _target(self, observation: object) -> int:
        assert self._policy is not None
        action = self._policy(observation)
        if not self.numbering.is_action(action):
            raise InputError(
                f"the policy gave {quote(action)} for {observation}, which is not an action"
            )
        return int(action) - self.numbering.actions.start

    def _choose(self, steps: int, reward: float, observation: Any, info: Any) -> int:
        numbering = self.numbering
        state, legal = numbering.state(observation), self._every_action
        if info and "action_mask" in info:
            legal = numbering.legal(info["action_mask"])
            self.masks[state] = self.masks.get(state, 0) | legal
        target = self._target(numbering.observations[state]) if self._policy else NO_MOVE
        move: int = self._take_step(
            (self.learner, self._episode, steps, reward, state, legal, target)
        )
        return numbering.actions.start + move

    def _play_episode(self) -> None:
        observation, info = self.env.reset(seed=None if self.episodes else self.settings.seed)
        steps, reward, earned, ended, cut = 0, 0.0, 0.0, False, False
        while not (ended or cut or steps == self.step_limit):
            action = self._choose(steps, reward, observation, info)
            observation, gain, ended, cut, info = self.env.step(action)
            reward = _reward(gain)
            steps, earned = steps + 1, earned + reward
        if self.method.bootstraps and not ended:
            self._choose(steps, reward, observation, info)  # a move that is never made
        else:
            self._end_episode((self.learner, self._episode, steps, reward))
        self.tally[(earned >= 0) + (earned > 0)] += 1
        self.tally[-1] += earned
        self.truncated += not ended
        self.episodes += 1

    def advance(
        self, episodes: int, *, until_settled: bool = False, progress: Progress | None = None
    ) -> bool:
        """No method settles here."""
        began = time.perf_counter()
        for _ in range(episodes):
            if not self._schedule.constant:
                self.learner = self.learner._replace(epsilon=self._schedule.at(self.episodes))
            self._play_episode()
            if progress and self.episodes % 64 == 0:
                progress(self.episodes)
        self.seconds += time.perf_counter() - began
        return False

    @property
    def outcomes(self) -> Outcomes:
        return Outcomes._make(self.tally)

    def snapshot(self) -> Estimates:
        entries, epsilon = self.learner.entries.copy(), self.learner.epsilon
        return Estimates(
            self.settings, entries, self.episodes, self.seconds, self.outcomes, epsilon
        )

    def saved(self) -> Saved:
        luck = self.env.unwrapped.np_random.bit_generator.state
        facts = {
            "kind": "environment",
            "settings": self.settings.facts(),
            "episodes": self.episodes,
            "seconds": self.seconds,
            "step_limit": self.step_limit,
            "truncated": self.truncated,
            "luck": luck if luck["bit_generator"] == "PCG64" else None,  # Gymnasium's own kind
        }
        masks = np.array([self.masks.get(state, 0) for state in range(len(self.learner.entries))])
        own = {"rng": self.learner.rng, "tally": np.array(self.tally, float), "masks": masks}
        if isinstance(inner := self.env.unwrapped, BlackjackEnv):
            own |= inner.tables.shoes()
        return Saved(facts, {}).plus({}, arrays_of(self.learner.entries) | own)

    def recall(self, saved: Saved) -> None:
        entries = self.learner.entries
        saved.fill(entries)
        self.learner.rng[:] = saved.array("rng", self.learner.rng)
        *counts, total = saved.array("tally", np.zeros(len(self.tally))).tolist()
        self.tally = [*map(int, counts), total]
        masks = saved.array("masks", np.zeros(len(entries), np.int64)).tolist()
        self.masks = {state: legal for state, legal in enumerate(masks) if legal}
        self.episodes, self.truncated = saved.count("episodes"), saved.count("truncated")
        self.seconds = saved.seconds
        self.env.reset(seed=self.settings.seed + self.episodes)
        if saved.facts["luck"]:
            self.env.unwrapped.np_random.bit_generator.state = saved.facts["luck"]
        if isinstance(inner := self.env.unwrapped, BlackjackEnv) and "shoe" in saved.arrays:
            inner.tables.recall(saved)
