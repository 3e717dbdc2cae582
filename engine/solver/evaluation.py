"""Exact policy evaluation: backward through the graph for values, forward for arrivals.

engine.game.positions says what positions, levels, roots and arrivals are.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial, reduce

import numpy as np
from numpy.typing import NDArray

from engine.charts.chart import MOVE_OF, Chart
from engine.game.cards import ACE, VALUES, index_of
from engine.game.hands import TOTALS
from engine.game.holdings import BUST, NO_CARDS, TWO_CARD_HOLDINGS, Floats, Ints
from engine.game.house import insurance_payoff
from engine.game.moves import DECLINE, HIT, INSURE, MOVE_NAMES, NO_MOVE, PLAYS, SPLIT
from engine.game.positions import TRACE, UNSPLIT, Some
from engine.game.states import INSURANCE_STATE, STATE_COUNT, cell_in
from engine.solver.dealer import natural_chances
from engine.solver.graph import BUST_PAYS, SPLIT_DEPTHS, Graph
from engine.solver.splits import PAIRED_AGAIN, split_positions, split_shares

_ALL = slice(None)
_MORE_THAN_A_TRACE = 10 * TRACE


@dataclass(frozen=True, eq=False)
class ExactValues:
    """By state, with NaN for moves that are not legal and states that do not exist."""

    v: Floats  # [state]
    q: Floats  # [state, move]


def insurance_value(graph: Graph, held: Ints) -> float:
    natural = natural_chances(graph.rules, graph.shoe, held[None], [index_of(ACE)]).item()
    return natural * insurance_payoff(True) + (1 - natural) * insurance_payoff(False)


class Evaluation:
    """The values of a chart, played ε-greedily; with none, of every holding's best play."""

    q: list[Floats]  # by move, [position, up card]; meaningless where the move is not allowed
    v: Floats  # [position, up card]
    # [position or bust, up card]: what a move that leads there earns. It is V, discounted only if
    # another decision follows.
    worth: Floats
    expected_return: float  # of a round

    def __init__(
        self,
        graph: Graph,
        chart: Chart | None,
        gamma: float = 1.0,
        epsilon: float = 0.0,
        overrides: Ints | None = None,
    ) -> None:
        """`overrides` gives, by state, a move to play in place of the chart's, or NO_MOVE."""
        self.graph, self.chart, self.gamma, self.epsilon = graph, chart, gamma, epsilon
        self.overrides = overrides
        self._mixed = None
        if chart:
            states, legal, which = graph.situations
            self._greedy = MOVE_OF[chart.codes[cell_in(states)], legal].take(which)
            if chart.mix is not None:
                self._mixed = chart.chances(states, legal).T.take(which, axis=1)
        if overrides is not None:
            own = overrides[graph.state]
            self._greedy = np.where((own != NO_MOVE) & graph.decides[:, None], own, self._greedy)
        # Only hit and split depend on the policy. They are filled in below.
        self.q = [graph.immediate.get(move, np.zeros(graph.state.shape)) for move in range(PLAYS)]
        self._back_up()
        if graph.depths:
            self.q[SPLIT][graph.pairs] = self.split_values(graph.house.max_hands)
            self.v[graph.pairs] = self._value_of(graph.pairs, range(PLAYS))
        played = float((graph.dealt * self.v[graph.roots]).sum())
        self.expected_return = played + graph.peeked_return

    @property
    def played_chart(self) -> Chart:
        assert self.chart is not None, "the best play of every holding is not a chart"
        return self.chart

    def _chance(self, move: int, positions: Some = _ALL) -> Floats:
        """π(move | position, up card)"""
        own = (
            self._greedy[positions] == move if self._mixed is None else self._mixed[move, positions]
        )
        chance: Floats = own * (1 - self.epsilon)
        if self.epsilon:
            allowed = self.graph.allowed[:, positions]
            chance += self.epsilon * allowed[move] / allowed.sum(axis=0)
        return chance

    def _value_of(self, positions: Some, moves: Iterable[int]) -> Floats:
        """The part of V that comes from these moves."""
        q, allowed = self.q, self.graph.allowed[:, positions]
        if self.chart is None:
            options = (np.where(allowed[move], q[move][positions], -np.inf) for move in moves)
            return np.asarray(reduce(np.maximum, options))
        parts = (self._chance(move, positions) * q[move][positions] for move in moves)
        return np.asarray(reduce(np.add, parts))

    def _back_up(self) -> None:
        """Q(hit) and V, a level at a time: a hit leads only to levels that are already done."""
        graph, next_cards = self.graph, self.graph.next_cards  # first, while little else is held
        self.v = self._value_of(_ALL, graph.immediate)
        hits = self._chance(HIT) if self.chart else None
        self.worth = np.full((len(self.v) + 1, len(graph.ups)), BUST_PAYS)
        discount = np.where(graph.decides, self.gamma, 1.0)[:, None]
        for level, after, chances, bust in next_cards:
            hit, v = self.q[HIT][level], self.v[level]
            # Σ over the next card of its chance × the worth of where it leads.
            np.einsum("pcu,pcu->pu", chances, self.worth.take(after, axis=0), out=hit)
            hit += bust * BUST_PAYS
            if hits is not None:
                v += hits[level] * hit
            elif graph.depths > SPLIT_DEPTHS:
                v[:] = self._played_alike(level)
            else:
                np.maximum(v, hit, out=v, where=graph.allowed[HIT, level])
            np.multiply(discount[level], self._on_arrival(level), out=self.worth[level])

    def _played_alike(self, level: slice) -> Floats:
        """V when every depth makes the move that is best at depth 0.

        Depths are terms of a sum, some negative, and not something that a player sees. In a small
        shoe their best moves differ so much that taking each would value no real strategy.
        """
        moves = [move for move in range(PLAYS) if move != SPLIT]
        q = np.where(self.graph.allowed[moves, level], [self.q[m][level] for m in moves], -np.inf)
        best = q.argmax(axis=0)[self.graph.at_depth_0[level] - level.start]
        return np.asarray(np.take_along_axis(q, best[None], axis=0)[0])

    def _on_arrival(self, level: slice) -> Floats:
        """What a move that leads to these positions takes them to be worth, before any discount."""
        return self.v[level]

    def _resplit_chances(self) -> Floats:
        """[pair, up card]"""
        return self._chance(SPLIT, split_positions(self.graph)[:, 0, PAIRED_AGAIN])

    def split_values(
        self, max_hands: int, pending: int = 2, *, best_resplit: bool = False
    ) -> Floats:
        """[pair, up card]: the worth of `pending` hands of one card, which may grow to `max_hands`.

        For two hands that is Q(split).
        With `best_resplit` it may split again whenever it can, if that beats the policy's way.
        """
        positions = split_positions(self.graph)

        def total(terms: Floats, kept_share: Floats | float) -> Floats:
            others, kept = terms[:, :, :PAIRED_AGAIN].sum((1, 2)), terms[:, :, PAIRED_AGAIN].sum(1)
            return np.asarray(others + kept * kept_share)

        def value(resplit: Floats, kept_share: Floats | float) -> Floats:
            shares = partial(split_shares, self.graph, resplit, self.gamma, max_hands, pending)
            won = total(shares() * self.worth[positions], kept_share)
            if self.graph.returned is not None:
                won += total(shares(of_bets=True) * self.graph.returned[positions], 1 - resplit)
            return won

        def always() -> Floats:
            possible = self.graph.allowed[SPLIT, positions[:, 0, PAIRED_AGAIN]]
            return value(possible * np.ones(len(self.graph.ups)), 1.0 * ~possible)

        if self.chart is None:
            return np.maximum(always(), value(np.zeros((len(VALUES), len(self.graph.ups))), 1.0))
        # Under a chart, the V of a pair that may split again already has its chance of being kept.
        own = value(self._resplit_chances(), 1.0)
        return np.maximum(own, always()) if best_resplit else own

    def _follow_play(self, gamma: float, trace: float) -> Floats:
        """[position or bust, up card]: arrivals, less by `gamma` for each move on the way."""
        graph = self.graph
        arrivals = np.zeros_like(self.worth)
        arrivals[graph.last[UNSPLIT, :TWO_CARD_HOLDINGS]] = trace * graph.dealt
        arrivals[graph.roots] = graph.dealt
        if graph.depths:
            shares = split_shares(graph, self._resplit_chances(), gamma, graph.house.max_hands)
            splits = graph.dealt[graph.holding[graph.pairs]] * self._chance(SPLIT, graph.pairs)
            np.add.at(arrivals, split_positions(graph), gamma * shares * splits[:, None, None])
        graph.follow_hits(arrivals, gamma * self._chance(HIT), trace)
        return arrivals

    def discounted_arrivals(self) -> Floats:
        """[position, up card]: how much a decision there counts for in the round's return."""
        return self._follow_play(self.gamma, trace=0.0)[:BUST]

    @cached_property
    def arrivals(self) -> Floats:
        """[position, up card]: how often a round comes there."""
        graph, arrivals = self.graph, self._follow_play(1.0, TRACE)
        # A pair that is offered a second split follows the first, so it has no say in the chart.
        arrivals[:BUST] *= ~self.graph.allowed[SPLIT] | graph.unsplit[:, None]
        # Nor is a split ace that stands by itself a visit at all; only 21 is shown with no move.
        has_state = graph.decides | (TOTALS[graph.hand] == 21)
        return np.asarray(arrivals[:BUST] * has_state[:, None])

    @cached_property
    def reached(self) -> NDArray[np.bool_]:
        """By state: whether the policy is ever asked for a move there."""
        asked = self.arrivals * self.graph.decides[:, None]
        return (
            np.bincount(self.graph.state.ravel(), asked.ravel(), STATE_COUNT) > _MORE_THAN_A_TRACE
        )

    @cached_property
    def dealt(self) -> ExactValues:
        """Each state's hands as ordinary deals bring them: what estimates from those tend to."""
        return self.averaged(self.arrivals)

    @cached_property
    def shown(self) -> ExactValues:
        """As charts are published: a casino total leaves out pairs, unless it has nothing else."""
        if not self.graph.rules.casino:
            return self.dealt
        weights = self.arrivals.copy()
        weights[self.graph.pairs] *= TRACE
        return self.averaged(weights)

    def averaged(self, weights: Floats) -> ExactValues:
        """By state, the mean over its positions. `weights` is [position, up card]."""
        mean = self.graph.mean_by_state
        q = np.full((STATE_COUNT, len(MOVE_NAMES)), np.nan)
        for move in range(PLAYS):
            q[:, move] = mean(self.q[move], weights * self.graph.allowed[move])
        q[INSURANCE_STATE, [DECLINE, INSURE]] = 0, insurance_value(self.graph, NO_CARDS)
        return ExactValues(mean(self.v, weights), q)
