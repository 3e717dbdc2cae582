"""`train` for an agent that learns to count."""

from typing import Any

from engine.analysis.counting import check_countable, exact_indices, removal_effects
from engine.analysis.scoring import Scorer
from engine.api.results.counted_play import count_row
from engine.api.results.index_rows import by_card, index_row
from engine.api.results.learned_count import LearnedCount
from engine.api.resuming import Resumed
from engine.api.run_arguments import asked_settings
from engine.charts.named_systems import name_of
from engine.charts.system_parts import MAX_BET
from engine.charts.systems import USUAL_SPREAD, System, correlation
from engine.common.errors import InputError
from engine.common.parsing import MAX_EPISODES, parse_count
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.counting.agent import CountingAgent
from engine.learning.counting.estimates import CountEstimates, Learning
from engine.learning.counting.tags import MAX_LEVEL
from engine.learning.counting.worth import at_counts
from engine.learning.runtime.agents import new_control
from engine.learning.saving import blaming
from engine.learning.settings import Settings

_HIGHEST = {"level": MAX_LEVEL, "spread": MAX_BET}


def _check_settings(settings: Settings) -> None:
    check_countable(settings.rules)
    usual = Settings().facts()
    for name, value in settings.facts().items():
        if name not in ("rules", "seed", "episodes") and value != usual[name]:
            raise InputError(
                f"counting starts from the adaptive method's chart, with its usual settings;"
                f" it cannot have {name} {value}"
            )


def _agent(
    asked: dict[str, Any], resumed: Resumed | None, own: dict[str, int], threads: int
) -> CountingAgent:
    settings = resumed.saved.settings if resumed else asked_settings(asked, counting=True)
    _check_settings(settings)
    agent = CountingAgent(
        new_control(settings, threads),
        own.get("level", 1),
        own.get("spread", USUAL_SPREAD),
        threads,
    )
    if resumed is None:
        return agent
    path, saved = resumed
    with blaming(path):
        if resumed.counts:
            agent = CountingAgent.recalled(saved, threads)
        else:
            agent.control.recall(saved)
    for name, value in own.items():
        if value != (kept := getattr(agent, name)):
            raise InputError(f"{path} goes on with its own {name}, {kept}, and not with {value}")
    return agent


def _system_fields(rules: Rules, known: CountEstimates) -> dict[str, Any]:
    if known.tags is None or known.effects is None or known.effect_errors is None:
        return {}
    effects, name = removal_effects(rules, known.chart), name_of(known.tags)
    exact = {each.choice: each.count for each in exact_indices(rules, known.tags)}
    return {
        "removal_effects": by_card(known.effects),
        "removal_effects_stderr": by_card(known.effect_errors),
        "exact_effects": by_card(effects),
        "tags": by_card(known.tags),
        "known_as": name,
        "betting_correlation": correlation(known.tags, effects),
        "indices": [index_row(each) | {"exact": exact.get(each.choice)} for each in known.indices],
        "bets": known.bets and list(known.bets),
        "system": System(f"learned {name or 'count'}", known.tags, known.indices, known.bets),
    }


def _worth_fields(known: CountEstimates) -> dict[str, Any]:
    if known.worth is None or known.tally is None or known.bets is None:
        return {}
    worth = known.worth
    return {
        "verdict": worth.verdict,
        "mean_return": worth.mean.value,
        "stderr": worth.mean.stderr,
        "sd": worth.sd.value,
        "score": worth.score and worth.score.value,
        "score_stderr": worth.score and worth.score.stderr,
        "by_count": [count_row(at) for at in at_counts(known.tally, known.bets)],
    }


def learn_to_count(
    asked: dict[str, Any],
    resumed: Resumed | None,
    own: dict[str, Any],
    episodes: int | None,
    threads: int,
    progress: Progress | None,
) -> LearnedCount:
    """`asked` has what was given of the chart's settings, and `own` of the level and spread."""
    own = {name: parse_count(value, name, high=_HIGHEST[name]) for name, value in own.items()}
    agent = _agent(asked, resumed, own, threads)
    agent.advance(episodes or MAX_EPISODES, progress=progress)
    known, settings = agent.snapshot(), agent.settings
    return LearnedCount(
        rules=settings.rules.name,
        level=agent.level,
        spread=agent.spread,
        seed=settings.seed,
        episodes=agent.episodes,
        episodes_by_stage={Learning(at).words: each for at, each in enumerate(known.episodes)},
        seconds=known.seconds,
        settled=known.settled,
        wrong_cells=int(Scorer(settings).wrong_cells(known.chart).sum()),
        **_system_fields(settings.rules, known),
        **_worth_fields(known),
        chart=known.chart,
        agent=agent.saved(),
    )
