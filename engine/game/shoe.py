"""The shoe: an array that is shuffled ahead of the round. Plain Python within numba's subset.

Unseen cards are already in random order, so a shuffle only has to mix the seen ones back in.
An infinite deck is a long strip of cards, in which the seen ones are replaced.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import DECK, MAX_ROUND_CARDS
from engine.game.house import House
from engine.game.rng import Rng, below, below_at, reserve

Cards: TypeAlias = NDArray[np.uint8]

STRIP = 512
_DECK_SIZE = len(DECK)
DECK_VALUES = np.array([card.value for card in DECK], np.uint8)


class Shoe(NamedTuple):
    cards: Cards  # the shoe, then room for the cards of a round that outruns it
    deck: Cards
    rng: Rng
    position: NDArray[np.uint32]  # one element: the next card
    places: NDArray[np.uint32]  # room for a shuffle's random numbers


def unshuffled_shoe(house: House, rng: Rng, deck: Cards = DECK_VALUES) -> Shoe:
    """A shoe whose cards all count as seen, so the first round shuffles it."""
    size = house.shoe_size or STRIP + MAX_ROUND_CARDS
    cards = np.tile(deck, size // len(deck) + 4)
    return Shoe(cards, deck, rng, np.array([size], np.uint32), np.zeros(size, np.uint32))


def needs_shuffle(house: House, position: int) -> bool:
    return position >= (house.cut_card if house.shoe_size else STRIP)


def shuffle(house: House, shoe: Shoe, low: int, high: int) -> None:
    """Mix cards[low:high] back into the unseen cards behind them."""
    cards, size, place = shoe.cards, house.shoe_size, reserve(shoe.rng, high)
    if size:
        places = shoe.places[low : min(high, size)]
        for index in range(len(places)):  # a loop of its own, which the compiler can vectorise
            places[index] = low + index + below_at(place, low + index, size - low - index)
        for index in range(len(places) - 1, -1, -1):
            swap(cards, low + index, places[np.uint32(index)])
    else:
        fresh = cards[low:high]
        for index in range(len(fresh)):
            fresh[index] = below_at(place, index, _DECK_SIZE)
        for index in range(len(fresh)):
            fresh[index] = shoe.deck[fresh[index]]


def swap(cards: Cards, one: int, other: int) -> None:
    here, there = np.uint32(one), np.uint32(other)  # unsigned: no test for a negative index
    cards[here], cards[there] = cards[there], cards[here]


def add_discards(house: House, shoe: Shoe, start: int) -> None:
    """For a round from `start` that outruns the shoe: put the shuffled discards behind it."""
    spare = shoe.cards[house.shoe_size :]
    room = min(start, MAX_ROUND_CARDS)
    for seen in range(start):  # inside-out Fisher-Yates, keeping only the places there is room for
        place = below(shoe.rng, seen + 1)
        if place < room:
            if seen < room:
                spare[seen] = spare[place]
            spare[place] = shoe.cards[seen]


def stack_card(house: House, shoe: Shoe, index: int, wanted: int) -> None:
    """Bring a card from the shuffled part of the shoe to its front, `index`."""
    if house.shoe_size:
        # Taking the first match instead would make that value scarce near the front.
        source = index + below(shoe.rng, house.shoe_size - index)
        while shoe.cards[source] != wanted:
            source = index + below(shoe.rng, house.shoe_size - index)
        swap(shoe.cards, index, source)
    else:
        shoe.cards[index] = wanted
