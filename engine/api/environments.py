"""`predict` and `train` in a Gymnasium environment.

Gymnasium's Blackjack, if nothing changes it, is reported like the built-in game, with exact values.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Any

import numpy as np

from engine.analysis.scoring import prediction_truth
from engine.api.env_policies import EnvPolicy, env_name, observations_by_cell, policy_in
from engine.api.fields import (
    common_fields,
    control_fields,
    predicted_row,
    predicted_states,
    scored_fields,
    trained_row,
)
from engine.api.policy_kinds import Policy, policy_name
from engine.api.results.learned import Predicted, Trained
from engine.api.results.rows import TrainedRow
from engine.api.resuming import Resumed
from engine.common.errors import InputError, quote
from engine.game.moves import MOVE_NAMES
from engine.game.rules import Rules
from engine.game.states import STATE_COUNT
from engine.gym.env_agent import EnvAgent
from engine.gym.opening import blackjack_rules, has_blackjack_spaces, opened
from engine.gym.spaces import Env
from engine.learning.agent import Progress
from engine.learning.entries import new_entries
from engine.learning.estimates import ActionValues, Estimates, StateValues
from engine.learning.saving import Saved, blaming
from engine.learning.settings import Settings
from engine.learning.verdicts import Certainty, judge


def _as_built_in(agent: EnvAgent, estimates: Estimates, rules: Rules) -> dict[str, Any]:
    """The fields of the same estimates, with states numbered as the built-in game numbers them."""
    entries = new_entries(STATE_COUNT, 1 if agent.method.predicts else len(MOVE_NAMES))
    for cell, observation in observations_by_cell(rules).items():
        learned = estimates.entries[agent.numbering.state_of[observation]]
        entries[cell, : len(learned)] = learned
    own = {each.name: getattr(estimates, each.name) for each in fields(estimates)}
    return own | {"settings": replace(estimates.settings, rules=rules), "entries": entries}


def _fields(agent: EnvAgent, estimates: Estimates) -> dict[str, Any]:
    rules = blackjack_rules(agent.env, agent.step_limit)
    return common_fields(estimates) | {
        "rules": rules.name if rules else None,
        "env": env_name(agent.env),
        "truncated": agent.truncated,
        "mean_return": estimates.outcomes.total / estimates.episodes,
    }


def _saved(agent: EnvAgent, source: str | Env | None, resumed: Resumed | None) -> Saved:
    if source is None and resumed:
        source = resumed.saved.facts["opens_as"]
    # An id without its module, since opening a file must import nothing.
    opens_as = source.rpartition(":")[2] if isinstance(source, str) else None
    return agent.saved().plus({"env": env_name(agent.env), "opens_as": opens_as}, {})


@contextmanager
def _opened(
    source: str | Env | None, settings: Settings, max_steps: object, resumed: Resumed | None
) -> Iterator[tuple[Env, int]]:
    """With its step limit. For a saved agent it must be the one that it learned in."""
    if resumed is None:
        assert source is not None
        with opened(source, settings.rules, max_steps) as made:
            yield made
        return
    path, saved = resumed
    if not resumed.in_env:
        raise InputError(f"{path} learned the built-in game, so it takes no environment")
    with blaming(path):
        own_limit = saved.count("step_limit")
        learned_in, opens_as = str(saved.facts["env"]), saved.facts["opens_as"]
    if (source := opens_as if source is None else source) is None:
        raise InputError(f"{path} learned in a {learned_in} made in Python; pass one again as env")
    max_steps = own_limit if max_steps is None else max_steps
    with opened(source, settings.rules, max_steps) as (env, limit):
        if (env_name(env), limit) != (learned_in, own_limit):
            raise InputError(f"{path} goes on in {quote(learned_in)}, cut at {own_limit:,} steps")
        yield env, limit


def _recall(agent: EnvAgent, resumed: Resumed) -> None:
    path, saved = resumed
    if saved.arrays.get("value", np.empty(0)).shape != agent.learner.entries.shape:
        name = env_name(agent.env)
        raise InputError(f"{path} has other observations or actions than this {name}")
    with blaming(path):
        agent.recall(saved)


def _recall_policy(played: EnvPolicy, luck: random.Random, resumed: Resumed) -> None:
    """It may be code, so the file holds only its fingerprint."""
    path, saved = resumed
    if played.fingerprint != saved.facts["fingerprint"]:
        own = quote(saved.facts.get("policy"))
        raise InputError(f"{path} goes on with its own policy; give {own} again, as it was")
    with blaming(path):
        version, words, _ = luck.getstate()
        words = saved.array("policy_luck", np.array(words, np.uint32)).tolist()
        luck.setstate((version, tuple(words), None))


def predict_in(
    source: str | Env | None,
    settings: Settings,
    policy: Policy | None,
    episodes: int,
    max_steps: object,
    progress: Progress | None,
    resumed: Resumed | None,
) -> Predicted:
    with _opened(source, settings, max_steps, resumed) as (env, limit):
        rules, luck = blackjack_rules(env, limit), random.Random(settings.seed)
        if policy is None:
            policy = "stick-20" if has_blackjack_spaces(env) else "random"
        function, chart, fingerprint, notes = played = policy_in(policy, env, rules, luck)
        agent = EnvAgent(env, settings, settings.prediction_method, limit, function)
        if resumed:
            _recall_policy(played, luck, resumed)
            _recall(agent, resumed)
        agent.advance(episodes, progress=progress)
        saved = _saved(agent, source, resumed).plus(
            {"policy": policy_name(policy), "fingerprint": fingerprint},
            {"policy_luck": np.array(luck.getstate()[1], np.uint32)},
        )
    estimates = agent.snapshot()
    if rules and chart:
        built_in = StateValues(**_as_built_in(agent, estimates, rules))
        states = predicted_states(built_in, prediction_truth(built_in.settings, chart, in_env=True))
    else:
        states = [
            predicted_row({"observation": observation}, estimates, state, np.nan)
            for state, observation in enumerate(agent.numbering.observations)
        ]
    shared, name = _fields(agent, estimates), policy_name(policy)
    return Predicted(
        **shared, policy_name=name, notes=list(notes), chart=chart, states=states, agent=saved
    )


def _trained_observations(agent: EnvAgent, estimates: Estimates) -> list[TrainedRow]:
    actions, observations = agent.numbering.actions, agent.numbering.observations
    everything = (1 << len(actions)) - 1
    legal = np.array([agent.masks.get(state, everything) for state in range(len(observations))])
    verdicts = judge(estimates.values, estimates.errors, legal, tie=0.0)
    rows: list[TrainedRow] = []
    for state, observation in enumerate(observations):
        names = {
            move: str(action) for move, action in enumerate(actions) if legal[state] >> move & 1
        }
        best = int(verdicts.best[state]) if verdicts.certainty[state] else None
        decided = bool(verdicts.certainty[state] == Certainty.DECIDED)
        row = trained_row(estimates, state, names, best, decided)
        rows.append(
            {"observation": observation, **row, "action": None if best is None else actions[best]}
        )
    return rows


def _trained(agent: EnvAgent, saved: Saved) -> Trained:
    estimates = agent.snapshot()
    trained = Trained(
        **_fields(agent, estimates),
        **control_fields(estimates),
        win_rate=estimates.outcomes.won / estimates.episodes,
        states=[],
        agent=saved,
    )
    if not (rules := blackjack_rules(agent.env, agent.step_limit)):
        return replace(trained, states=_trained_observations(agent, estimates))
    action_values = ActionValues(**_as_built_in(agent, estimates, rules))
    return replace(trained, **scored_fields(action_values, in_env=True))


def train_in(
    source: str | Env | None,
    settings: Settings,
    episodes: int,
    max_steps: object,
    progress: Progress | None,
    resumed: Resumed | None,
) -> Trained:
    with _opened(source, settings, max_steps, resumed) as (env, limit):
        agent = EnvAgent(env, settings, settings.control_method, limit)
        if resumed:
            _recall(agent, resumed)
        agent.advance(episodes, progress=progress)
        return _trained(agent, _saved(agent, source, resumed))
