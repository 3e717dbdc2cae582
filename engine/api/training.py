"""`train`: control."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from engine.api.arguments import check_run, given
from engine.api.fields import common_fields, control_fields, scored_fields
from engine.api.results import Trained
from engine.api.resuming import opened_agent, recalled_agent
from engine.api.run_arguments import asked_settings, refuse_step_limit
from engine.common.cores import thread_count
from engine.common.errors import InputError
from engine.common.parsing import parse_count
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.runtime.game_agent import Control
from engine.learning.settings import BOOK_METHOD, DEFAULT_EPISODES, EPISODE_CAP

if TYPE_CHECKING:
    from engine.api.learned_count import LearnedCount

_WIN_RATE_POINTS = 200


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
        refuse_step_limit(max_steps)
        limit = None if episodes is None else length
        return learn_to_count(asked, resumed, counting, limit, threads, progress)
    if resumed and resumed[1].facts["kind"] == "environment":
        from engine.api.environments import resume_in  # loads Gymnasium

        return resume_in(env, *resumed, length, max_steps, progress)
    if env is not None:
        from engine.api.environments import train_in

        if resumed:
            raise InputError(f"{resume} learned the built-in game, so it takes no environment")
        settings = asked_settings({"method": BOOK_METHOD} | asked, length)
        return train_in(env, settings, length, max_steps, progress)
    refuse_step_limit(max_steps)
    agent = recalled_agent(*resumed, Control) if resumed else Control(asked_settings(asked, length))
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
