"""The API's Monte Carlo runs."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from engine.analysis.scoring import prediction_truth
from engine.api.arguments import check_run, load_rules
from engine.api.entries import common_fields, predicted_states, scored_fields
from engine.api.policies import Policy, load_policy, policy_name
from engine.api.results import Predicted, Simulated, Trained
from engine.common.cores import thread_count
from engine.common.errors import InputError
from engine.common.parsing import parse_count, parse_seed
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.runtime.game_agent import Control, Prediction
from engine.learning.runtime.simulation import Simulator
from engine.learning.settings import DEFAULT_EPISODES, EPISODE_CAP, Settings

SIMULATED_EPISODES = 10_000_000
_WIN_RATE_POINTS = 200


def _refuse_step_limit(max_steps: object) -> None:
    if max_steps is not None:
        raise InputError("a step limit is for environments; a round of Blackjack ends by itself")


def predict(
    policy: Policy | None = None,
    *,
    rules: Rules | str | Path = "textbook",
    episodes: int | str = DEFAULT_EPISODES,
    method: str = "first-visit",
    gamma: float | str = 1.0,
    alpha: float | str | None = None,
    seed: int | str | None = None,
    env: Any = None,
    max_steps: int | str | None = None,
    progress: Progress | None = None,
) -> Predicted:
    """Estimate V of a policy (stick-20 by default) from ordinary deals, or in an environment."""
    check_run(method=method, progress=progress)
    rules, count = load_rules(rules), parse_count(episodes, "episodes")
    settings = Settings.checked(rules, prediction=method, gamma=gamma, alpha=alpha, seed=seed)
    if env is not None:
        from engine.api.environments import predict_in  # loads Gymnasium

        return predict_in(env, settings, policy, count, max_steps, progress)
    _refuse_step_limit(max_steps)
    policy = "stick-20" if policy is None else policy
    chart = load_policy(policy, rules)
    agent = Prediction(settings, chart)
    agent.advance(count, progress=progress)
    estimates = agent.snapshot()
    return Predicted(
        **common_fields(estimates, settings.prediction),
        policy=policy_name(policy),
        mean_return=agent.outcomes.total / count,
        states=predicted_states(estimates, prediction_truth(settings, chart)),
    )


def train(
    method: str | None = None,
    *,
    rules: Rules | str | Path = "textbook",
    episodes: int | str | None = None,
    epsilon: float | str | None = None,
    gamma: float | str = 1.0,
    alpha: float | str | None = None,
    every_visit: bool = False,
    seed: int | str | None = None,
    env: Any = None,
    max_steps: int | str | None = None,
    progress: Progress | None = None,
) -> Trained:
    """Learn a policy. With no number of episodes, `adaptive` runs until it has settled."""
    check_run(method="" if method is None else method, every_visit=every_visit, progress=progress)
    every_visit = bool(every_visit)
    settings = Settings.checked(
        load_rules(rules),
        method=method or (None if env is None else "epsilon-soft"),
        epsilon=epsilon,
        gamma=gamma,
        alpha=alpha,
        every_visit=every_visit,
        seed=seed,
    )
    count = parse_count(DEFAULT_EPISODES if episodes is None else episodes, "episodes")
    settings = replace(settings, episodes=count)
    if env is not None:
        from engine.api.environments import train_in  # loads Gymnasium

        return train_in(env, settings, count, max_steps, progress)
    _refuse_step_limit(max_steps)
    agent, win_rates = Control(settings), []
    if episodes is None and settings.settles(agent.method):
        agent.advance(EPISODE_CAP, until_settled=True, progress=progress)
    elif agent.method.exploring_starts:
        agent.advance(count, progress=progress)
    else:
        while agent.episodes < count:
            step = min(-(-count // _WIN_RATE_POINTS), count - agent.episodes)
            agent.advance(step, progress=progress)
            win_rates.append((agent.episodes, agent.outcomes.won / agent.episodes))
    action_values = agent.snapshot()
    return Trained(
        **common_fields(action_values, settings.method),
        epsilon=settings.epsilon_of(agent.method),
        every_visit=settings.visits_every(agent.method),
        **scored_fields(action_values),
        mean_return=agent.outcomes.total / count if win_rates else None,
        win_rate=win_rates[-1][1] if win_rates else None,
        win_rates=win_rates,
    )


def simulate(
    policy: Policy = "optimal",
    *,
    rules: Rules | str | Path = "textbook",
    episodes: int | str = SIMULATED_EPISODES,
    threads: int | str | None = None,
    seed: int | str | None = None,
    progress: Progress | None = None,
) -> Simulated:
    """Play a fixed policy from the real shoe. Any number of threads gives the same result."""
    check_run(progress=progress)
    rules, seed, count = load_rules(rules), parse_seed(seed), parse_count(episodes, "episodes")
    threads = thread_count(threads)
    simulation = Simulator(rules, load_policy(policy, rules), seed).run(count, threads, progress)
    return Simulated(rules=rules.name, policy=policy_name(policy), seed=seed, **asdict(simulation))
