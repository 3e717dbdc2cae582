"""`grade`: the exact worth of someone's chart."""

from argparse import Namespace
from pathlib import Path

from tui.commands.common import print_columns, print_json, rules_from
from tui.commands.options import USUAL, Parser
from tui.drawing.numbers import counted, percent_text, value_text

ABOUT = "give a chart's exact worth and its mistakes"
EXAMPLE = "my-chart.csv --rules downtown"


def add_arguments(parser: Parser) -> None:
    parser.option("file", "a chart as CSV", metavar="FILE", type=Path)
    parser.options(*USUAL)


def run(options: Namespace) -> None:
    from engine.api.grading import grade
    from tui.drawing.words import off_the_top

    rules = rules_from(options)
    result = grade(options.file, rules=rules)
    if options.json:
        print_json(result.as_dict())
        return
    lost = percent_text(result.optimal_return - result.expected_return, 4)
    print(
        f"On {result.rules} this chart returns {value_text(result.expected_return, 6)} a hand"
        f"{off_the_top(rules)};"
        f" the best returns {value_text(result.optimal_return, 6)}.\n"
        f"It gives up {lost} of a bet a hand, with {counted(len(result.mistakes), 'mistake')}."
    )
    if not result.mistakes and result.optimal_return - result.expected_return > 5e-7:
        print("The gap is a drawn hand's hit or stand, which you play as most books print it.")
    if result.mistakes:
        rows = [
            [
                f"{each['hand']} v {each['dealer']}",
                each["code"],
                each["best"],
                percent_text(each["cost"], 4),
            ]
            for each in result.mistakes
        ]
        print()
        print_columns([["Cell", "Yours", "Best", "Cost"], *rows], left=3)
        print("\nA cost is what correcting that cell alone gains, so the costs need not add up.")
