"""Every position that a player can be in under some rules, and where a card leads from each.

A position is the cards held and, after a split, the pair cards that have left the shoe.
Arrays are indexed by position, then by the dealer's up card; the last position is a bust.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.game.cards import ACE, VALUES
from engine.game.hands import HAND_CODES
from engine.game.holdings import BUST, ONE_OF, Floats, Ints, all_holdings, draw_chances
from engine.game.house import drawn_moves, house_of, opening_moves, state_of
from engine.game.moves import HIT, PLAYS, SPLIT, STAND
from engine.game.rules import Rules
from engine.game.states import COLUMNS, in_every_column

TWO_CARD_HOLDINGS = 55
# Positions that a policy never reaches still get a trace of weight, and so a value and a move.
TRACE = 1e-9


class _Block(NamedTuple):
    """The positions of the unsplit hand, or of one hand of a split."""

    holdings: Ints
    removed: Ints
    legal: Ints
    state: Ints


class Positions:
    def __init__(self, rules: Rules, split_depths: int) -> None:
        self.rules, self.house = rules, house_of(rules)
        self.holdings = all_holdings(by_total=not rules.shoe_size)
        self.depths = (split_depths if rules.shoe_size else 1) if rules.splits else 0
        self._lay_out()
        self.draws = draw_chances(rules, self.removed)

    def _block(self, pair: int | None, depth: int = 0) -> _Block:
        """Each pair is in it twice: first as it is dealt, and last with no split on offer."""
        house, every = self.house, self.holdings
        drawn = every.size > 2
        chosen = np.ones(len(drawn), bool)
        if pair is not None:
            chosen = (every.held[:, pair - 2] > 0) | drawn & (not self.rules.shoe_size)
            chosen &= ~drawn | (pair != ACE or house.hit_split_aces)
        pairs = np.flatnonzero(chosen & ~drawn & (every.held.max(axis=1) == 2))
        holdings = np.concatenate([np.flatnonzero(chosen), pairs])
        by_hand = [drawn_moves(house, hand) for hand in range(HAND_CODES)]
        legal = np.array(by_hand)[every.hand[holdings]]
        by_hand = [state_of(house, hand, 0, 2, 0, False) for hand in range(HAND_CODES)]
        state = np.array(by_hand)[every.hand[holdings]]
        for index in np.flatnonzero(~drawn[holdings]):
            hand = int(every.hand[holdings[index]])
            low, high = (int(card) for card in np.repeat(VALUES, every.held[holdings[index]]))
            first, second = (high, low) if high == pair else (low, high)
            moves = opening_moves(house, hand, first, second, 1 if pair is None else 2)
            legal[index] = moves = moves & ~((index >= chosen.sum()) << SPLIT)
            state[index] = state_of(house, hand, first, 2, moves, pair is None)
        others = 0 if pair is None else ONE_OF[pair - 2] * (1 + depth)
        return _Block(holdings, every.held[holdings] + others, legal, state)

    def _lay_out(self) -> None:
        every = self.holdings
        splits = [(pair, depth) for pair in VALUES for depth in range(self.depths)]
        blocks = [self._block(None), *(self._block(*split) for split in splits)]
        block = np.repeat(np.arange(len(blocks)), [len(each.holdings) for each in blocks])
        holdings, removed, legal, state = (
            np.concatenate(part) for part in zip(*blocks, strict=True)
        )

        # Highest totals first, so that a hit leads only to positions that are already solved.
        order = np.argsort(-every.low_total[holdings], kind="stable")
        self.holding, block, self.removed = holdings[order], block[order], removed[order]
        bounds = [0, *np.flatnonzero(np.diff(every.low_total[self.holding])) + 1, len(order)]
        self.levels = [slice(low, high) for low, high in pairwise(bounds)]
        self.decides = legal[order] > 1 << STAND
        self.legal = legal[order] | 1 << STAND
        self.allowed = (self.legal >> np.arange(PLAYS)[:, None] & 1).astype(bool)[..., None]
        self.state = in_every_column(state[order])

        # [block, holding]: its first and its last position, which differ only for pairs.
        positions = np.arange(len(order))
        self.first = np.full((len(blocks), len(every.hand) + 1), len(order))
        self.last = np.full_like(self.first, BUST)
        np.minimum.at(self.first, (block, self.holding), positions)
        np.maximum.at(self.last, (block, self.holding), positions)
        self.after = self.first[block[:, None], every.after[self.holding]]
        self.roots = self.first[0, :TWO_CARD_HOLDINGS]
        self.pairs = self.first[0, every.two_cards.diagonal()]
        self.unsplit = block == 0
        self.split_card = np.array([0, *(pair for pair, _ in splits)])[block]

    def follow_hits(self, arrivals: Floats, hits: Floats) -> None:
        """Add to the arrivals at two-card hands those that come from hitting with these chances."""
        for level in reversed(self.levels):
            hit = arrivals[level] * (hits[level] + TRACE * self.allowed[HIT, level])
            targets = self.after[level][..., None] * COLUMNS + np.arange(COLUMNS)
            flow = hit[:, None] * self.draws[level]
            np.add.at(arrivals.reshape(-1), targets.ravel(), flow.ravel())
