"""Every set of cards that a player can hold, and the chance of being dealt given cards.

A holding is a hand's cards in no order: 10,6 and 7,7,2 are two holdings of the hand "hard 16".
A set of cards is a row of ten counts, one for each of VALUES.
"""

from dataclasses import dataclass
from functools import cache
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import ACE, DECK, IN_A_DECK, TEN, VALUES, index_of
from engine.game.hands import WITH_CARD, total_of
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
_NONE_LEFT = 1e-25  # stands in for 0, which has no logarithm
_LOW_VALUES = np.array([1 if value == ACE else value for value in VALUES])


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
        return np.asarray(self.held @ _LOW_VALUES)


@cache
def all_holdings(by_total: bool = False) -> Holdings:
    """With `by_total`, one holding stands for all drawn hands of a total, as an infinite deck
    allows; `orders` then means nothing beyond two cards."""
    with_card = WITH_CARD.tolist()
    cards = [(low, high) for low in VALUES for high in VALUES if low <= high]
    pairs = {held: index for index, held in enumerate(cards)}
    holdings: list[tuple[int, ...]] = list(cards)
    hands = [with_card[with_card[0][low]][high] for low, high in cards]
    orders = [1 + (low != high) for low, high in cards]
    found: dict[object, int] = {}
    after = []
    for index, held in enumerate(holdings):  # the list grows as new holdings are found
        row = []
        for card in VALUES:
            hand = with_card[hands[index]][card]
            if total_of(hand) > 21:
                row.append(BUST)
                continue
            drawn = tuple(sorted((*held, card)))
            target = found.setdefault(hand if by_total else drawn, len(holdings))
            if target == len(holdings):
                holdings.append(drawn)
                hands.append(hand)
                orders.append(0)
            orders[target] += orders[index] * (total_of(hands[index]) < 21)
            row.append(target)
        after.append(row)
    return Holdings(
        held=np.array([[held.count(card) for card in VALUES] for held in holdings]),
        hand=np.array(hands),
        after=np.array(after),
        orders=np.array(orders),
        two_cards=np.array([[pairs[min(a, b), max(a, b)] for b in VALUES] for a in VALUES]),
    )


def shoe_less(rules: Rules, removed: Ints) -> Ints:
    """The cards left in a fresh shoe. An infinite deck stays one whole deck."""
    deck = np.array(IN_A_DECK)
    if not rules.shoe_size:
        return np.broadcast_to(deck, removed.shape)
    return np.asarray(np.maximum(deck * (rules.shoe_size // len(DECK)) - removed, 0))


def order_chances(rules: Rules, shoes: Ints, drawn: Ints) -> Floats:
    """[shoe, draw]: the chance that a shoe's next cards are those drawn, in one given order.

    That is a product of one factor for each card over one for each place, so its logarithm
    is a matrix product.
    """
    stocks = np.column_stack([shoes, shoes.sum(axis=1)])
    counts = np.column_stack([drawn, drawn.sum(axis=1)])
    # One factor for the first copy of each card, one for the second, and so on. The last column,
    # of all cards, gives the divisors.
    columns, copies = np.nonzero(np.arange(counts.max()) < counts.max(axis=0)[:, None])
    left = stocks[:, columns] - copies * bool(rules.shoe_size)
    signs = np.where(columns == len(VALUES), -1.0, 1.0)
    logs = np.log(np.maximum(left, _NONE_LEFT)) @ (signs * (counts[:, columns] > copies)).T
    return np.asarray(np.exp(logs, out=logs))


def deal_chances(rules: Rules, holdings: Holdings) -> Floats:
    """[holding, up card]: the chance of both, for a player who always hits."""
    fresh = shoe_less(rules, NO_CARDS)
    hands = order_chances(rules, shoe_less(rules, ONE_OF), holdings.held).T
    return np.asarray(hands * holdings.orders[:, None] * fresh / fresh.sum())


def draw_chances(rules: Rules, removed: Ints) -> Floats:
    """[removed cards, card, up card]: the player's next card.

    After a peek the hole card is known not to make a natural, which shifts every chance a little.
    """
    chances = np.empty((len(removed), len(VALUES), len(VALUES)))
    for up in range(len(VALUES)):
        shoes = shoe_less(rules, removed + ONE_OF[up]).astype(np.float64)
        if rules.shoe_size and rules.peek and up in NATURAL_HOLES:
            holes = shoes * (1 - ONE_OF[NATURAL_HOLES[up]])
            shoes -= holes / holes.sum(axis=1, keepdims=True)
        chances[:, :, up] = shoes / shoes.sum(axis=1, keepdims=True)
    return chances
