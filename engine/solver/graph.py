"""The positions, with all that no policy changes: the deal, and the moves that end a hand."""

import threading
from functools import lru_cache

import numpy as np

from engine.game.hands import BLACKJACK, HAND_CODES
from engine.game.holdings import BUST, TWO_CARD_HOLDINGS, Floats, deal_chances
from engine.game.house import payoff, surrender_payoff
from engine.game.moves import DOUBLE, STAND, SURRENDER
from engine.game.positions import Positions
from engine.game.rules import Rules
from engine.game.states import COLUMNS
from engine.solver.dealer import BUSTED, ENDINGS, NATURAL, dealer_endings, natural_chances

SPLIT_DEPTHS = 2  # see engine.solver.splits
BUST_PAYS = -1.0


class Graph(Positions):
    """Where the dealer peeks, chances and values are given that there was no natural."""

    # For stand, double and surrender, [position, up card]: Q, since no decision follows them.
    immediate: dict[int, Floats]
    dealer_busts: Floats  # [position, up card]: the chance of it, if the player stands
    dealt: Floats  # [root, up card]: the chance that a round begins so and goes on to be played
    peeked_return: float  # the part of a round's return that is settled by the peek

    def __init__(self, rules: Rules, split_depths: int = SPLIT_DEPTHS) -> None:
        super().__init__(rules, split_depths)
        pays = self._payoffs()
        self._price_moves(pays)
        self._deal(pays)

    def _payoffs(self) -> Floats:
        """[position, dealer's ending]: what standing wins."""
        pays = np.array(
            [
                [
                    [payoff(self.house, hand, natural, end, end == BLACKJACK) for end in ENDINGS]
                    for hand in range(HAND_CODES)
                ]
                for natural in (False, True)
            ]
        )
        natural = self.unsplit & (self.hand == BLACKJACK) & (self.holding < TWO_CARD_HOLDINGS)
        return np.asarray(pays[natural.astype(int), self.hand])

    def _price_moves(self, pays: Floats) -> None:
        stand = np.full((len(self.hand) + 1, COLUMNS), BUST_PAYS)
        double, dealer_natural, self.dealer_busts = (np.empty(self.state.shape) for _ in range(3))
        for up, endings in enumerate(dealer_endings(self.rules, self.removed)):
            stand[:BUST, up] = (endings * pays).sum(axis=1)
            double[:, up] = 2 * (self.draws[..., up] * stand[self.after, up]).sum(axis=1)
            dealer_natural[:, up], self.dealer_busts[:, up] = endings.T[[NATURAL, BUSTED]]
        surrender = np.interp(
            dealer_natural, (0, 1), (surrender_payoff(False), surrender_payoff(True))
        )
        self.immediate = {STAND: stand[:BUST], DOUBLE: double, SURRENDER: surrender}

    def _deal(self, pays: Floats) -> None:
        dealt = deal_chances(self.rules, self.holdings)[:TWO_CARD_HOLDINGS]
        peeked = natural_chances(self.rules, self.removed[self.roots]) * self.house.peek
        self.dealt = dealt * (1 - peeked)
        self.peeked_return = float((dealt * peeked).sum(axis=1) @ pays[self.roots, NATURAL])


_building = threading.Lock()
_cached_graph = lru_cache(maxsize=1)(Graph)  # a finite shoe's takes about 25 MB


def graph_of(rules: Rules) -> Graph:
    with _building:
        return _cached_graph(rules)
