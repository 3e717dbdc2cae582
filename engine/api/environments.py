"""`predict` and `train` in a Gymnasium environment.

Gymnasium's Blackjack, if nothing changes it, is reported like the built-in game, with exact values.
"""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from engine.analysis.scoring import prediction_truth
from engine.api.env_policies import env_name, observations_by_cell, policy_in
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
from engine.learning.saving import blaming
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


def predict_in(
    name: str | Env,
    settings: Settings,
    policy: Policy | None,
    episodes: int,
    max_steps: object,
    progress: Progress | None,
) -> Predicted:
    with opened(name, settings.rules, max_steps) as (env, limit):
        rules = blackjack_rules(env, limit)
        if policy is None:
            policy = "stick-20" if has_blackjack_spaces(env) else "random"
        function, chart = policy_in(policy, env, rules, settings.seed)
        agent = EnvAgent(env, settings, settings.prediction_method, limit, function)
        agent.advance(episodes, progress=progress)
    estimates = agent.snapshot()
    if rules and chart:
        built_in = StateValues(**_as_built_in(agent, estimates, rules))
        states = predicted_states(built_in, prediction_truth(built_in.settings, chart, in_env=True))
    else:
        states = [
            predicted_row({"observation": observation}, estimates, state, np.nan)
            for state, observation in enumerate(agent.numbering.observations)
        ]
    shared = _fields(agent, estimates)
    return Predicted(**shared, policy_name=policy_name(policy), chart=chart, states=states)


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


def _trained(agent: EnvAgent, env: str | Env, episodes: int, progress: Progress | None) -> Trained:
    agent.advance(episodes, progress=progress)
    estimates = agent.snapshot()
    # An id without its module, since opening a file must import nothing.
    opens_as = env.rpartition(":")[2] if isinstance(env, str) else None
    trained = Trained(
        **_fields(agent, estimates),
        **control_fields(estimates),
        win_rate=estimates.outcomes.won / estimates.episodes,
        states=[],
        agent=agent.saved().plus({"env": env_name(agent.env), "opens_as": opens_as}, {}),
    )
    if not (rules := blackjack_rules(agent.env, agent.step_limit)):
        return replace(trained, states=_trained_observations(agent, estimates))
    action_values = ActionValues(**_as_built_in(agent, estimates, rules))
    return replace(trained, **scored_fields(action_values, in_env=True))


def train_in(
    name: str | Env, settings: Settings, episodes: int, max_steps: object, progress: Progress | None
) -> Trained:
    with opened(name, settings.rules, max_steps) as (env, limit):
        return _trained(
            EnvAgent(env, settings, settings.control_method, limit), name, episodes, progress
        )


def resume_in(
    name: str | Env | None,
    resumed: Resumed,
    episodes: int,
    max_steps: object,
    progress: Progress | None,
) -> Trained:
    path, saved = resumed
    if not resumed.in_env:
        raise InputError(f"{path} learned the built-in game, so it takes no environment")
    with blaming(path):
        settings, own_limit = saved.settings, saved.count("step_limit")
        learned_in, opens_as = str(saved.facts["env"]), saved.facts["opens_as"]
    if (name := opens_as if name is None else name) is None:
        raise InputError(f"{path} learned in a {learned_in} made in Python; pass one again as env")
    max_steps = own_limit if max_steps is None else max_steps
    with opened(name, settings.rules, max_steps) as (env, limit):
        if (env_name(env), limit) != (learned_in, own_limit):
            raise InputError(f"{path} goes on in {quote(learned_in)}, cut at {own_limit:,} steps")
        agent = EnvAgent(env, settings, settings.control_method, limit)
        if saved.arrays.get("value", np.empty(0)).shape != agent.learner.entries.shape:
            raise InputError(f"{path} has other observations or actions than this {env_name(env)}")
        with blaming(path):
            agent.recall(saved)
        return _trained(agent, name, episodes, progress)
