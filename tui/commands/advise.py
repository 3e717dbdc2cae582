"""`advise`: each move's exact value for the cards held."""

from argparse import Namespace

from tui.commands.common import print_columns, print_json, rules_from
from tui.commands.options import USUAL, Parser
from tui.drawing.numbers import value_text

ABOUT = "give each move's exact value for the cards held"
EXAMPLE = "--rules vegas-strip --player T,6 --dealer T"


def add_arguments(parser: Parser) -> None:
    parser.option("--player", required=True)
    parser.option("--dealer", "the dealer's up card", metavar="CARD", required=True)
    parser.options("--seen", "--shoe", *USUAL)


def run(options: Namespace) -> None:
    from engine.api.exact import advise
    from tui.drawing.words import shoe_text

    rules = rules_from(options)
    result = advise(
        options.player, options.dealer, rules=rules, seen=options.seen, shoe=options.shoe
    )
    if options.json:
        print_json(result.as_dict())
        return
    print(f"{result.action.capitalize()} with {result.hand} v {result.dealer} on {result.rules}.")
    if result.shoe:
        print(shoe_text(result.shoe))
    print(*result.notes, "", sep="\n")
    ranked, best = sorted(result.q.items(), key=lambda item: -item[1]), result.q[result.action]
    rows = [[move, value_text(q, 6), f"{best - q:.6f}" * (q < best)] for move, q in ranked]
    print_columns([["Move", "Value", "Cost"], *rows])
    if result.insurance is not None:
        answer = "Take" if result.insurance > 0 else "Decline"
        print(f"\n{answer} insurance: it is worth {value_text(result.insurance, 6)} of the bet.")
