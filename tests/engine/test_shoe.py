"""Shuffles of shoes so small that every order can be counted."""

from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest

from engine.game.cards import MAX_ROUND_CARDS
from engine.game.house import House
from engine.game.rng import Stream, new_rng, wrapping
from engine.game.shoe import (
    DECK_VALUES,
    STRIP,
    add_discards,
    needs_shuffle,
    shuffle,
    stack_card,
    unshuffled_shoe,
)

FOUR, INFINITE = House(shoe_size=4), House()


def assert_uniform(house, change, shown, orders, deck=range(4)):
    """`change`, made to a new shoe, leaves each of the orders in cards[shown] equally often."""
    rng, orders, seen = new_rng(1, Stream.TABLE), set(orders), Counter()
    for _ in range(100 * len(orders)):
        shoe = unshuffled_shoe(house, rng, np.uint8(deck))
        with wrapping():
            change(shoe)
        seen[tuple(shoe.cards[shown].tolist())] += 1
    assert set(seen) == orders
    chi_squared = sum((times - 100) ** 2 / 100 for times in seen.values())
    assert chi_squared < len(orders) + 4 * (2 * len(orders)) ** 0.5


@pytest.mark.parametrize("seen", [4, 9])  # a round may have outrun the shoe
def test_every_order_is_equally_likely(seen):
    assert_uniform(FOUR, lambda s: shuffle(FOUR, s, 0, seen), slice(4), permutations(range(4)))


def test_seen_cards_are_mixed_back_and_those_in_front_stay():
    def twice(shoe):
        shuffle(FOUR, shoe, 2, 4)
        shuffle(FOUR, shoe, 1, 2)

    assert_uniform(FOUR, twice, slice(4), ((0, *rest) for rest in permutations([1, 2, 3])))


def test_an_infinite_deck_replaces_just_the_seen_cards_from_the_whole_deck():
    orders = ((10, card, 12) for card in range(10, 62))
    assert_uniform(INFINITE, lambda s: shuffle(INFINITE, s, 1, 2), slice(3), orders, range(10, 62))
    pairs = product([0, 1], repeat=2)
    assert_uniform(INFINITE, lambda s: shuffle(INFINITE, s, 0, 2), slice(2), pairs, [0, 1] * 26)


@pytest.mark.parametrize("room", [2, MAX_ROUND_CARDS])
def test_the_discards_follow_the_shoe_in_any_order(room, monkeypatch):
    monkeypatch.setattr("engine.game.shoe.MAX_ROUND_CARDS", room)
    kept = min(room, 3)
    orders = ((0, 1, 2, 3, *some, kept) for some in permutations(range(3), kept))
    assert_uniform(FOUR, lambda shoe: add_discards(FOUR, shoe, 3), slice(5 + kept), orders)


def test_stacking_leaves_the_rest_shuffled():
    house = House(shoe_size=6)

    def stack(shoe):
        shuffle(house, shoe, 0, 6)
        stack_card(house, shoe, 0, 1)
        stack_card(house, shoe, 1, 1)

    orders = ((1, 1, *rest) for rest in permutations([0, 0, 0, 1]))
    assert_uniform(house, stack, slice(6), orders, [0, 1])
    assert_uniform(INFINITE, lambda s: stack_card(INFINITE, s, 1, 8), slice(3), [(0, 8, 2)])


@pytest.mark.parametrize(
    ("house", "cut", "size"),
    [(House(shoe_size=104, cut_card=70), 70, 104), (INFINITE, STRIP, STRIP + MAX_ROUND_CARDS)],
)
def test_a_shoe_is_shuffled_when_new_and_at_its_cut_card(house, cut, size):
    shoe = unshuffled_shoe(house, new_rng(1, Stream.TABLE))
    assert shoe.position.tolist() == [size] and len(shoe.cards) >= size + MAX_ROUND_CARDS + 3
    assert Counter(shoe.cards[:104]) == Counter([*DECK_VALUES] * 2)
    assert needs_shuffle(house, cut) and not needs_shuffle(house, cut - 1)
