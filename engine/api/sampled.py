"""The API's Monte Carlo runs."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, overload

from engine.analysis.scoring import prediction_truth
from engine.api.arguments import check_run, load_rules
from engine.api.fields import common_fields, control_fields, predicted_states, scored_fields
from engine.api.policies import playable
from engine.api.policy_kinds import Policy, policy_name
from engine.api.results import Predicted, Simulated, Trained
from engine.api.resuming import given, opened_agent
from engine.common.cores import thread_count
from engine.common.errors import InputError
from engine.common.parsing import parse_count, parse_seed
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.runtime.game_agent import Control, Prediction, recalled
from engine.learning.runtime.simulation import Simulator
from engine.learning.saving import Saved, blaming
from engine.learning.settings import BOOK_METHOD, DEFAULT_EPISODES, EPISODE_CAP, Settings

if TYPE_CHECKING:
    from engine.api.counted_result import CountedPlay
    from engine.api.learned_count import LearnedCount
    from engine.charts.system_files import SystemSource

SIMULATED_EPISODES = 10_000_000
_WIN_RATE_POINTS = 200

Recalled = TypeVar("Recalled", Prediction, Control)


def _refuse_step_limit(max_steps: object) -> None:
    if max_steps is not None:
        raise InputError("a step limit is for environments; a round of Blackjack ends by itself")


def _recalled(path: Path, saved: Saved, kind: type[Recalled]) -> Recalled:
    with blaming(path):
        agent = recalled(saved)
    assert isinstance(agent, kind)
    return agent


def predict(
    policy: Policy | None = None,
    *,
    rules: Rules | str | Path | None = None,
    episodes: int | str = DEFAULT_EPISODES,
    method: str | None = None,
    gamma: float | str | None = None,
    alpha: float | str | None = None,
    seed: int | str | None = None,
    env: Any = None,
    max_steps: int | str | None = None,
    resume: str | Path | None = None,
    progress: Progress | None = None,
) -> Predicted:
    """Estimate V of a policy (stick-20 by default) from ordinary deals, or in an environment.

    `policy` is a name, a file, a result's `chart`, a function or a Q-table. `method` is
    "first-visit" (the default), "every-visit", "off-policy", "off-policy-ordinary" or "td0".
    `gamma` is the discount, and `alpha` a constant step in place of the running mean. `env` is a
    Gymnasium id or environment, whose episodes are cut at `max_steps`. With `resume`, a saved agent
    plays that many more `episodes`. `progress` is called with the number played so far.

        engine.predict("stick-20", episodes="500k", seed=1).V[18, 7, False]
    """
    check_run(method="" if method is None else method, progress=progress)
    count = parse_count(episodes, "episodes")
    asked = given(rules=rules, prediction=method, gamma=gamma, alpha=alpha, seed=seed)
    notes: list[str] = []
    if resume is not None:
        if policy is not None or env is not None:
            raise InputError("a saved agent goes on with its own policy, in the built-in game")
        path, saved = opened_agent(resume, True, asked)
        agent, name = _recalled(path, saved, Prediction), str(saved.facts.get("policy", "custom"))
    else:
        settings = _settings(asked, count)
        if env is not None:
            from engine.api.environments import predict_in  # loads Gymnasium

            return predict_in(env, settings, policy, count, max_steps, progress)
        policy = "stick-20" if policy is None else policy
        chart, notes = playable(policy, settings.rules)
        agent, name = Prediction(settings, chart), policy_name(policy)
    _refuse_step_limit(max_steps)
    agent.advance(count, progress=progress)
    estimates = agent.snapshot()
    return Predicted(
        **common_fields(estimates),
        policy_name=name,
        chart=agent.chart,
        notes=notes,
        mean_return=agent.outcomes.total / agent.episodes,
        states=predicted_states(estimates, prediction_truth(agent.settings, agent.chart)),
        agent=agent.saved().plus({"policy": name}, {}),
    )


def _settings(asked: dict[str, Any], episodes: int) -> Settings:
    rules = load_rules(asked.get("rules", "textbook"))
    rest = {name: value for name, value in asked.items() if name != "rules"}
    return replace(Settings.checked(rules, **rest), episodes=episodes)


def _win_rates(agent: Control, episodes: int, progress: Progress | None) -> list[tuple[int, float]]:
    """Play ordinary deals, noting on the way how many of all so far were won."""
    goal, rates = agent.episodes + episodes, []
    while agent.episodes < goal:
        step = min(-(-episodes // _WIN_RATE_POINTS), goal - agent.episodes)
        agent.advance(step, progress=progress)
        rates.append((agent.episodes, agent.outcomes.won / agent.episodes))
    return rates


@overload
def train(
    method: str | None = ...,
    *,
    rules: Rules | str | Path | None = ...,
    episodes: int | str | None = ...,
    epsilon: float | str | None = ...,
    gamma: float | str | None = ...,
    alpha: float | str | None = ...,
    every_visit: bool = ...,
    seed: int | str | None = ...,
    env: Any = ...,
    max_steps: int | str | None = ...,
    resume: str | Path | None = ...,
    threads: int | str | None = ...,
    progress: Progress | None = ...,
) -> Trained: ...


@overload
def train(method: str | None = ..., **counting: Any) -> "LearnedCount": ...


def train(  # type: ignore[misc]
    method: str | None = None,
    *,
    rules: Rules | str | Path | None = None,
    episodes: int | str | None = None,
    epsilon: float | str | None = None,
    gamma: float | str | None = None,
    alpha: float | str | None = None,
    every_visit: bool = False,
    seed: int | str | None = None,
    env: Any = None,
    max_steps: int | str | None = None,
    resume: str | Path | None = None,
    threads: int | str | None = None,
    progress: Progress | None = None,
    count: bool = False,
    level: int | str | None = None,
    spread: int | str | None = None,
) -> "Trained | LearnedCount":
    """Learn a policy. With no number of episodes, `adaptive` runs until it has settled.

    `method` is "adaptive" (the default), "epsilon-soft", "exploring-starts", "off-policy", "sarsa",
    "expected-sarsa" or "q-learning". `epsilon` is the chance of a random move: a number, a line
    such as "1..0.1", or "1/n". `every_visit` learns from more than a state's first visit. The other
    arguments are as in `predict`.

        learned = engine.train("q-learning", episodes="200k", seed=1)
        learned.Q[16, 10, False], learned.wrong_cells, learned.plot()

    With `count` it goes on to learn a count system, with tags from −`level` to `level` (1 to 3) and
    bets from 1 to `spread` (12), on that many `threads`. The rules are then vegas-strip by default.

        engine.train(count=True, level=3).tags
    """
    check_run(method="" if method is None else method, every_visit=every_visit, progress=progress)
    check_run(count=count)
    length = parse_count(DEFAULT_EPISODES if episodes is None else episodes, "episodes")
    asked = given(rules=rules, method=method or None, epsilon=epsilon, gamma=gamma, alpha=alpha)
    asked |= given(every_visit=bool(every_visit) or None, seed=seed)
    resumed = None if resume is None else opened_agent(resume, False, asked)
    threads, counting = thread_count(threads), given(level=level, spread=spread)
    if count or counting or (resumed and "counting" in resumed[1].facts):
        from engine.api.learning_count import learn_to_count

        if env is not None or (resumed and resumed[1].facts["kind"] == "environment"):
            raise InputError("counting is learned in the built-in game, and not in an environment")
        _refuse_step_limit(max_steps)
        limit = None if episodes is None else length
        return learn_to_count(asked, resumed, counting, limit, threads, progress)
    if resumed and resumed[1].facts["kind"] == "environment":
        from engine.api.environments import resume_in  # loads Gymnasium

        return resume_in(env, *resumed, length, max_steps, progress)
    if env is not None:
        from engine.api.environments import train_in

        if resumed:
            raise InputError(f"{resume} learned the built-in game, so it takes no environment")
        settings = _settings({"method": BOOK_METHOD} | asked, length)
        return train_in(env, settings, length, max_steps, progress)
    _refuse_step_limit(max_steps)
    agent = _recalled(*resumed, Control) if resumed else Control(_settings(asked, length))
    settings, win_rates = agent.settings, []
    if episodes is None and settings.settles(agent.method):
        agent.advance(EPISODE_CAP, until_settled=True, progress=progress)
    elif agent.method.exploring_starts:
        agent.advance(length, progress=progress)
    else:
        win_rates = _win_rates(agent, length, progress)
    learned = agent.snapshot()
    return Trained(
        **common_fields(learned),
        **control_fields(learned),
        **scored_fields(learned),
        mean_return=agent.outcomes.total / agent.episodes if win_rates else None,
        win_rate=win_rates[-1][1] if win_rates else None,
        win_rates=win_rates,
        agent=agent.saved(),
    )


@overload
def simulate(
    policy: Policy = ...,
    *,
    rules: Rules | str | Path = ...,
    episodes: int | str | None = ...,
    threads: int | str | None = ...,
    seed: int | str | None = ...,
    progress: Progress | None = ...,
) -> Simulated: ...


@overload
def simulate(policy: Policy = ..., **counting: Any) -> "CountedPlay": ...


def simulate(  # type: ignore[misc]
    policy: Policy = "optimal",
    *,
    rules: Rules | str | Path = "textbook",
    episodes: int | str | None = None,
    threads: int | str | None = None,
    seed: int | str | None = None,
    progress: Progress | None = None,
    system: "SystemSource | None" = None,
    indices: int | str | None = None,
    bets: Iterable[float] | str | None = None,
    spread: int | str | None = None,
    unit: float | str | None = None,
    bankroll: float | str | None = None,
    rounds_per_hour: float | str | None = None,
) -> Simulated:
    """Play a fixed policy from the real shoe. Any number of threads gives the same result.

    Unlike `solve`, it deals on down to the cut card. `policy` and `progress` are as in `predict`.

        engine.simulate("stick-17", rules="downtown", episodes="1m", seed=1).mean_return

    With any argument from `system` on, the player counts cards. `system` is a name ("hi-lo" by
    default), ten tags or a TOML file. `indices` is "all", "none" or how many of the most valuable.
    `bets` are the units at true counts of 0 or less, 1, 2 and so on; without them the best ramp
    from 1 to `spread` (12) is chosen on other rounds. `unit` and `bankroll` are in money.

        engine.simulate(rules="vegas-strip", system="zen", unit=25, bankroll="20k").risk_of_ruin

    There are 10 million `episodes` by default, or 100 million for a player who counts.
    """
    check_run(progress=progress)
    rules, seed, threads = load_rules(rules), parse_seed(seed), thread_count(threads)
    counting = given(system=system, indices=indices, bets=bets, spread=spread)
    counting |= given(unit=unit, bankroll=bankroll, rounds_per_hour=rounds_per_hour)
    if counting:
        from engine.api.counted_play import simulate_counted

        return simulate_counted(policy, rules, episodes, threads, seed, progress, **counting)
    count = parse_count(SIMULATED_EPISODES if episodes is None else episodes, "episodes")
    chart, notes = playable(policy, rules)
    simulation = Simulator(rules, chart, seed).run(count, threads, progress)
    return Simulated(
        rules=rules.name, policy=policy_name(policy), notes=notes, seed=seed, **asdict(simulation)
    )
