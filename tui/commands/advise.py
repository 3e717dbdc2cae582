"""`advise`: each move's exact value for the cards held."""

from argparse import Namespace

from engine.api.exact import advise
from tui.commands.common import print_json, print_table, rules_from
from tui.drawing.numbers import value_text


def run(options: Namespace) -> None:
    result = advise(options.player, options.dealer, rules=rules_from(options))
    if options.json:
        print_json(result.as_dict())
        return
    print(f"{result.action.capitalize()} with {result.hand} v {result.dealer} on {result.rules}.\n")
    ranked, best = sorted(result.q.items(), key=lambda item: -item[1]), result.q[result.action]
    rows = [[move, value_text(q, 6), f"{best - q:.6f}" * (q < best)] for move, q in ranked]
    print_table([["Move", "Value", "Cost"], *rows])
    if result.insurance is not None:
        answer = "Take" if result.insurance > 0 else "Decline"
        print(f"\n{answer} insurance: it is worth {value_text(result.insurance, 6)} of the bet.")
