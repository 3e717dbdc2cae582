"""`predict`: prediction."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from engine.common.errors import InputError, quote
from tui.commands.common import (
    PICTURES,
    chart_rules,
    check_figure,
    check_out,
    print_columns,
    print_json,
    print_notes,
    progress_line,
    rules_from,
    rules_if_given,
    save,
)
from tui.commands.options import POLICIES, USUAL, Parser
from tui.commands.summary import print_summary
from tui.drawing.numbers import error_text, value_text

if TYPE_CHECKING:
    from engine.api.results.learned import Predicted
    from engine.api.results.rows import AnyRow
    from engine.game.rules import Rules

ABOUT = "estimate a policy's values by Monte Carlo or TD"
EXAMPLE = "--episodes 500k --plot 7,2"
_KINDS = dict.fromkeys(("hard", "false", "no", "0"), "hard")
_KINDS |= dict.fromkeys(("soft", "true", "yes", "1"), "soft")


def add_arguments(parser: Parser) -> None:
    parser.option("--episodes", "default: 500,000", default="500k")
    parser.option("--policy", f"{POLICIES} (default: stick-20)")
    parser.option(
        "--method",
        "first-visit (default), every-visit, off-policy, off-policy-ordinary or td0",
    )
    parser.option(
        "--plot", "plot the values against these dealer cards", metavar="CARDS", default=""
    )
    parser.option(
        "--show",
        "print a state in full, such as 18,7,hard",
        metavar="STATE",
        action="append",
        default=[],
    )
    parser.option(
        "--out",
        "save the results as .csv or .json, a figure as .png, .svg or .pdf, or the whole agent "
        "as .npz; may be repeated",
    )
    parser.option(
        "--figure",
        "what --out draws (default: surfaces, or curves with --plot)",
        choices=("surfaces", "curves"),
    )
    parser.option("--gamma", default=None)
    parser.options("--force", "--resume", "--alpha", "--seed", "--env", "--max-steps", *USUAL)


def _parse_state(text: str) -> tuple[str, int]:
    """The label and cell of "18,7,hard"."""
    from engine.api.results.views import dealer_name
    from engine.common.parsing import split_list
    from engine.game.cards import parse_cards, value_name
    from engine.game.hands import HARD_ROWS, SOFT_ROWS, soft
    from engine.game.states import cell_of

    words = split_list(text.lower().strip(" ()[]"))
    if len(words) == 3 and words[0] in map(str, HARD_ROWS) and words[2] in _KINDS:
        kind, up = _KINDS[words[2]], parse_cards(dealer_name(words[1]))[0].value
        row = soft(int(words[0])) if kind == "soft" else int(words[0])
        if row in HARD_ROWS + SOFT_ROWS:
            return f"V({int(words[0])}, {value_name(up)}, {kind})", cell_of(row, up)
    raise InputError(f"--show takes a state such as 18,7,hard or 18,7,False, not {quote(text)}")


def run(options: Namespace) -> None:
    from engine.game.cards import parse_cards
    from engine.game.rules import rules_named

    rules, shown = rules_if_given(options), [_parse_state(text) for text in options.show]
    ups = dict.fromkeys(card.value for card in parse_cards(options.plot))
    check_out(options, ".csv", ".json", *PICTURES, ".npz")
    if options.figure and options.env:
        check_figure(options, chart_rules(options.env, rules_from(options), options.max_steps))
    from engine.api.predicting import predict

    with progress_line() as progress:
        result = predict(
            options.policy,
            rules=rules,
            episodes=options.episodes,
            method=options.method,
            gamma=options.gamma,
            alpha=options.alpha,
            seed=options.seed,
            env=options.env,
            max_steps=options.max_steps,
            resume=options.resume,
            progress=progress,
        )
    if (ups or shown) and "hand" not in result.states[0]:
        print(f"--show and --plot are for plain Blackjack, not {result.env}", file=sys.stderr)
    cards = options.plot if ups and "hand" in result.states[0] else None
    dealer = None if options.figure == "surfaces" else cards
    save(options, result.files(), lambda: result.plot(options.figure, dealer=dealer))
    if options.json:
        print_json(result.as_dict())
        return
    print_notes(result.notes)
    print_summary(f"{result.method} prediction of {result.policy_name}", result)
    if result.rules and "hand" in result.states[0]:
        _print_cells(result, rules_named(result.rules), list(ups), shown)
    else:
        print()
        rows = [
            [str(entry["observation"]), *_figures(entry)[:3]]
            for entry in result.states
            if entry["visits"]
        ]
        print_columns([["State", "Estimate", "Std error", "Visits"], *rows])


def _figures(entry: AnyRow) -> list[str]:
    estimate, error = value_text(entry["value"], 4), error_text(entry["stderr"], 4)
    return [estimate, error, f"{entry['visits']:,}", value_text(entry["exact"], 4)]


def _print_cells(
    result: Predicted, rules: Rules, ups: list[int], shown: list[tuple[str, int]]
) -> None:
    from engine.game.cards import value_name
    from tui.commands.printer import Printer, numbers, rows_by_cell
    from tui.drawing.curves import value_curves

    printer, entries = Printer(), rows_by_cell(result, rules)
    estimate, exact = numbers(entries, "value"), numbers(entries, "exact")
    if not (ups or shown):
        printer.values(rules, estimate)
    for up in ups:
        plot = value_curves(estimate, exact, up, printer.palette)
        printer.plot(f"V against player sum, dealer showing {value_name(up)}", plot)
    if shown:
        print()
        rows = [[label, *_figures(entries[cell])] for label, cell in shown]
        print_columns([["State", "Estimate", "Std error", "Visits", "Exact"], *rows])
    held = [
        abs(value - exact) <= 1.96 * error
        for value, exact, error in ((s["value"], s["exact"], s["stderr"]) for s in result.states)
        if value is not None and exact is not None and error
    ]
    print(f"\n{sum(held)} of {len(held)} 95% intervals hold the exact value.")
