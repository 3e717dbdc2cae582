"""`simulate`: a fixed policy over many rounds, with or without counting."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING, cast

from engine.common.errors import InputError
from tui.commands.common import check_out, print_json, print_notes, progress_line, rules_from, save
from tui.commands.options import POLICIES, USUAL, Parser
from tui.commands.summary import rounds_line
from tui.drawing.numbers import error_text, percent_text, value_text

if TYPE_CHECKING:
    from engine.api.results.counted_play import CountedPlay
    from engine.api.results.simulated import Simulated
    from engine.game.rules import Rules

ABOUT = "play a fixed policy or a count system for many rounds"
EXAMPLE = "--rules vegas-strip --episodes 10m"
_COUNTING = ("system", "indices", "bets", "spread", "unit", "bankroll", "rounds_per_hour")


def add_arguments(parser: Parser) -> None:
    parser.option("--policy", f"{POLICIES} (default: optimal)", default="optimal")
    parser.option("--episodes", "default: 10,000,000, or 100,000,000 when counting")
    parser.option("--system")
    parser.option("--indices", "all (the default), none, or the N most valuable", metavar="N")
    parser.option("--bets", "units at true counts of 0 or less, 1, 2 and so on", metavar="1,2,4")
    parser.option("--spread", "or the best ramp from 1 to N units (default: 12)", metavar="N")
    parser.option("--unit", "what a unit is worth, for the hourly win", metavar="MONEY")
    parser.option("--bankroll", "for the risk of ruin", metavar="MONEY")
    parser.option("--rounds-per-hour", "default: 100", metavar="N")
    parser.option("--out", "when counting: the system played (.toml), .json, or each count (.csv)")
    parser.options("--force", "--threads", "--seed", *USUAL)


def _print_plain(result: Simulated, rules: Rules) -> None:
    from tui.drawing.words import off_the_top

    print_notes(result.notes)
    won, drawn, lost = map(percent_text, (result.win_rate, result.draw_rate, result.loss_rate))
    print(
        f"{rounds_line(result)}\n"
        f"Mean return {value_text(result.mean_return, 6)} {error_text(result.stderr, 6)} a round"
        f"{' as dealt' * bool(off_the_top(rules))} (one standard error)\n"
        f"Won {won}, drew {drawn}, lost {lost}"
    )


def _finish_counted(options: Namespace, result: CountedPlay) -> None:
    from tui.commands.counted_report import report_lines

    if options.json:
        print_json(result.as_dict())
    else:
        print_notes(result.notes)
        hourly = bool(options.unit or options.rounds_per_hour)
        print("\n".join(report_lines(result, hourly=hourly)))
    save(options, result.files())


def run(options: Namespace) -> None:
    from engine.api.simulating import simulate

    counting = {key: value for key in _COUNTING if (value := getattr(options, key)) is not None}
    rules = rules_from(options, counting=bool(counting))
    if options.out and not counting:
        raise InputError("--out saves a count system's run; add --system, or use --json")
    check_out(options, ".toml", ".json", ".csv")
    with progress_line("rounds") as progress:
        result = simulate(
            options.policy,
            rules=rules,
            episodes=options.episodes,
            threads=options.threads,
            seed=options.seed,
            progress=progress,
            **counting,
        )
    if counting:
        _finish_counted(options, cast("CountedPlay", result))
    elif options.json:
        print_json(result.as_dict())
    else:
        _print_plain(result, rules)
