"""A policy as an environment plays it: a function of its observations."""

import hashlib
import json
import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.api.policies import as_function, by_observation, in_blackjack_words, playable
from engine.api.policy_kinds import Policy, policy_name
from engine.charts.answers import plain
from engine.charts.chart import Chart, cells_of
from engine.charts.observations import Observation
from engine.common.errors import InputError, quote
from engine.common.parsing import read_text
from engine.game.moves import HIT, HIT_OR_STAND, STAND
from engine.game.rules import TEXTBOOK, Rules
from engine.game.states import hand_and_up
from engine.gym.opening import has_blackjack_spaces
from engine.gym.spaces import Env, Numbering


class EnvPolicy(NamedTuple):
    function: Callable[[Any], Any] | None  # None is random play
    chart: Chart | None  # if its exact values can be known
    fingerprint: str  # it tells one chart or table from another
    notes: Sequence[str] = ()  # how it was read


def observations_by_cell(rules: Rules) -> dict[int, Observation]:
    return {cell: Observation.of(*hand_and_up(cell)) for cell in cells_of(rules).tolist()}


def env_name(env: Env) -> str:
    return env.spec.id if env.spec else type(env).__name__


def _saved_policy(path: Path, env: Env) -> dict[Any, Any]:
    text, numbering = read_text(path), Numbering(env)
    try:
        saved = json.loads(text)
        actions = {
            tuple(seen) if isinstance(seen := entry["observation"], list) else seen: entry["action"]
            for entry in saved["states"]
            if entry["action"] is not None
        }
        fits = saved["env"] == env_name(env) and actions.keys() <= numbering.state_of.keys()
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{path} is not a policy saved by train --env --out") from None
    if not fits:
        raise InputError(
            f"{path}, saved for {quote(saved['env'])}, does not fit this {env_name(env)}"
        )
    for seen, action in actions.items():
        if not numbering.is_action(action):
            raise InputError(f"{path} plays {quote(action)} at {seen}, which is not an action")
    return actions


def _as_given(policy: Policy, env: Env) -> EnvPolicy:
    numbering, notes = Numbering(env), []
    first, count = numbering.actions.start, len(numbering.state_of)
    if isinstance(policy, Mapping):
        policy = by_observation(policy, numbering.state_of, f"an observation of {env_name(env)}")
        fingerprint = _digest([plain(policy.get(each)) for each in numbering.observations])
        if lacking := count - len(policy):
            notes = [f"It lacks {lacking:,} of {count:,} observations, which play action {first}."]
    elif isinstance(policy, np.ndarray):
        fingerprint = _digest(policy.tolist())
    elif callable(policy):
        fingerprint = "custom"  # asking it might change what it answers
        notes = ["A function cannot be checked on resuming, so it must be the same one."]
    else:
        raise InputError(
            f"this environment cannot play {quote(policy_name(policy))}; "
            "use random or a .json file saved by train --env --out"
        )
    return EnvPolicy(as_function(policy, first), None, fingerprint, notes)


def _hit_chances(chart: Chart) -> dict[Observation, float]:
    cells = observations_by_cell(TEXTBOOK)
    chances = chart.chances(np.array(list(cells)), np.array(HIT_OR_STAND))[:, HIT].tolist()
    return dict(zip(cells.values(), chances, strict=True))


def _from_chart(chart: Chart, luck: random.Random) -> Callable[[Any], Any]:
    hits = _hit_chances(chart)

    def move(observation: Any) -> int:
        if observation not in hits:
            raise InputError(f"a chart has no cell for the observation {observation}")
        return HIT if luck.random() < hits[observation] else STAND

    return move


def _digest(data: object) -> str:
    return hashlib.sha256(repr(data).encode()).hexdigest()


def policy_in(policy: Policy, env: Env, rules: Rules | None, luck: random.Random) -> EnvPolicy:
    """`rules` is None outside plain Blackjack. A chart that mixes its moves draws on `luck`."""
    name = policy_name(policy).lower()
    if name == "random" and not rules:
        return EnvPolicy(None, None, name)
    if name.endswith(".json") and not rules:
        policy = _saved_policy(Path(str(policy)), env)
    if not has_blackjack_spaces(env):
        return _as_given(policy, env)
    if rules or isinstance(policy, str | Path | Chart):
        chart, notes = playable(policy, rules or TEXTBOOK)
        return EnvPolicy(_from_chart(chart, luck), chart, _digest(_hit_chances(chart)), notes)
    given = _as_given(policy, env)
    assert given.function
    return given._replace(function=in_blackjack_words(given.function))
