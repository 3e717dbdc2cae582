"""`solve`: exact values."""

import shlex
from argparse import Namespace

from tui.commands.common import (
    CHART,
    PICTURES,
    check_figure,
    check_out,
    print_json,
    print_notes,
    rules_from,
    save,
)
from tui.commands.options import FIGURES, POLICIES, USUAL, Parser
from tui.drawing.numbers import percent_text, value_text

ABOUT = "compute the best chart, or a policy's exact values"
EXAMPLE = "--rules vegas-strip --set decks=2"


def add_arguments(parser: Parser) -> None:
    parser.option("--policy", f"{POLICIES} (default: optimal)", default="optimal")
    parser.option("--epsilon", "solve for ε-greedy play (default: 0)", default="0")
    parser.option(
        "--out",
        "save the chart as .csv, the results as .json, or a figure as .png, .svg or .pdf; "
        "may be repeated",
    )
    parser.option("--figure", choices=FIGURES)
    parser.options("--seen", "--shoe", "--force", "--gamma", *USUAL)


def run(options: Namespace) -> None:
    from engine.api.exact import solve
    from tui.drawing.words import off_the_top, rule_phrases, shoe_text

    rules = rules_from(options)
    check_out(options, *CHART, ".json", *PICTURES)
    check_figure(options, rules)
    result = solve(
        options.policy,
        rules=rules,
        gamma=options.gamma,
        epsilon=options.epsilon,
        seen=options.seen,
        shoe=options.shoe,
    )
    save(options, result.files(), lambda: result.plot(options.figure))
    if options.json:
        print_json(result.as_dict())
        return
    print_notes(result.notes)
    from tui.commands.printer import Printer, numbers, rows_by_cell

    printer, entries = Printer(), rows_by_cell(result, rules)
    print(f"Exact values of {result.policy_name} play on {rules.name}")
    print(", ".join(rule_phrases(rules)))
    if result.shoe:
        print(shoe_text(result.shoe))
    printer.policy(rules, entries)
    print(
        "\nS stand, H hit"
        + rules.casino * ", P split, D double, R surrender (else hit; s: stand, p: split)"
    )
    if any(row["code"] is None for row in result.states):
        print("A cell with no move is a hand that these cards cannot deal.")
    print("\nWhat each hand is worth, in bets")
    printer.values(rules, numbers(entries, "value"))
    print()
    where = " from these cards" if result.shoe else off_the_top(rules)
    side, sign = ("player's", 1) if result.shoe and result.expected_return > 0 else ("house", -1)
    edge = f": a {side} edge of {percent_text(sign * result.expected_return, 4)}"
    edge *= result.gamma == 1
    print(f"Expected return {value_text(result.expected_return, 6)} a hand{edge}{where}.")
    by_the_book = None if result.shoe else result.printed_return
    if by_the_book and result.expected_return - by_the_book > 1e-6 and edge:
        printed = percent_text(-by_the_book, 4)
        print(f"With the hit-or-stand fallbacks that most books print, it is {printed}.")
    if rules.shoe_size:
        perfect = value_text(result.perfect_return, 6)
        print(f"The best play for the very cards held returns {perfect}.")
    if rules.casino and rules.cut_card and not result.shoe:
        policy = f" --policy {shlex.quote(result.policy_name)}" * (result.policy_name != "optimal")
        print(
            f"The cut card changes that. As dealt: blackjack-tui simulate {rules.options}{policy}"
        )
