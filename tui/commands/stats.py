"""`stats`: the player's record, for one rule set or for each."""

from argparse import Namespace

from tui.commands.common import check_out, rules_from
from tui.commands.options import USUAL, Parser

ABOUT = "report on your hands, drills and counting"
EXAMPLE = "--rules vegas-strip --out hands.csv"


def add_arguments(parser: Parser) -> None:
    parser.option("--out", "save every hand as .csv, or the report as .json")
    parser.options("--force", *USUAL)


def run(options: Namespace) -> None:
    from tui.commands.record import report_record

    chosen = [rules_from(options)] if options.rules or options.set else None
    check_out(options, ".csv", ".json")
    report_record(options, chosen)
