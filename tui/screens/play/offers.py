"""Words for what the table offers, and for the moves that it does not."""

from engine.game.house import moves_of
from engine.game.money import money_text
from engine.game.moves import DOUBLE, MOVE_NAMES, SPLIT, SURRENDER, allows
from engine.game.rules import Rules
from engine.game.stakes import is_natural
from engine.game.states import INSURANCE_STATE
from engine.play.table import Table
from tui.keys import Keymap

_MOVES = {DOUBLE: "doubling", SPLIT: "splitting", SURRENDER: "surrender"}


def insurance_words(table: Table) -> str:
    """Nothing, unless it is on offer."""
    played, rules = table.round, table.rules
    if not played.question or played.question.state != INSURANCE_STATE:
        return ""
    if table.offers_even_money:
        paid = money_text(table.bet * rules.blackjack_pays)
        return f"Take {table.bet:,} now, or decline: {paid} unless the dealer has blackjack too."
    if is_natural(played.cards):
        pays = rules.text_of("blackjack_pays")
        return f"No even money at {pays}. Insuring bets half as much on a dealer's blackjack."
    return "Insuring bets half as much again on a dealer's blackjack, paid 2 to 1."


def missing_move_words(rules: Rules, key: str, keymap: Keymap) -> str:
    """Nothing, unless the key is for a move that these rules lack."""
    for move, name in _MOVES.items():
        if key in keymap.all_for(MOVE_NAMES[move]) and not allows(moves_of(rules), move):
            options = keymap["settings"]
            if rules.casino:
                return f"This table has no {name}. {options} changes its rules."
            return f"This game has no {name}. Casinos do: press {options} and choose vegas-strip."
    return ""
