"""The chance of each way the dealer's hand can end, for any cards left in the shoe.

The chance of a hand is (its orders) × Π (the ways to draw its copies of each card) ÷ (the ways to
draw so many cards). Only the orders depend on the up card, so all ten share the rest. The product
is one over small cards × one over large cards, and each takes few values, which are looked up.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.game.cards import VALUES
from engine.game.hands import BLACKJACK, HAND_CODES, TOTALS
from engine.game.holdings import (
    CARD_DIGITS,
    DIGIT_BASE,
    EVERY_UP,
    LOW_VALUES,
    NATURAL_HOLES,
    ONE_OF,
    TWO_CARD_HOLDINGS,
    Floats,
    Ints,
    all_holdings,
    share,
    shoe_less,
    ways_to_draw,
)
from engine.game.house import dealer_hits
from engine.game.rules import Rules

ENDINGS = (17, 18, 19, 20, 21, BLACKJACK, 22)  # as hands: only a natural is BLACKJACK here
NATURAL, BUSTED = ENDINGS.index(BLACKJACK), ENDINGS.index(22)
_KEYS = CARD_DIGITS + DIGIT_BASE ** len(VALUES)  # a top digit counts the cards
_HALVES = np.flatnonzero(LOW_VALUES <= 3), np.flatnonzero(LOW_VALUES > 3)
_SHOES_AT_ONCE = 128  # so that their products stay in the processor's cache


def _distinct(sets: Ints) -> tuple[Ints, Ints]:
    """The distinct sets of cards in order of size, and which of them each set is."""
    keys = sets @ _KEYS[: sets.shape[1]]
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return sets[first], which


class CardSets(NamedTuple):
    """Sets of cards, each as a small half and a large half."""

    sizes: Ints  # [set]
    halves: list[Ints]  # by half, [distinct half, its card]
    half_of: list[Ints]  # by half, [set]

    @classmethod
    def of(cls, sets: Ints) -> "CardSets":
        halves, half_of = zip(*(_distinct(sets[:, cards]) for cards in _HALVES), strict=True)
        return cls(sets.sum(axis=1), list(halves), list(half_of))


@cache
def _standing_orders(hit_soft_17: bool) -> Floats:
    """[holding, up card]: in how many orders the dealer comes to stand on it, naturals aside."""
    every = all_holdings()
    hits = np.array([dealer_hits(hit_soft_17, hand) for hand in range(HAND_CODES)])[every.hand]
    orders, totals = np.zeros((len(hits) + 1, len(VALUES))), every.low_total
    orders[every.two_cards, np.arange(len(VALUES))] = 1
    for total in sorted(set(totals[hits].tolist())):  # np.unique would import numpy.ma
        drawing = np.flatnonzero(hits & (totals == total))
        np.add.at(orders, every.after[drawing], orders[drawing, None])
    orders[np.flatnonzero(every.hand[:TWO_CARD_HOLDINGS] == BLACKJACK)] = 0
    return np.asarray(orders[:-1] * ~hits[:, None])


@cache
def _standing_hands(
    hit_soft_17: bool, ups: tuple[int, ...]
) -> tuple[CardSets, Floats, list[slice]]:
    """Those that begin with one of `ups`; their orders as [up card, hand]; and by total, which."""
    every, orders = all_holdings(), _standing_orders(hit_soft_17)[:, ups]
    hands = np.flatnonzero(orders.any(axis=1))
    hands = hands[np.argsort(TOTALS[every.hand[hands]], kind="stable")]
    bounds = np.searchsorted(TOTALS[every.hand[hands]], [*ENDINGS[:NATURAL], ENDINGS[BUSTED]])
    by_total = [slice(low, high) for low, high in pairwise(bounds)]
    return CardSets.of(every.held[hands]), orders[hands].T.copy(), by_total


def _ways_by_half(rules: Rules, shoe: Floats, gone: CardSets, hands: CardSets) -> list[Floats]:
    """By half, [that half of the cards gone, that half of a hand]: the ways to draw it."""
    tables = []
    for cards, out, drawn in zip(_HALVES, gone.halves, hands.halves, strict=True):
        ways = ways_to_draw(rules, shoe[cards] - out, drawn.max())
        table = np.ones((len(out), len(drawn)))
        for place in range(len(cards)):
            table *= ways[:, place, drawn[:, place]]
        tables.append(table)
    return tables


def _standing_chances(rules: Rules, shoe: Floats, removed: Ints, ups: tuple[int, ...]) -> Floats:
    """[total, up card, removed cards], which must come in order of size."""
    hands, orders, by_total = _standing_hands(rules.casino and rules.hit_soft_17, ups)
    gone = CardSets.of(removed)
    small, large = _ways_by_half(rules, shoe, gone, hands)
    chances = np.empty((len(by_total), len(ups), len(removed)))
    sizes, starts = np.unique(gone.sizes, return_index=True)
    for size, (start, end) in zip(sizes, pairwise([*starts, len(removed)]), strict=True):
        after_up = shoe.sum() - size - bool(rules.shoe_size)
        weights = share(orders, ways_to_draw(rules, after_up, hands.sizes.max())[hands.sizes - 1])
        for low in range(start, end, _SHOES_AT_ONCE):
            some = slice(low, min(low + _SHOES_AT_ONCE, end))
            ways = small[gone.half_of[0][some]].T.take(hands.half_of[0], axis=0)
            ways *= large[gone.half_of[1][some]].T.take(hands.half_of[1], axis=0)
            for total, those in enumerate(by_total):
                np.matmul(weights[:, those], ways[those], out=chances[total, :, some])
    return np.asarray(chances * share(1, (shoe - removed).T[list(ups)]))  # the up card is given


def dealer_endings(
    rules: Rules, shoe: Floats, removed: Ints, ups: tuple[int, ...] = EVERY_UP
) -> tuple[Floats, Ints]:
    """[ending, up card, distinct removed cards], and which of those each of `removed` is.

    They are given that there is no natural, if the dealer peeks.
    """
    # Many positions remove the same cards, and from an infinite deck none are missed.
    removed, which = _distinct(removed * bool(rules.shoe_size))
    chances = np.empty((len(ENDINGS), len(ups), len(removed)))
    chances[:NATURAL] = _standing_chances(rules, shoe, removed, ups)
    chances[NATURAL] = natural_chances(rules, shoe, removed, ups).T
    chances[BUSTED] = 1 - chances[:BUSTED].sum(axis=0)
    if rules.casino and rules.peek:
        chances *= share(1, 1 - chances[NATURAL])
        chances[NATURAL] = 0
    return chances, which


def natural_chances(
    rules: Rules, shoe: Floats, removed: Ints, ups: Sequence[int] = EVERY_UP
) -> Floats:
    """[removed cards, up card]: the chance that the dealer has a natural, before any peek."""
    chances = np.zeros((len(removed), len(ups)))
    for column, up in enumerate(ups):
        if up in NATURAL_HOLES:
            left = shoe_less(rules, removed + ONE_OF[up], shoe)
            chances[:, column] = share(left[:, NATURAL_HOLES[up]], left.sum(axis=1))
    return chances
