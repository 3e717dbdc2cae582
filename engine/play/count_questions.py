"""What the counting drills ask, each with a number for its answer."""

import math
from dataclasses import dataclass
from random import Random

from engine.charts.systems import DECK_SIZE, TAG_PARTS, Tags, size_of, true_count
from engine.game.cards import DECK, Card, index_of

# Always as many, so that times can be compared. A whole deck would always count 0.
HELD_BACK = 4
_TRUE_COUNTS = (-5, 9)  # for tags of size 1


@dataclass(frozen=True)
class CardsToCount:
    turns: tuple[tuple[Card, ...], ...]  # shown one after another
    held_back: tuple[Card, ...]
    answer: float

    def accepts(self, number: float) -> bool:
        return number == self.answer


@dataclass(frozen=True)
class Tray:
    """How many decks are left in the shoe?"""

    decks: int
    dealt: int  # cards

    @property
    def step(self) -> float:
        """In decks. Halves of one or two decks would leave nothing to judge."""
        return 0.5 if self.decks > 2 else 0.25

    @property
    def answer(self) -> float:
        return round(self._left / self.step) * self.step

    @property
    def _left(self) -> float:
        return self.decks - self.dealt / DECK_SIZE

    def accepts(self, number: float) -> bool:
        return abs(number - self._left) <= self.step / 2


@dataclass(frozen=True)
class Conversion:
    """What is the true count, floored as bets and indices take it?"""

    running: int
    tray: Tray

    @property
    def exact(self) -> float:
        return true_count(self.running, round(self.tray.answer * DECK_SIZE))

    @property
    def answer(self) -> float:
        return math.floor(self.exact)

    def accepts(self, number: float) -> bool:
        """One who gives the decimals has done the harder sum."""
        return number == self.answer or (number % 1 != 0 and abs(number - self.exact) < 0.1)


def count_of(cards: tuple[Card, ...], tags: Tags) -> float:
    return sum(round(tags[index_of(card.value)] * TAG_PARTS) for card in cards) / TAG_PARTS


def one_card(tags: Tags, random: Random) -> CardsToCount:
    cards = (random.choice(DECK),)
    return CardsToCount((cards,), (), count_of(cards, tags))


def deck_to_count(tags: Tags, at_once: int, random: Random) -> CardsToCount:
    deck = tuple(random.sample(DECK, DECK_SIZE))
    held_back, shown = deck[:HELD_BACK], deck[HELD_BACK:]
    turns = tuple(shown[first : first + at_once] for first in range(0, len(shown), at_once))
    return CardsToCount(turns, held_back, count_of(shown, tags))


def tray_to_judge(decks: int, random: Random) -> Tray:
    """Near a whole step, so that there is never a toss-up between two answers."""
    step = round(Tray(decks, 0).step * DECK_SIZE)
    dealt = random.randrange(step, decks * DECK_SIZE, step)
    return Tray(decks, dealt + random.randint(-(step // 6), step // 6))


def count_to_convert(decks: int, tags: Tags, random: Random) -> Conversion:
    tray = tray_to_judge(decks, random)
    running = round(random.uniform(*_TRUE_COUNTS) * size_of(tags) * tray.answer)
    return Conversion(running or random.choice((-1, 1)), tray)
