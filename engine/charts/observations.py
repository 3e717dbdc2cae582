"""Gymnasium's names for states: (total, dealer's card with ace = 1, usable ace)."""

import re
from typing import Self

from engine.charts.chart import row_total
from engine.game.hands import is_pair, is_soft
from engine.game.observations import ace_low

FORM = "(total, dealer's card with ace = 1, usable ace)"
ACE_NUMBERS, MOVE_NUMBERS = "1 is a usable ace and 0 is none", "move 0 stands and 1 hits"
SIZES = (32, 11, 2)
CASINO_SIZES = (*SIZES, 11, 4)  # BlackjackTUI-v0 adds a pair's card, and the stage of the hand

_WORDS: dict[str, int] = dict.fromkeys(("true", "yes", "soft", "usable"), True)
_WORDS |= dict.fromkeys(("false", "no", "hard"), False)
_WORDS |= {"a": 1, "ace": 1, "t": 10, "j": 10, "q": 10, "k": 10}


class Observation(tuple[int, int, int]):
    """Blackjack-v1's observation, and whether the hand is a pair."""

    pair: bool = False

    @classmethod
    def of(cls, row: int, up: int) -> Self:
        observation = cls((row_total(row), ace_low(up), int(is_soft(row))))
        observation.pair = is_pair(row)
        return observation


def numbers_in(text: str) -> tuple[int, ...] | None:
    """Of "(18, 7, False)", "18,A,soft", "18_7_0" or the way that numpy prints such a tuple."""
    plain = re.sub(r"np\.(u?int\d+)?|(?<=\d)\.0+\b", "", text.lower())
    words = re.split(r"[\s,;()\[\]_'\"]+", plain)
    try:
        return tuple(_WORDS[word] if word in _WORDS else int(word) for word in words if word)
    except ValueError:
        return None
