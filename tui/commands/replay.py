"""`replay`: one round from typed cards and moves."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from tui.commands.common import print_columns, print_json, rules_from
from tui.commands.options import USUAL, Parser

if TYPE_CHECKING:
    from engine.game.playback import Hand

ABOUT = "play one round with given cards and moves"
EXAMPLE = "--player T,5 --dealer 9,8 --draw 4 --actions hit,stand"


def add_arguments(parser: Parser) -> None:
    parser.option("--player", required=True)
    parser.option("--dealer", required=True)
    parser.option("--draw")
    parser.option("--actions", "the moves, such as hit,stand", metavar="MOVES", default="")
    parser.option("--bet", "default: 1", metavar="B", default="1")
    parser.options(*USUAL)


def _described(hand: Hand) -> dict[str, object]:
    return {"cards": [card.rank for card in hand.cards], "total": hand.total}


def run(options: Namespace) -> None:
    from engine.game.cards import parse_cards, ranks_text
    from engine.game.money import money_text, parse_bet
    from engine.game.moves import parse_moves
    from engine.game.playback import replay
    from tui.drawing.words import total_text, why

    rules, bet = rules_from(options), parse_bet(options.bet)
    cards = [parse_cards(text) for text in (options.player, options.dealer, options.draw)]
    played = replay(rules, cards[0], cards[1], cards[2], parse_moves(options.actions))
    wins = [(hand.result or 0) * bet for hand in played.hands]
    insurance = None if played.insurance is None else played.insurance * bet
    if options.json:
        hands = zip(played.hands, wins, strict=True)
        print_json(
            {
                "rules": rules.name,
                "result": float(played.result * bet),
                "dealer": _described(played.dealer),
                "hands": [_described(hand) | {"result": float(won)} for hand, won in hands],
                "insurance": None if insurance is None else float(insurance),
            }
        )
        return
    rows = [["Dealer", ranks_text(played.dealer.cards), total_text(played.dealer), "", ""]]
    for hand, won in zip(played.hands, wins, strict=True):
        reason = "doubled: " * (hand.stake > 1) + why(played, hand)
        rows.append(
            ["You", ranks_text(hand.cards), total_text(hand), reason, money_text(won, signed=True)]
        )
    if insurance is not None:
        rows.append(["Insurance", "", "", "", money_text(insurance, signed=True)])
    print_columns(
        [*rows, ["Result", "", "", "", money_text(played.result * bet, signed=True)]], left=4
    )
