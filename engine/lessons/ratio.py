"""The importance-sampling ratio of one episode from Sutton & Barto's Example 5.4."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from engine.game.cards import DECK, MAX_ROUND_CARDS, parse_cards
from engine.game.moves import moves_in
from engine.game.playback import Round, play_with
from engine.game.rng import Stream, new_rng
from engine.game.rules import TEXTBOOK
from engine.game.states import STATE_COUNT
from engine.learning.choices import count_moves, policy_chance
from engine.learning.entries import new_entries
from engine.learning.method import Learner
from engine.learning.methods.ordinary_sampling import ratio_from
from engine.lessons.episodes import replayable
from engine.lessons.prediction import POLICY

_START = parse_cards("2,A,2")  # the dealer's card, then the player's soft 13
_LENGTHS = (3, 4)  # enough moves for a product, and few enough to show


class Factor(NamedTuple):
    state: int
    move: int
    pi: float  # the move's chance under the target policy
    b: float  # and under the behaviour policy
    rho: float  # from this step to the end


def factors_of(played: Round) -> list[Factor]:
    learner = Learner(new_entries(STATE_COUNT), POLICY.moves, new_rng(0, Stream.LESSON))
    episode, factors = replayable(played.episode), []
    episode["ratio"] = 1.0
    for t in reversed(range(len(played.episode))):
        step = episode[t]
        state, move = int(step["state"]), int(step["move"])
        pi, b = policy_chance(learner, step), 1 / count_moves(int(step["legal"]))
        factors.append(Factor(state, move, pi, b, float(ratio_from(learner, episode, t))))
    return factors[::-1]


def _coin_tossed_hands(luck: random.Random) -> Iterator[Round]:
    def toss(_: int, legal: int) -> int:
        return luck.choice(moves_in(legal))

    while True:
        hole, *draws = luck.choices(DECK, k=MAX_ROUND_CARDS - len(_START))
        yield play_with(TEXTBOOK, (hole, *_START, *draws), toss, as_trained=True)


@dataclass(frozen=True, eq=False)
class WorkedRatio:
    played: Round
    factors: list[Factor]

    @classmethod
    def find(cls, seed: int, strays: bool) -> Self:
        """A hand that the target policy could have played, or one that strays before its end."""
        hands = _coin_tossed_hands(random.Random(seed))
        worked = (cls(hand, factors_of(hand)) for hand in hands if len(hand.moves) in _LENGTHS)
        return next(
            each
            for each in worked
            if each.played.result and each.factors[-1].rho and (each.factors[0].rho == 0) == strays
        )
