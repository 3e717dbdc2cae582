"""`train`: control."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from engine.api.arguments import check_run, given
from engine.api.fields import common_fields, control_fields, scored_fields
from engine.api.results.learned import Trained
from engine.api.resuming import Resumed, opened_agent
from engine.api.run_arguments import asked_settings, refuse_step_limit
from engine.common.cores import thread_count
from engine.common.errors import InputError
from engine.common.parsing import parse_count
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.runtime.agents import new_control
from engine.learning.runtime.control import Control
from engine.learning.settings import BOOK_METHOD, DEFAULT_EPISODES, EPISODE_CAP

if TYPE_CHECKING:
    from engine.api.results.learned_count import LearnedCount

_WIN_RATE_POINTS = 200


def is_to_count(count: bool, level: object, spread: object, resumed: Resumed | None) -> bool:
    """Whether `train`, given these, learns to count."""
    return bool(count or given(level=level, spread=spread) or (resumed and resumed.counts))


def _win_rates(agent: Control, episodes: int, progress: Progress | None) -> list[tuple[int, float]]:
    """Play ordinary deals, noting on the way how many of all so far were won."""
    goal, rates = agent.episodes + episodes, []
    while agent.episodes < goal:
        step = min(-(-episodes // _WIN_RATE_POINTS), goal - agent.episodes)
        agent.advance(step, progress=progress)
        rates.append((agent.episodes, agent.outcomes.won / agent.episodes))
    return rates


def _trained(agent: Control, limit: int | None, progress: Progress | None) -> Trained:
    win_rates = []
    if limit is None and agent.settings.settles(agent.method):
        agent.advance(EPISODE_CAP, until_settled=True, progress=progress)
    elif agent.method.exploring_starts:
        agent.advance(limit or DEFAULT_EPISODES, progress=progress)
    else:
        win_rates = _win_rates(agent, limit or DEFAULT_EPISODES, progress)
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
    such as "1..0.1", or "1/n". With `every_visit`, "epsilon-soft" and "exploring-starts" learn from
    more than a state's first visit; the other methods have no such choice.
    `adaptive` plays on that many `threads`, one for each core by default, with the same result.
    The other arguments are as in `predict`.

        learned = engine.train("q-learning", episodes="200k", seed=1)
        learned.Q[16, 10, False], learned.wrong_cells, learned.plot()

    With `count` it goes on to learn a count system, with tags from −`level` to `level` (1 to 3) and
    bets from 1 to `spread` (12). The rules are then vegas-strip by default.

        engine.train(count=True, level=3).tags
    """
    check_run(method=method, progress=progress, every_visit=every_visit, count=count)
    limit = None if episodes is None else parse_count(episodes, "episodes")
    length, threads = limit or DEFAULT_EPISODES, thread_count(threads)
    asked = given(rules=rules, method=method or None, epsilon=epsilon, gamma=gamma, alpha=alpha)
    asked |= given(every_visit=bool(every_visit) or None, seed=seed)
    resumed = None if resume is None else opened_agent(resume, asked)
    counting = is_to_count(count, level, spread, resumed)
    if env is not None or (resumed and resumed.in_env):
        if counting:
            raise InputError("counting is learned in the built-in game, and not in an environment")
        from engine.api.environments import train_in  # loads Gymnasium

        asked = {"method": BOOK_METHOD} | asked
        settings = resumed.saved.settings if resumed else asked_settings(asked, length)
        return train_in(env, settings, length, max_steps, progress, resumed)
    refuse_step_limit(max_steps)
    if counting:
        from engine.api.training_count import learn_to_count

        own = given(level=level, spread=spread)
        return learn_to_count(asked, resumed, own, limit, threads, progress)
    if resumed:
        return _trained(resumed.agent(Control, threads), limit, progress)
    return _trained(new_control(asked_settings(asked, length), threads), limit, progress)
