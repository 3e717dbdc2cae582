"""Every position that a player can be in under some rules, and where a card leads from each.

A *position* is all that a hand's value depends on, besides the dealer's up card: its holding
and, after a split, the pair cards that have left the shoe. Many positions share one state.

A *block* holds the positions of one kind of hand. Block UNSPLIT is the hand as dealt. Each other
is one hand of a split pair, at some *depth*: how many more of the pair's cards have gone to other
hands. A pair is in a block twice, first as it is dealt and last with no split on offer.

A *level* is a run of positions, from every block, with one total when aces count 1. A card always
raises that total and the levels run from 21 down, so a hit leads to an earlier level.

A *root* is a position that a round can begin in: two cards, unsplit.

A position's *arrivals* are how often a round comes there, on average, under some policy.
"""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.game.cards import ACE, LOWEST, VALUES, index_of
from engine.game.hands import HAND_CODES
from engine.game.holdings import (
    BUST,
    NO_CARDS,
    ONE_OF,
    TWO_CARD_HOLDINGS,
    Flags,
    Floats,
    Ints,
    all_holdings,
    draw_chances,
)
from engine.game.house import barred_against, drawn_moves, house_of, opening_moves, state_of
from engine.game.moves import HIT, PLAYS, SPLIT, STAND
from engine.game.rules import Rules
from engine.game.states import STATE_COUNT, in_every_column

UNSPLIT = 0
# Positions that a policy never reaches still get a trace of weight, and so a value and a move.
TRACE = 1e-9
# The fields of Positions that have a row for each position, and those whose entries are positions.
_BY_POSITION = (
    *("holding", "hand", "removed", "unsplit", "split_card"),
    *("decides", "legal", "state", "after", "at_depth_0"),
)
_TO_POSITIONS = ("after", "at_depth_0", "first", "last", "roots", "pairs")

Some = slice | Ints | Flags  # positions


class _Block(NamedTuple):
    """Each field is by position."""

    holdings: Ints
    removed: Ints
    legal: Ints
    state: Ints  # against the lowest up card


class NextCards(NamedTuple):
    """Where a hit leads from one level. Most cards bust most positions, so those count as one."""

    level: slice
    after: Ints  # [position, card that may not bust it]
    chances: Floats  # [position, that card, up card]
    bust: Floats  # [position, up card]: the chance of any other card


class Positions:
    """Cards and up cards are indexed as in VALUES. One past the last position stands for a bust."""

    holding: Ints  # [position]
    hand: Ints  # [position]
    removed: Ints  # [position, card]: how many are out of the shoe, the up card aside
    unsplit: Flags  # [position]
    split_card: Ints  # [position]: the value of the pair that was split, or 0
    decides: Flags  # [position]: whether there is a choice of moves
    # [position, up card]: a mask of moves, in which standing always is. Where the up card makes no
    # difference there is one column, to be broadcast.
    legal: Ints
    allowed: Flags  # [move, position, up card]: the same
    state: Ints  # [position, up card]
    after: Ints  # [position, card]: the position after drawing it
    first: Ints  # [block, holding]: its position
    last: Ints  # [block, holding]: the same, but for a pair the one that cannot split
    at_depth_0: Ints  # [position]: the one that a player cannot tell from it
    roots: Ints  # [two-card holding]
    pairs: Ints  # [card]: the root that is a pair of it
    levels: list[slice]

    def __init__(self, rules: Rules, split_depths: int) -> None:
        self.rules, self.house = rules, house_of(rules)
        self.holdings = all_holdings(by_total=not rules.shoe_size)
        # An infinite deck is the same at every depth.
        self.depths = (split_depths if rules.shoe_size else 1) if rules.splits else 0
        self._lay_out()

    def draws(self, positions: Some) -> Floats:
        """[position, card, up card]: the chance of drawing it from a fresh shoe."""
        return draw_chances(self.rules, self.removed[positions])

    @cached_property
    def next_cards(self) -> list[NextCards]:
        """By level."""
        found = []
        for level in self.levels:
            after, draws = self.after[level], self.draws(level)
            safe = (after < len(self.after)).any(axis=0)
            chances, bust = draws[:, safe].copy(), draws[:, ~safe].sum(axis=1)
            found.append(NextCards(level, after[:, safe], chances, bust.copy()))  # in C's order
        return found

    @property
    def legal_in_full(self) -> Ints:
        """`legal` with a column for every up card."""
        return np.broadcast_to(self.legal, self.state.shape)

    def split_block(self, card: int, depth: int = 0) -> int:
        return UNSPLIT + 1 + index_of(card) * self.depths + depth

    def _holdings_in(self, pair: int | None) -> Ints:
        """Those that a hand can come to, if it began by splitting `pair`."""
        every, drawn = self.holdings, self.holdings.size > 2
        if pair is None:
            return np.arange(len(drawn))
        # With an infinite deck any drawn holding may stand for its total, pair card or not.
        possible = (every.held[:, index_of(pair)] > 0) | drawn & (not self.rules.shoe_size)
        if pair == ACE and not self.house.hit_split_aces:
            possible &= ~drawn
        return np.flatnonzero(possible)

    def _block(self, pair: int | None, depth: int = 0) -> _Block:
        house, every, once = self.house, self.holdings, self._holdings_in(pair)
        pairs = (once[:, None] == every.two_cards.diagonal()).any(axis=1)
        holdings = np.concatenate([once, once[pairs]])
        hands, codes = every.hand[holdings], range(HAND_CODES)

        # Take every hand for a drawn one, then correct the few that have two cards.
        legal = np.array([drawn_moves(house, hand) for hand in codes])[hands]
        state = np.array([state_of(house, hand, 0, LOWEST, 0, False) for hand in codes])[hands]
        for index in np.flatnonzero(holdings < TWO_CARD_HOLDINGS):
            hand = int(hands[index])
            low, high = (int(card) for card in np.repeat(VALUES, every.held[holdings[index]]))
            first, second = (high, low) if high == pair else (low, high)
            moves = opening_moves(house, hand, first, second, 1 if pair is None else 2)
            if index >= len(once):
                moves &= ~(1 << SPLIT)
            legal[index] = moves
            state[index] = state_of(house, hand, first, LOWEST, moves, pair is None)
        elsewhere = NO_CARDS if pair is None else ONE_OF[index_of(pair)] * (1 + depth)
        return _Block(holdings, every.held[holdings] + elsewhere, legal, state)

    def _lay_out(self) -> None:
        every = self.holdings
        splits = [(pair, depth) for pair in VALUES for depth in range(self.depths)]
        blocks = [self._block(None), *(self._block(*split) for split in splits)]
        block = np.repeat(np.arange(len(blocks)), [len(each.holdings) for each in blocks])
        holdings, removed, legal, state = (
            np.concatenate(part) for part in zip(*blocks, strict=True)
        )

        order = np.argsort(-every.low_total[holdings], kind="stable")
        self.holding, block, self.removed = holdings[order], block[order], removed[order]
        self.levels = self._levels()
        self.hand = every.hand[self.holding]
        self.unsplit = block == UNSPLIT
        self.split_card = np.array([0, *(pair for pair, _ in splits)])[block]
        self.decides = legal[order] > 1 << STAND
        barred = np.array([barred_against(self.house, up) for up in VALUES])
        self.legal = (legal[order, None] | 1 << STAND) & ~(barred if barred.any() else 0)
        self.allowed = (self.legal >> np.arange(PLAYS)[:, None, None] & 1).astype(bool)
        self.state = in_every_column(state[order])
        self._link(block, len(blocks))

    def _link(self, block: Ints, block_count: int) -> None:
        """`block` is by position. A holding that is not in a block leads to a bust there."""
        every, positions = self.holdings, np.arange(len(block))
        self.first = np.full((block_count, len(every.hand) + 1), len(positions))
        self.last = np.full_like(self.first, BUST)
        np.minimum.at(self.first, (block, self.holding), positions)
        np.maximum.at(self.last, (block, self.holding), positions)
        self.after = self.first[block[:, None], every.after[self.holding]]
        top = block - (block - 1) % max(self.depths, 1) * (block != UNSPLIT)
        is_first = self.first[block, self.holding] == positions
        self.at_depth_0 = np.where(
            is_first, *(end[top, self.holding] for end in (self.first, self.last))
        )
        self.roots = self.first[UNSPLIT, :TWO_CARD_HOLDINGS]
        self.pairs = self.first[UNSPLIT, every.two_cards.diagonal()]

    def _narrow_to(self, kept: Flags) -> None:
        """Drop the other drawn hands. A card that led to one now leads to a bust."""
        rows = np.flatnonzero(kept | (self.holding < TWO_CARD_HOLDINGS))
        moved = np.full(len(kept) + 1, len(rows))
        moved[rows] = np.arange(len(rows))
        for name in _BY_POSITION:
            setattr(self, name, getattr(self, name).take(rows, axis=0))
        for name in _TO_POSITIONS:
            setattr(self, name, moved.take(getattr(self, name)))
        self.allowed = self.allowed.take(rows, axis=1)
        self.levels = self._levels()

    def _levels(self) -> list[slice]:
        totals = self.holdings.low_total[self.holding]
        bounds = [0, *np.flatnonzero(np.diff(totals)) + 1, len(totals)]
        return [slice(low, high) for low, high in pairwise(bounds)]

    def mean_by_state(self, values: Floats, weights: Floats) -> Floats:
        """From two of [position, up card]. It is NaN for a state with no weight."""
        total = np.bincount(self.state.ravel(), weights.ravel(), STATE_COUNT)
        sums = np.bincount(self.state.ravel(), (weights * values).ravel(), STATE_COUNT)
        return np.asarray(sums / np.where(total > 0, total, np.nan))

    def follow_hits(self, arrivals: Floats, hits: Floats, trace: float = TRACE) -> None:
        """Add to the arrivals at two-card hands those that come from hitting with these chances.

        Both are [position, up card], and `arrivals` has a spare row for the bust.
        """
        places = np.arange(arrivals.size).reshape(arrivals.shape)  # in the flattened arrivals
        for level, after, chances, _ in reversed(self.next_cards):
            hit = arrivals[level] * (hits[level] + trace * self.allowed[HIT, level])
            flow = np.einsum("pu,pcu->pcu", hit, chances, order="C")
            targets = places.take(after, axis=0)
            np.add.at(arrivals.reshape(-1), targets.ravel(), flow.ravel())
