"""Playing cards. The round sees only values (2 to 11); people also see ranks and suits."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.common.errors import InputError, quote
from engine.common.parsing import split_list

LOWEST, TEN, ACE = 2, 10, 11
VALUES = range(LOWEST, ACE + 1)
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "♠♥♣♦"
MAX_ROUND_CARDS = 128  # four hands and the dealer's cannot hold more


class Card(NamedTuple):
    rank: str
    suit: str

    @property
    def value(self) -> int:
        return ACE if self.rank == "A" else int(self.rank) if self.rank.isdigit() else TEN

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
IN_A_DECK = tuple(sum(card.value == value for card in DECK) for value in VALUES)


def index_of(value: int) -> int:
    """A card's place in VALUES, and so along any axis of cards or of up cards."""
    return value - LOWEST


def value_name(value: int) -> str:
    return "A" if value == ACE else str(value)


def parse_cards(text: str, first_suit: int = 0, limit: int = MAX_ROUND_CARDS) -> tuple[Card, ...]:
    """Read a list such as "A,t 9". Suits take turns, since they never matter."""
    cards = []
    for index, word in enumerate(split_list(text), first_suit):
        rank = "10" if word.upper() == "T" else word.upper()
        if rank not in RANKS:
            raise InputError(f"{quote(word)} is not a card; use A, 2 to 10, T, J, Q or K")
        cards.append(Card(rank, SUITS[index % len(SUITS)]))
    if len(cards) > limit:
        raise InputError(f"{len(cards):,} cards are more than the limit of {limit}")
    return tuple(cards)


def ranks_text(cards: Sequence[Card]) -> str:
    return ",".join(card.rank for card in cards)
