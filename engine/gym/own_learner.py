"""A user's learner, made and called as Gymnasium's Blackjack tutorial does it."""

import ast
import copy
import inspect
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from operator import itemgetter
from typing import Any

import numpy as np

from engine.charts.answers import plain
from engine.charts.chart import Chart
from engine.charts.lookups import from_array, from_mapping
from engine.charts.reading import Reading
from engine.charts.tables import observations_of, read_table
from engine.common.errors import InputError, quote, unknown
from engine.common.parsing import parse_share
from engine.game.moves import PLAYS, STAND
from engine.game.states import STATE_COUNT
from engine.gym.environment import BlackjackEnv
from engine.gym.own_file import LearnerFile

_ASKS = 15  # enough to outvote a learner that explores one time in five
_SYNONYMS = {"state": "obs", "observation": "obs", "done": "terminated"}
_SYNONYMS |= {"next_state": "next_obs", "next_observation": "next_obs"}
_CHOOSING, _LEARNING = ("obs",), ("obs", "action", "reward", "terminated", "next_obs")


def _literal(text: str) -> Any:
    """A Python literal, a fraction such as 1/50000, or else the text itself."""
    with suppress(ValueError, SyntaxError, TypeError):
        return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    with suppress(ValueError, ZeroDivisionError):
        return float(Fraction(text))
    return text


def _named(signature: inspect.Signature) -> dict[str, inspect.Parameter]:
    return {
        name: each
        for name, each in signature.parameters.items()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }


def _caller(agent: Any, name: str, usual: tuple[str, ...], *more: str) -> Callable[[Any], Any]:
    """Calls a method with a step's facts: each parameter's by its name, or else in usual order."""
    if not callable(method := getattr(agent, name, None)):
        raise InputError(f"it has no method {name}({', '.join(usual)})")
    signature = inspect.signature(method)
    asked = [
        _SYNONYMS.get(key, key)
        for key, each in _named(signature).items()
        if each.kind != each.KEYWORD_ONLY
    ]
    spare = [key for key in usual if key not in asked]
    keys = []
    for key in asked:
        if key not in (*usual, *more) and not spare:
            break
        keys.append(key if key in (*usual, *more) else spare.pop(0))
    if any(each.kind == each.VAR_POSITIONAL for each in signature.parameters.values()):
        keys += spare
    try:
        signature.bind(*keys)
    except TypeError as error:
        raise InputError(f"{name} is called with ({', '.join(usual)}), but is {error}") from None
    if len(keys) < 2:
        return lambda facts: method(*[facts[key] for key in keys])
    pick = itemgetter(*keys)
    return lambda facts: method(*pick(facts))


class LearnerInEnv:
    def __init__(
        self, file: LearnerFile, kind: type, typed: Mapping[str, str], env: BlackjackEnv, seed: int
    ) -> None:
        self._env, self._seed, self.episodes = env, seed, 0
        self._actions = range(env.tables.move_count)
        self.notes: list[str] = []
        self._agent = agent = kind(**self._arguments(file, inspect.signature(kind), typed))
        self._choose = self._chooser(agent)
        self._learn = _caller(agent, "update", _LEARNING, "env", "info", "truncated")
        decays = hasattr(agent, "decay_epsilon")
        self._decay = _caller(agent, "decay_epsilon", (), "episode") if decays else None
        discount = getattr(agent, "discount_factor", getattr(agent, "gamma", 1))
        self.gamma = parse_share(discount, "its discount factor")

    def _arguments(
        self, file: LearnerFile, signature: inspect.Signature, typed: Mapping[str, str]
    ) -> dict[str, Any]:
        env, named = self._env, _named(signature)
        offered = {"env": env, "seed": self._seed, "n_actions": len(self._actions)}
        offered |= {"action_space": env.action_space, "observation_space": env.observation_space}
        takes_any = any(each.kind == each.VAR_KEYWORD for each in signature.parameters.values())
        own = [name for name in named if name not in offered]
        for name in typed:
            if name in offered:
                raise InputError(f"the race gives it {name}, so leave that out")
            if not (takes_any or name in own):
                raise unknown("argument", name, own) if own else InputError("it takes no arguments")
        scripted = file.arguments(signature, set(own) - set(typed))
        if scripted:
            shown = ", ".join(f"{name}={value!r:.40}" for name, value in scripted.items())
            self.notes.append(f"It was given {shown}, as in its file.")
        given = {name: offered[name] for name in named if name in offered} | scripted
        given |= {name: _literal(text) for name, text in typed.items()}
        needed = [name for name in own if named[name].default is inspect.Parameter.empty]
        if missing := [name for name in needed if name not in given]:
            example = "".join(f",{name}=..." for name in missing)
            raise InputError(f"it needs {', '.join(missing)}; add {example} after its name")
        return given

    def _chooser(self, agent: Any) -> Callable[[Any], int]:
        get_action, actions = _caller(agent, "get_action", _CHOOSING, "env", "info"), self._actions

        def choose(facts: dict[str, Any]) -> int:
            action = get_action(facts)
            if not (type(number := plain(action)) in (int, bool) and number in actions):
                raise InputError(
                    f"get_action gave {action!r:.60} for {facts['obs']}, "
                    f"where an action is a whole number from 0 to {actions[-1]}"
                )
            return int(number)

        return choose

    def train_until(self, episodes: int) -> None:
        env = self._env
        while self.episodes < episodes:
            obs, info = env.reset(seed=None if self.episodes else self._seed)
            step: dict[str, Any] = {"env": env, "info": info, "episode": self.episodes}
            step["next_obs"], ended = obs, False
            while not ended:
                step["obs"] = step["next_obs"]
                step["action"] = action = self._choose(step)
                obs, step["reward"], ended, step["truncated"], step["info"] = env.step(action)
                step["next_obs"], step["terminated"] = obs, ended
                self._learn(step)
            if self._decay:
                self._decay(step)
            self.episodes += 1

    def reading(self) -> Reading:
        """Its greedy policy, and its Q if that can be read."""
        table, why = getattr(self._agent, "q_values", None), "It has no q_values"
        if table is not None:
            try:
                return self._read(table)
            except InputError as error:
                why = f"Its q_values cannot be read ({error})"
        note = f"{why}, so it is scored by get_action's usual answer, and has no RMS error."
        return replace(self._ask(), notes=[note])

    def _read(self, table: Any) -> Reading:
        if not isinstance(table, Mapping | np.ndarray):
            raise InputError(f"{quote(table)} is not a dict or an array")
        lookup = from_mapping(table) if isinstance(table, Mapping) else from_array(table)
        rows = (row.values() if isinstance(row, Mapping) else row for row in lookup.values())
        if not any(np.any(list(row) if np.iterable(row) else row) for row in rows):
            return Reading(Chart.stick(12), values=np.zeros((STATE_COUNT, PLAYS)))  # as yet
        reading = read_table(lookup, self._env.rules, never_chances=True)
        if reading.chart is None or reading.values is None:
            raise InputError("they are not a value for each action")
        return replace(reading, notes=[])

    def _ask(self) -> Reading:
        """Of a copy, where there can be one: being asked may change a learner."""
        agent, env = self._agent, self._env
        with suppress(Exception):
            agent = copy.deepcopy(agent, {id(env): env})
        epsilon, choose, moves = getattr(agent, "epsilon", None), self._chooser(agent), {}
        explores = isinstance(epsilon, float | int) and "epsilon" in getattr(agent, "__dict__", ())
        if explores:
            agent.epsilon = 0.0
        for obs, legal in observations_of(env.rules).items():
            mask = env.mask_of(legal)
            facts = {"env": env, "obs": obs, "info": {"action_mask": mask}}
            [(move, _)] = Counter(choose(facts) for _ in range(_ASKS)).most_common(1)
            moves[obs] = move if mask[move] else STAND  # as the environment plays it
        if explores:
            agent.epsilon = epsilon
        return read_table(moves, env.rules)
