"""The positions in one shoe, with what no policy changes: the deal, and moves that end a hand."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.common.errors import InputError, quote
from engine.common.sharing import Shared
from engine.game.cards import VALUES
from engine.game.cards_left import check_enough, check_finite
from engine.game.hands import BLACKJACK, HAND_CODES
from engine.game.holdings import (
    BUST,
    EVERY_UP,
    TWO_CARD_HOLDINGS,
    Flags,
    Floats,
    Ints,
    deal_chances,
    draw_chances,
    fresh_shoe,
)
from engine.game.house import House, payoff, surrender_payoff
from engine.game.moves import DOUBLE, PLAYS, STAND, SURRENDER
from engine.game.positions import Positions, Some
from engine.game.rules import Rules
from engine.solver.dealer import BUSTED, ENDINGS, NATURAL, dealer_endings, natural_chances

SPLIT_DEPTHS = 2  # see engine.solver.splits
_SMALL_SHOE = 40  # cards: with so few, or with a value gone, every depth is solved
BUST_PAYS = -1.0


@lru_cache(maxsize=4)
def _payoffs(house: House) -> Floats:
    """[whether it is a natural, hand, dealer's ending]: what standing wins."""
    return np.array(
        [
            [
                [payoff(house, hand, natural, end, end == BLACKJACK) for end in ENDINGS]
                for hand in range(HAND_CODES)
            ]
            for natural in (False, True)
        ]
    )


class Situations(NamedTuple):
    """Each state, with each set of legal moves that some hand has there: all that a chart sees."""

    states: Ints
    legal: Ints
    of_position: Ints  # [position, up card]: which it is in


class Graph(Positions):
    """Where the dealer peeks, chances and values are given that there was no natural.

    Drawn hands that the shoe cannot deal are left out. Any other position that it cannot deal has
    values that are finite, meaningless and never reached.
    """

    shoe: Floats  # the cards left before the deal
    ups: tuple[int, ...]  # the up cards that it has a column for
    # For stand, double and surrender, [position, up card]: Q, since no decision follows them.
    immediate: dict[int, Floats]
    dealer_busts: Floats  # [position, up card]: the chance of it, if the player stands
    # With original bets only, [position, up card]: the chance that an added bet is given back.
    returned: Floats | None
    dealt: Floats  # [root, up card]: the chance that a round begins so and goes on to be played
    peeked_return: float  # the part of a round's return that is settled by the peek

    def __init__(
        self,
        positions: Positions,
        shoe: Floats,
        ups: tuple[int, ...] = EVERY_UP,
        wanted: Flags | None = None,
    ) -> None:
        """One question needs only its up card and the positions `wanted`. Others are not valid."""
        vars(self).update(vars(positions))
        self._shared = positions  # while they are held, other shoes use the same
        self.shoe, self.ups = shoe, ups
        if wanted is not None:
            self._narrow_to(wanted)
        if not (possible := self._possible()).all():
            self._narrow_to(possible)
        if ups != EVERY_UP:
            self._narrow_to_ups()
        natural = self.unsplit & (self.hand == BLACKJACK) & (self.holding < TWO_CARD_HOLDINGS)
        pays = _payoffs(self.house)[natural.astype(int), self.hand]
        self._price_moves(pays)
        self._deal(pays)

    def draws(self, positions: Some) -> Floats:
        """From this shoe."""
        return draw_chances(self.rules, self.removed[positions], self.shoe, self.ups)

    @cached_property
    def situations(self) -> Situations:
        keys = self.state << PLAYS | self.legal
        occurs = np.bincount(keys.ravel()) > 0
        states, legal = np.divmod(np.flatnonzero(occurs), 1 << PLAYS)
        return Situations(states, legal, (occurs.cumsum() - 1).take(keys))

    def _narrow_to_ups(self) -> None:
        self.state = self.state.take(self.ups, axis=1)
        if self.legal.shape[1] > 1:
            self.legal = self.legal.take(self.ups, axis=1)
            self.allowed = self.allowed.take(self.ups, axis=2)

    def _possible(self) -> Flags:
        """By position. A fraction of a card can be dealt."""
        return np.asarray((self.removed * bool(self.rules.shoe_size) < self.shoe + 1).all(axis=1))

    def _price_moves(self, pays: Floats) -> None:
        removed = self.removed * self._possible()[:, None]
        endings, which = dealer_endings(self.rules, self.shoe, removed, self.ups)
        endings = endings.T[which]
        stand = np.full((len(self.hand) + 1, len(self.ups)), BUST_PAYS)
        stand[:BUST] = np.einsum("pue,pe->pu", endings, pays)
        double, two_cards = np.zeros(self.state.shape), self.holding < TWO_CARD_HOLDINGS
        double[two_cards] = 2 * (self.draws(two_cards) * stand[self.after[two_cards]]).sum(axis=1)
        self.returned = endings[..., NATURAL].copy() if self.house.original_bets_only else None
        if self.returned is not None:
            double[two_cards] += self.returned[two_cards]
        self.dealer_busts = endings[..., BUSTED].copy()
        safe, caught = surrender_payoff(self.house, False), surrender_payoff(self.house, True)
        surrender = safe + (caught - safe) * endings[..., NATURAL]
        self.immediate = {STAND: stand[:BUST], DOUBLE: double, SURRENDER: surrender}

    def _deal(self, pays: Floats) -> None:
        rules, shoe = self.rules, self.shoe
        dealt = deal_chances(rules, self.holdings, shoe, TWO_CARD_HOLDINGS)[:, self.ups]
        peeked = natural_chances(rules, shoe, self.removed[self.roots], self.ups) * self.house.peek
        self.dealt = dealt * (1 - peeked)
        self.peeked_return = float((dealt * peeked).sum(axis=1) @ pays[self.roots, NATURAL])


_positions = Shared(Positions, keep=0)
_cached_positions = lru_cache(maxsize=2)(_positions)  # a table's next shoe will want them again


def positions_for(rules: Rules, shoe: Floats, *, every_depth: bool = False) -> Positions:
    every_depth |= bool(rules.shoe_size and (shoe.sum() <= _SMALL_SHOE or not shoe.all()))
    return _cached_positions(rules, 2 * (rules.max_hands - 1) if every_depth else SPLIT_DEPTHS)


def counts_of(rules: Rules, shoe: ArrayLike | None) -> Floats:
    if shoe is None:
        return fresh_shoe(rules)
    check_finite(rules, "no cards leave it")
    counts = np.array(shoe, np.float64)
    if counts.shape != (len(VALUES),) or not (np.isfinite(counts) & (counts >= 0)).all():
        raise InputError(f"a shoe is ten counts, none of them below 0, not {quote(shoe)}")
    return counts


def _fresh_graph(rules: Rules) -> Graph:
    """Its positions go when it does: many tables are solved only once, to price a rule."""
    return Graph(_positions(rules, SPLIT_DEPTHS), fresh_shoe(rules))


fresh_graphs = Shared(_fresh_graph, keep=1)  # a finite shoe's takes about 17 MB


def graph_of(rules: Rules, shoe: ArrayLike | None = None) -> Graph:
    """`shoe` counts the cards left, of each value. Only the fresh shoe's graph is kept."""
    if shoe is None:
        return fresh_graphs(rules)
    counts = counts_of(rules, shoe)
    check_enough(rules, counts)
    return Graph(positions_for(rules, counts), counts)
