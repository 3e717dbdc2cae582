"""The chance of each way the dealer's hand can end, for any cards left in the shoe."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np

from engine.game.cards import VALUES
from engine.game.hands import BLACKJACK, WITH_CARD, total_of
from engine.game.holdings import NATURAL_HOLES, ONE_OF, Floats, Ints, order_chances, shoe_less
from engine.game.house import dealer_hits, house_of
from engine.game.rules import Rules

ENDINGS = (17, 18, 19, 20, 21, BLACKJACK, 22)  # as hands: only a natural is BLACKJACK here
NATURAL, BUSTED = ENDINGS.index(BLACKJACK), ENDINGS.index(22)
_KEY_BASE = 32  # more copies of one card than a position ever removes
_SHOES_AT_ONCE = 256  # so that their products stay in the processor's cache


@cache
def _standing_draws(hit_soft_17: bool, up: int) -> tuple[Ints, Floats]:
    """Each set of cards that the dealer can draw and stand on.

    Returns [set, card], how many it has, and [set, ending], in how many orders it ends so.
    """
    with_card = WITH_CARD.tolist()
    standing: Counter[tuple[tuple[int, ...], int]] = Counter()
    drawing: Counter[tuple[tuple[int, ...], int]] = Counter({((), with_card[0][up]): 1})
    while drawing:
        earlier, drawing = drawing, Counter()
        for (cards, hand), orders in earlier.items():
            for card in VALUES:
                if total_of(now := with_card[hand][card]) <= 21:
                    target = drawing if dealer_hits(hit_soft_17, now) else standing
                    target[tuple(sorted((*cards, card))), now] += orders
    endings = np.zeros((len(standing), len(ENDINGS)))
    for index, ((cards, hand), orders) in enumerate(standing.items()):
        natural = hand == BLACKJACK and len(cards) == 1
        endings[index, NATURAL if natural else ENDINGS.index(total_of(hand))] = orders
    return np.array([[cards.count(card) for card in VALUES] for cards, _ in standing]), endings


def dealer_endings(rules: Rules, removed: Ints) -> Iterator[Floats]:
    """For each up card, [removed cards, ending], given no natural if the dealer peeks."""
    house = house_of(rules)
    # Many positions remove the same cards, and from an infinite deck none are missed.
    keys = removed @ _KEY_BASE ** np.arange(len(VALUES)) * bool(rules.shoe_size)
    _, distinct, copies = np.unique(keys, return_index=True, return_inverse=True)
    for column, up in enumerate(VALUES):
        drawn, endings = _standing_draws(house.hit_soft_17, up)
        shoes = shoe_less(rules, removed[distinct] + ONE_OF[column])
        slices = np.array_split(shoes, len(shoes) // _SHOES_AT_ONCE + 1)
        chances = np.vstack([order_chances(rules, some, drawn) @ endings for some in slices])
        chances[:, BUSTED] = 1 - chances.sum(axis=1)
        if house.peek:
            chances[:, NATURAL] = 0
            chances /= chances.sum(axis=1, keepdims=True)
        yield chances[copies]


def natural_chances(rules: Rules, removed: Ints) -> Floats:
    """[removed cards, up card]: the chance that the dealer has a natural, before any peek."""
    chances = np.zeros(removed.shape)
    for up, hole in NATURAL_HOLES.items():
        shoes = shoe_less(rules, removed + ONE_OF[up])
        chances[:, up] = shoes[:, hole] / shoes.sum(axis=1)
    return chances
