"""`count`: the solver's account of a count system."""

from __future__ import annotations

import shlex
from argparse import Namespace
from itertools import accumulate
from typing import TYPE_CHECKING

from tui.commands.common import check_out, print_columns, print_json, rules_from, save
from tui.commands.options import USUAL, Parser
from tui.commands.summary import effect_lines
from tui.drawing.counting import index_text, tag_text
from tui.drawing.numbers import percent_text, value_text

if TYPE_CHECKING:
    from engine.api.results.counted import Counted

ABOUT = "find what each card is worth, and a count system's indices"
EXAMPLE = "--rules downtown --system zen --out zen.toml"


def add_arguments(parser: Parser) -> None:
    parser.option("--system", default="hi-lo")
    parser.option(
        "--out",
        "save the system with its indices as .toml, the indices as .csv, or the results as .json; "
        "may be repeated",
    )
    parser.options("--force", *USUAL)


def _print_cards(result: Counted) -> None:
    effects = result.removal_effects
    rows = [
        [card, tag_text(tag), f"{value_text(100 * effects[card], 4)}%"]
        for card, tag in result.tags.items()
    ]
    print(*effect_lines([["Card", "Tag", "Effect"], *rows], effects.values()), sep="\n")
    print(
        f"\nBetting correlation {result.betting_correlation:z.3f}, insurance correlation "
        f"{result.insurance_correlation:z.3f}; 1 is perfect."
    )


def _print_indices(result: Counted) -> None:
    from engine.charts.systems import USUAL_BETS

    if not result.indices:
        print("\nNo index is worth learning: the chart is right at every likely count.")
        return
    totals = list(accumulate(row["gain"] for row in result.indices))
    rows = [
        [
            f"{rank:>3}",
            index_text(index),
            value_text(row["index"], 1),
            f"{100 * row['gain']:.4f}",
            percent_text(total / totals[-1], 0),
        ]
        for rank, (row, index, total) in enumerate(
            zip(result.indices, result.system.indices or (), totals, strict=True), 1
        )
    ]
    print("\nWhen to leave the chart, by true count, most valuable first")
    print_columns([["", "Play", "Index", "Gain", "So far"], *rows], left=2)
    print(
        f"\nGains are in units for 100 rounds, betting {USUAL_BETS[0]} to {USUAL_BETS[-1]}: "
        f"{100 * totals[-1]:.2f} in all."
    )


def run(options: Namespace) -> None:
    from engine.api.counting import count
    from tui.drawing.words import rule_phrases

    rules = rules_from(options, counting=True)
    check_out(options, ".toml", ".csv", ".json")
    result = count(options.system, rules=rules)
    save(options, result.files())
    if options.json:
        print_json(result.as_dict())
        return
    chosen = " (the default; --rules chooses others)" * (options.rules is None)
    print(f"Counting with {result.system_name} on {rules.name}{chosen}")
    print(", ".join(rule_phrases(rules)), *result.notes, sep="\n")
    _print_cards(result)
    _print_indices(result)
    system = shlex.quote(options.system)
    print(f"What it wins: blackjack-tui simulate {rules.options} --system {system}")
