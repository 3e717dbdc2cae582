"""`simulate` for a player who counts."""

import math
import time
from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.counting import RAMP_SHARE, check_countable, indices_of
from engine.analysis.risk import hourly, risk_of_ruin
from engine.api.policies import playable
from engine.api.policy_kinds import Policy, policy_name
from engine.api.results.counted_play import CountedPlay, count_row
from engine.api.results.index_rows import by_card, index_row
from engine.api.results.rows import known
from engine.charts.named_systems import USUAL_SYSTEM
from engine.charts.system_files import load_system
from engine.charts.system_parts import MAX_BET, parse_bets
from engine.charts.systems import USUAL_SPREAD
from engine.common.errors import InputError, quote
from engine.common.parsing import parse_amount, parse_count
from engine.game.money import ROUNDS_PER_HOUR
from engine.game.rng import Stream
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.counting.bets import best_ramp
from engine.learning.counting.worth import Estimate, Worth, at_counts, worth_of
from engine.learning.runtime.counted_simulation import CountedSimulator

COUNTED_EPISODES = 100_000_000  # SCORE is then known to about 1
_FEWEST_FOR_A_RAMP, _MOST_FOR_A_RAMP = 10_000_000, 500_000_000


@dataclass(frozen=True)
class _Money:
    unit: float
    bankroll: float | None
    rounds_per_hour: float


def _money(unit: object, bankroll: object, hour: object) -> _Money:
    return _Money(
        parse_amount(unit, "unit"),
        None if bankroll is None else parse_amount(bankroll, "bankroll"),
        parse_amount(hour, "rounds per hour", high=10_000),
    )


def _index_limit(given: object) -> int | None:
    word = str(given).strip().lower()
    if word in ("all", "none"):
        return None if word == "all" else 0
    try:
        return parse_count(given, "indices", low=0)
    except InputError:
        raise InputError(f"indices must be all, none or a number, not {quote(given)}") from None


def _figures(**estimates: Estimate | None) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, estimate in estimates.items():
        value, error = estimate or (math.nan, None)
        fields[name], fields[f"{name}_stderr"] = known(value), error
    return fields


def _money_fields(worth: Worth, money: _Money) -> dict[str, Any]:
    win, swing = hourly(worth, money.unit, money.rounds_per_hour)
    ruin = risk_of_ruin(worth, money.bankroll / money.unit) if money.bankroll else None
    return {
        **vars(money),
        **_figures(hourly=win, hourly_sd=swing),
        "risk_of_ruin": ruin and ruin.chance,
        "risk_of_ruin_stderr": ruin and ruin.stderr,
        "risk_of_ruin_range": list(ruin.span) if ruin and ruin.span else None,
    }


def simulate_counted(
    policy: Policy,
    rules: Rules,
    episodes: int | str | None,
    threads: int,
    seed: int,
    progress: Progress | None,
    *,
    system: Any = USUAL_SYSTEM,
    indices: object = "all",
    bets: object = None,
    spread: object = None,
    unit: object = 1,
    bankroll: object = None,
    rounds_per_hour: object = ROUNDS_PER_HOUR,
) -> CountedPlay:
    check_countable(rules)
    rounds = parse_count(COUNTED_EPISODES if episodes is None else episodes, "episodes")
    chosen, limit = load_system(system), _index_limit(indices)
    money = _money(unit, bankroll, rounds_per_hour)
    if bets is not None and spread is not None:
        raise InputError("give either the bets, or a spread for the best ramp, not both")
    ramp = parse_bets(bets) if bets is not None else chosen.bets if spread is None else None
    top = parse_count(USUAL_SPREAD if spread is None else spread, "spread", high=MAX_BET)
    chart, notes = playable(policy, rules)
    if chart.mix is not None:
        raise InputError(
            f"the policy {policy_name(policy)} mixes its moves, or plays a cell in a way that no"
            " chart can; indices need a chart with one code for each cell"
        )
    played = () if limit == 0 else indices_of(chosen, rules)[:limit]

    scoring, choosing = (
        CountedSimulator(rules, chart, chosen.tags, played, seed, stream)
        for stream in (Stream.SIMULATION, Stream.RAMP)
    )
    began, ramp_rounds = time.perf_counter(), 0
    if ramp is None and top == 1:
        ramp = (1,)
    elif ramp is None:  # scored on the rounds that chose it, a ramp would look better than it is
        ramp_rounds = min(max(rounds // RAMP_SHARE, _FEWEST_FOR_A_RAMP), _MOST_FOR_A_RAMP)
        ramp = best_ramp(choosing.run(ramp_rounds, threads, progress).tally, top)
    tally, outcomes = scoring.run(
        rounds, threads, progress and (lambda done: progress(ramp_rounds + done))
    )
    seconds, worth = time.perf_counter() - began, worth_of(tally, ramp)
    return CountedPlay(
        rules=rules.name,
        notes=notes,
        policy=policy_name(policy),
        seed=seed,
        episodes=rounds,
        seconds=seconds,
        mean_return=worth.mean.value,
        stderr=worth.mean.stderr,
        win_rate=outcomes.won / rounds,
        draw_rate=outcomes.drawn / rounds,
        loss_rate=outcomes.lost / rounds,
        system=chosen.name,
        tags=by_card(chosen.tags),
        bets=list(ramp),
        spread=top if ramp_rounds else None,
        ramp_episodes=ramp_rounds,
        verdict=worth.verdict,
        **_figures(sd=worth.sd, average_bet=worth.average_bet, edge=worth.edge),
        **_figures(score=worth.score, n0=worth.n0),
        **_money_fields(worth, money),
        by_count=[count_row(at) for at in at_counts(tally, ramp)],
        indices=[index_row(index) for index in played],
        played=replace(chosen, indices=played, bets=ramp),
        tally=tally,
    )
