"""`simulate`: a fixed policy, from the real shoe."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from engine.api.arguments import check_run, given, load_rules
from engine.api.policies import playable
from engine.api.policy_kinds import Policy, policy_name
from engine.api.results.simulated import Simulated
from engine.common.cores import thread_count
from engine.common.parsing import parse_count, parse_seed
from engine.game.rules import Rules, usual_rules
from engine.learning.agent import Progress
from engine.learning.runtime.simulation import Simulator

if TYPE_CHECKING:
    from engine.api.results.counted_play import CountedPlay
    from engine.charts.system_files import SystemSource

SIMULATED_EPISODES = 10_000_000


@overload
def simulate(
    policy: Policy = ...,
    *,
    rules: Rules | str | Path | None = ...,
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
    rules: Rules | str | Path | None = None,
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

        engine.simulate(system="zen", unit=25, bankroll="20k").risk_of_ruin

    The default is 10 million `episodes` of the textbook game, or for a player who counts, 100
    million of vegas-strip.
    """
    check_run(progress=progress)
    counting = given(system=system, indices=indices, bets=bets, spread=spread)
    counting |= given(unit=unit, bankroll=bankroll, rounds_per_hour=rounds_per_hour)
    rules = load_rules(usual_rules(counting=bool(counting)) if rules is None else rules)
    seed, threads = parse_seed(seed), thread_count(threads)
    if counting:
        from engine.api.simulating_count import simulate_counted

        return simulate_counted(policy, rules, episodes, threads, seed, progress, **counting)
    count = parse_count(SIMULATED_EPISODES if episodes is None else episodes, "episodes")
    chart, notes = playable(policy, rules)
    simulation = Simulator(rules, chart, seed).run(count, threads, progress)
    return Simulated(
        rules=rules.name, policy=policy_name(policy), notes=notes, seed=seed, **asdict(simulation)
    )
