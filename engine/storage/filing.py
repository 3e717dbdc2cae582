"""How rules and rounds are written in the database. All of it is part of the format."""

from dataclasses import replace
from functools import lru_cache

from engine.game.cards import DECK
from engine.game.moves import MOVE_NAMES, parse_moves
from engine.game.playback import Round, play
from engine.game.rules import RULES, Rules

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"  # one for each card of DECK
_LETTER_OF = dict(zip(DECK, _LETTERS, strict=True))
_CARD_OF = dict(zip(_LETTERS, DECK, strict=True))


@lru_cache(maxsize=64)
def key_of(rules: Rules) -> str:
    """What records are filed under: the rules that change play, where they are not the default.

    So no preset plays a part, and a new rule that is off by default changes no key.
    """
    if not rules.casino:
        return rules.game
    usual = Rules()
    rules = replace(rules, cut_card=usual.cut_card)
    if not rules.splits or rules.double == "none":
        rules = replace(rules, double_after_split=usual.double_after_split)
    changed = sorted(key for key in RULES if getattr(rules, key) != getattr(usual, key))
    return " ".join([rules.game, *(f"{key}={rules.text_of(key)}" for key in changed)])


def tags_key(tags: tuple[float, ...]) -> str:
    return ",".join(f"{tag + 0:g}" for tag in tags)


def round_columns(played: Round) -> dict[str, object]:
    return {
        "cards": "".join(_LETTER_OF[card] for card in played.cards),
        "moves": ",".join(MOVE_NAMES[move] for move in played.moves),
        "spare_bets": played.spare_bets,
    }


def stored_round(rules: Rules, cards: str, moves: str, spare_bets: float) -> Round:
    return play(rules, [_CARD_OF[letter] for letter in cards], parse_moves(moves), spare_bets)
