"""What each position's moves pay at once, by position and then by the dealer's up card."""

import threading
from functools import lru_cache

import numpy as np

from engine.game.hands import BLACKJACK, HAND_CODES
from engine.game.holdings import deal_chances
from engine.game.house import (
    payoff,
    surrender_payoff,
)
from engine.game.moves import DOUBLE, STAND, SURRENDER
from engine.game.positions import TWO_CARD_HOLDINGS, Positions
from engine.game.rules import Rules
from engine.game.states import COLUMNS
from engine.solver.dealer import (
    BUSTED,
    ENDINGS,
    NATURAL,
    dealer_endings,
    natural_chances,
)

SPLIT_DEPTHS = 2  # see engine.solver.splits


class Graph(Positions):
    def __init__(self, rules: Rules, split_depths: int = SPLIT_DEPTHS) -> None:
        super().__init__(rules, split_depths)
        self._price_moves()

    def _price_moves(self) -> None:
        rules, house, count = self.rules, self.house, len(self.holding)
        hand = self.holdings.hand[self.holding]
        self.natural = self.unsplit & (hand == BLACKJACK) & (self.holding < TWO_CARD_HOLDINGS)
        pays = np.array(
            [
                [payoff(house, code, natural, end, end == BLACKJACK) for end in ENDINGS]
                for natural in (False, True)
                for code in range(HAND_CODES)
            ]
        )[self.natural * HAND_CODES + hand]
        stand, natural = np.full((count + 1, COLUMNS), -1.0), np.empty((count, COLUMNS))
        self.dealer_busts, double = np.empty((count, COLUMNS)), np.empty((count, COLUMNS))
        for column, endings in enumerate(dealer_endings(rules, self.removed)):
            stand[:-1, column] = (endings * pays).sum(axis=1)
            natural[:, column], self.dealer_busts[:, column] = endings.T[[NATURAL, BUSTED]]
            double[:, column] = 2 * (self.draws[..., column] * stand[self.after, column]).sum(
                axis=1
            )
        surrender = np.interp(natural, (0, 1), (surrender_payoff(False), surrender_payoff(True)))
        self.immediate = {STAND: stand[:-1], DOUBLE: double, SURRENDER: surrender}

        # A peeked natural settles the round before any decision.
        dealt = deal_chances(rules, self.holdings)[:TWO_CARD_HOLDINGS]
        peeked = natural_chances(rules, self.removed[self.roots]) * house.peek
        self.dealt = dealt * (1 - peeked)
        self.peeked_return = float((dealt * peeked).sum(axis=1) @ pays[self.roots, NATURAL])


_building = threading.Lock()
_cached_graph = lru_cache(maxsize=1)(Graph)  # a finite shoe's takes about 25 MB


def graph_of(rules: Rules) -> Graph:
    with _building:
        return _cached_graph(rules)
