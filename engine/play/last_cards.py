"""Returns by sampling, for a round that may outrun the shoe, which the solver refuses.

The cards come as they do at the table: those unseen in any order, and then the shuffled discards.
So an estimate has no bias, and luck still averages zero.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike

from engine.charts.chart import Chart
from engine.game.cards import MAX_ROUND_CARDS, TEN, VALUES
from engine.game.cards_left import CardsLeft
from engine.game.episode import new_episode
from engine.game.hands import BLACKJACK, hand_of
from engine.game.holdings import fresh_shoe, set_of
from engine.game.house import house_of
from engine.game.playback import Round
from engine.game.round import AMPLE_BETS, Setup, new_hands, play_round
from engine.game.rules import Rules
from engine.play.unseen import unseen_in

SAMPLES = 2000


def _orders(unseen: ArrayLike, discards: ArrayLike) -> Iterator[list[int]]:
    """Without end. They depend on nothing else, so any app comes to the same verdict."""
    piles = [np.repeat(VALUES, np.asarray(pile, int)) for pile in (unseen, discards)]
    luck = np.random.default_rng(random.Random(str([p.tolist() for p in piles])).getrandbits(64))
    shoe = luck.permutation(piles[0])
    for hole in cycle(range(len(shoe))):  # each card takes its turn there, which lessens the noise
        behind = luck.permutation(np.delete(shoe, hole)), luck.permutation(piles[1])
        yield np.concatenate([shoe[[hole]], *behind])[:MAX_ROUND_CARDS].tolist()


def _result(
    rules: Rules, chart: Chart, cards: list[int], moves: Sequence[int], spare_bets: float
) -> float:
    """Of these moves, and then the chart's."""
    made = iter(moves)

    def choose(_: None, state: int, legal: int) -> int:
        return next(made, chart.move(state, legal))

    setup, padded = Setup(spare_bets=spare_bets), cards + [TEN] * (MAX_ROUND_CARDS - len(cards))
    episode, house = new_episode(MAX_ROUND_CARDS), house_of(rules)
    return float(play_round(house, padded, 0, setup, choose, None, episode, new_hands()).result)


def sampled_return(rules: Rules, chart: Chart, left: CardsLeft) -> float:
    orders = _orders(left, fresh_shoe(rules) - left)
    return (
        sum(_result(rules, chart, next(orders), (), AMPLE_BETS) for _ in range(SAMPLES)) / SAMPLES
    )


def sampled_gain(chart: Chart, played: Round, left: CardsLeft, move: int) -> float:
    """Of a play over the chart's, on the same cards, at the round's open question."""
    rules, unseen = played.rules, unseen_in(played, left)
    shown = [card.value for card in played.cards[1 : played.used]]
    orders = _orders(unseen, fresh_shoe(rules) - unseen - set_of(shown))
    gains: list[float] = []
    while len(gains) < SAMPLES:
        hole, *draws = next(orders)
        if not (rules.peek and hand_of([hole, shown[0]]) == BLACKJACK):
            own, charts = (
                _result(rules, chart, [hole, *shown, *draws], moves, played.spare_bets)
                for moves in ((*played.moves, move), played.moves)
            )
            gains.append(own - charts)
    return sum(gains) / SAMPLES
