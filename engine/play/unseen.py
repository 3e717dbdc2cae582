"""The cards that a player has not seen, and the count that they stand at."""

import math

import numpy as np

from engine.charts.systems import Tags, running_count, true_count
from engine.game.cards_left import CardsLeft
from engine.game.holdings import Ints, set_of
from engine.game.playback import Round

_ROUNDING = 1e-9  # less than a true count can fall short of a whole one


def unseen_in(played: Round, left: CardsLeft) -> Ints:
    """Of the shoe that was `left` before the deal. The hole card is unseen until the round ends.

    Cards beyond the shoe's last come from the discards, and change nothing.
    """
    seen = played.cards[0 if played.finished else 1 : min(played.used, sum(left))]
    return np.asarray(np.subtract(left, set_of([card.value for card in seen])))


def count_of(tags: Tags, unseen: Ints | CardsLeft) -> tuple[float, float]:
    """Running and true. Tags are balanced, so the cards seen count what the others do not."""
    running = 0 - running_count(tags, unseen)
    return running, true_count(running, max(int(sum(unseen)), 1))


def floored_count(tags: Tags, unseen: Ints | CardsLeft) -> int:
    """The true count, as bets and indices take it."""
    return math.floor(count_of(tags, unseen)[1] + _ROUNDING)
