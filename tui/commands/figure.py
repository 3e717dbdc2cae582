"""`figure`: one of the book's figures, from a fresh run."""

from argparse import Namespace

from engine.common.errors import InputError
from tui.commands.common import (
    PICTURES,
    check_out,
    print_json,
    progress_line,
    rules_from,
    save_data,
)
from tui.commands.options import USUAL, Parser

ABOUT = "redraw a Blackjack figure of Sutton & Barto's chapter 5"
EXAMPLE = "5.3 --out errors.pdf"


def add_arguments(parser: Parser) -> None:
    parser.option("number", choices=("5.1", "5.2", "5.3"))
    parser.option("--method", "for 5.2: adaptive (default) or the book's exploring-starts")
    parser.option("--episodes", "default: the book's size; for 5.2, until settled or 500,000")
    parser.option(
        "--out", "save the numbers, as .csv or .json, or the figure as .png, .svg or .pdf"
    )
    parser.options("--force", "--seed", *USUAL)


def run(options: Namespace) -> None:
    from engine.common.parsing import parse_seed
    from tui.commands.book_figures import FIGURES
    from tui.commands.printer import Printer

    rules, seed = rules_from(options), parse_seed(options.seed)
    if options.method and options.number != "5.2":
        raise InputError("only figure 5.2 has a choice of --method")
    check_out(options, ".csv", ".json", *PICTURES)
    with progress_line() as progress:
        figure = FIGURES[options.number](options, rules, seed, progress)
    origin = {"figure": options.number, "rules": rules.name, "seed": seed}
    save_data(
        options, origin | figure.summary, [origin | row for row in figure.rows], draw=figure.plot
    )
    if options.json:
        print_json(origin | figure.summary)
    else:
        figure.draw(Printer())
