"""Every set of cards that a player can hold, and the chance of being dealt given cards.

A holding is a hand's cards in no order: 10,6 and 7,7,2 are two holdings of the hand "hard 16".
A set of cards is a row of ten counts, one for each of VALUES. So is a `shoe` here: the cards left
before the deal, fresh by default. An average shoe has fractions of cards.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.game.cards import ACE, DECK, IN_A_DECK, LOWEST, TEN, VALUES, index_of
from engine.game.hands import TOTALS, WITH_CARD
from engine.game.rules import Rules

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

BUST = -1  # as an index it is the spare last row, which arrays keep for a hand that has bust
TWO_CARD_HOLDINGS = comb(len(VALUES) + 1, 2)
ONE_OF = np.eye(len(VALUES), dtype=np.int64)  # [card]: the set of just that card
NO_CARDS = np.zeros(len(VALUES), np.int64)
# By up card, the hole card that makes a natural of it.
NATURAL_HOLES = {index_of(TEN): index_of(ACE), index_of(ACE): index_of(TEN)}
EVERY_UP = tuple(range(len(VALUES)))
# A set of cards as one number, with a digit for each value. No set has so many of one card.
DIGIT_BASE = 32
CARD_DIGITS = DIGIT_BASE ** np.arange(len(VALUES))
LOW_VALUES = np.array([1 if value == ACE else value for value in VALUES])


@dataclass(frozen=True, eq=False)
class Holdings:
    """The TWO_CARD_HOLDINGS come first."""

    held: Ints  # [holding, card]: how many it has
    hand: Ints  # [holding]
    after: Ints  # [holding, card]: the holding after drawing it, or BUST
    orders: Ints  # [holding]: in how many orders its cards can come without passing through 21
    two_cards: Ints  # [first card, second card]: their holding

    @property
    def size(self) -> Ints:
        return np.asarray(self.held.sum(axis=1))

    @property
    def low_total(self) -> Ints:
        """Aces count 1, so every draw raises it."""
        return np.asarray(self.held @ LOW_VALUES)


@cache
def all_holdings(by_total: bool = False) -> Holdings:
    """With `by_total`, one holding stands for all drawn hands of a total, as an infinite deck
    allows; `orders` then means nothing beyond two cards."""
    with_card, totals, digits = WITH_CARD.tolist(), TOTALS.tolist(), CARD_DIGITS.tolist()
    cards = [(low, high) for low in VALUES for high in VALUES if low <= high]
    pairs = {held: index for index, held in enumerate(cards)}
    holdings = [digits[index_of(low)] + digits[index_of(high)] for low, high in cards]
    hands = [with_card[with_card[0][low]][high] for low, high in cards]
    orders = [1 + (low != high) for low, high in cards]
    found: dict[int, int] = {}
    after = []
    for index, held in enumerate(holdings):  # the list grows as new holdings are found
        row, onward = [], orders[index] * (totals[hands[index]] < 21)
        for hand, digit in zip(with_card[hands[index]][LOWEST : ACE + 1], digits, strict=True):
            if totals[hand] > 21:
                row.append(BUST)
                continue
            target = found.setdefault(hand if by_total else held + digit, len(holdings))
            if target == len(holdings):
                holdings.append(held + digit)
                hands.append(hand)
                orders.append(0)
            orders[target] += onward
            row.append(target)
        after.append(row)
    return Holdings(
        held=np.array(holdings)[:, None] // CARD_DIGITS % DIGIT_BASE,
        hand=np.array(hands),
        after=np.array(after),
        orders=np.array(orders),
        two_cards=np.array([[pairs[min(a, b), max(a, b)] for b in VALUES] for a in VALUES]),
    )


def set_of(cards: Sequence[int]) -> Ints:
    return np.array([cards.count(value) for value in VALUES])


def fresh_shoe(rules: Rules) -> Floats:
    """An infinite deck is one whole deck, which no card ever leaves."""
    return np.array(IN_A_DECK, np.float64) * (rules.shoe_size // len(DECK) or 1)


def shoe_less(rules: Rules, removed: Ints, shoe: Floats | None = None) -> Floats:
    """The cards left once these are out."""
    shoe = fresh_shoe(rules) if shoe is None else shoe
    return np.asarray(np.maximum(shoe - removed * bool(rules.shoe_size), 0))


def share(part: ArrayLike, whole: Floats) -> Floats:
    """A chance. It is 0 where there is nothing to draw from, which no round comes to."""
    return np.asarray(part / np.where(whole > 0, whole, np.inf))


def ways_to_draw(rules: Rules, stocks: ArrayLike, most: int) -> Floats:
    """[..., k]: in how many orders k cards can come from each stock, for k up to `most`."""
    factors = np.asarray(stocks)[..., None] - np.arange(-1.0, most) * bool(rules.shoe_size)
    factors[..., 0] = 1
    return np.asarray(factors.cumprod(axis=-1))


def deal_chances(
    rules: Rules, holdings: Holdings, shoe: Floats | None = None, count: int | None = None
) -> Floats:
    """[holding, up card]: the chance of both, for a player who always hits.

    `count` takes only the first holdings.
    """
    shoe = fresh_shoe(rules) if shoe is None else shoe
    held, left = holdings.held[:count], shoe_less(rules, ONE_OF, shoe)
    sizes = held.sum(axis=1)
    ways = ways_to_draw(rules, left, held.max())[:, np.arange(len(VALUES)), held]
    all_ways = ways_to_draw(rules, left.sum(axis=1), sizes.max())[:, sizes]
    hands = share(np.maximum(ways, 0).prod(axis=2), all_ways).T
    return np.asarray(hands * holdings.orders[:count, None] * shoe / shoe.sum())


def draw_chances(
    rules: Rules, removed: Ints, shoe: Floats | None = None, ups: Sequence[int] = EVERY_UP
) -> Floats:
    """[removed cards, card, up card]: the player's next card.

    After a peek the hole card is known not to make a natural, which shifts every chance a little.
    """
    # Worked with the long axis last, which is several times quicker.
    left = np.ascontiguousarray(shoe_less(rules, removed, shoe).T)
    chances = np.repeat(left[None], len(ups), axis=0)
    chances[range(len(ups)), ups] = np.maximum(left[list(ups)] - bool(rules.shoe_size), 0)
    for cards, up in zip(chances, ups, strict=True):
        if rules.shoe_size and rules.peek and up in NATURAL_HOLES:
            holes = np.arange(len(VALUES)) != NATURAL_HOLES[up]
            cards[holes] *= np.maximum(1 - share(1, cards[holes].sum(axis=0)), 0)
    chances *= share(1, chances.sum(axis=1, keepdims=True))
    return chances.T
