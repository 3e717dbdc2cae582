"""Exact values and odds for the very cards held."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.game.cards import index_of
from engine.game.cards_left import check_enough, check_supply
from engine.game.hands import hand_of, total_of
from engine.game.holdings import fresh_shoe, set_of
from engine.game.house import barred_against, drawn_moves, house_of, opening_moves, state_of
from engine.game.moves import DECLINE, INSURE, SPLIT, STAND, allows, moves_in
from engine.game.playback import Question, check_shoe_holds
from engine.game.positions import UNSPLIT
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE
from engine.solver.dealer import natural_chances
from engine.solver.evaluation import Evaluation, insurance_value
from engine.solver.graph import Graph, counts_of, positions_for


def question_for(rules: Rules, cards: Sequence[int], up: int) -> Question:
    """The decision that an unsplit hand of these cards faces."""
    house, hand = house_of(rules), hand_of(cards)
    if len(cards) < 2:
        raise InputError(f"a hand has at least two cards, not {len(cards)}")
    if total_of(hand) > 21:
        raise InputError("that hand is over 21: it has bust and has no move")
    check_shoe_holds(rules, [*cards, up])
    dealt = len(cards) == 2
    legal = opening_moves(house, hand, cards[0], cards[1], 1) if dealt else drawn_moves(house, hand)
    legal &= ~barred_against(house, up)
    state = state_of(house, hand, cards[0], up, legal, dealt)
    return Question(state, legal | 1 << STAND, tuple(cards), up)


class Advisor:
    """Looks questions up in an evaluation, which decides how later moves are played."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation, self.graph = evaluation, evaluation.graph
        self._split_values = cache(evaluation.split_values)

    def _position(self, question: Question) -> int:
        graph, (first, second, *drawn) = self.graph, map(index_of, question.cards)
        block = UNSPLIT if question.hand_count == 1 else graph.split_block(question.cards[0])
        holding = graph.holdings.two_cards[first, second]
        for card in drawn:
            holding = graph.holdings.after[holding, card]
        return int(graph.first[block, holding])

    def _column(self, question: Question) -> int:
        return self.graph.ups.index(index_of(question.up))

    def values(self, question: Question) -> dict[int, float]:
        """Q of each legal move, in bets."""
        if question.state == INSURANCE_STATE:
            return {DECLINE: 0.0, INSURE: insurance_value(self.graph, set_of(question.cards))}
        place = self._position(question), self._column(question)
        values = {move: float(self.evaluation.q[move][place]) for move in moves_in(question.legal)}
        if SPLIT in values:
            values[SPLIT] = self._split_value(question)
        return values

    def _split_value(self, question: Question) -> float:
        """What it adds to the round: it also takes room in which waiting hands might split."""
        waiting, room = question.waiting, self.graph.house.max_hands - question.hand_count
        place = index_of(question.cards[0]), self._column(question)
        split = self._split_values(waiting + room + 1, waiting + 2)[place]
        return float(split - (self._split_values(waiting + room, waiting)[place] if waiting else 0))

    def ends_at_the_peek(self, question: Question) -> bool:
        """Whether every hole card left makes a natural, so that `values` has nothing to value."""
        graph, held = self.graph, set_of(question.cards)[None]
        natural = natural_chances(graph.rules, graph.shoe, held, [index_of(question.up)]).item()
        return graph.house.peek and natural == 1

    def bust_chance(self, question: Question) -> float:
        """Of the player's next card."""
        position = self._position(question)
        busts = self.graph.after[position] == len(self.graph.after)
        return float(self.graph.draws(np.array([position]))[0, busts, self._column(question)].sum())

    def dealer_bust_chance(self, question: Question) -> float:
        return float(self.graph.dealer_busts[self._position(question), self._column(question)])


def advisor_for(
    rules: Rules, question: Question, shoe: ArrayLike | None = None, chart: Chart | None = None
) -> Advisor:
    """For this question alone: it solves only its up card, and only what can follow its hand.

    `shoe` is as it was before the deal. For a split hand, take out the other hands' cards first,
    all but one card of the pair. Later moves are the chart's, or else the best for the cards.
    """
    counts, first, split = counts_of(rules, shoe), question.cards[0], question.hand_count > 1
    may_split = allows(question.legal, SPLIT)
    if shoe is not None:
        sibling = [first] * split
        check_supply(rules, set_of([*question.cards, *sibling, question.up]).tolist(), shoe=counts)
        check_enough(rules, counts - set_of(sibling), [first] * may_split, question.up)
    # One pair against one card can afford every depth. A full shoe has no need of them.
    depleted = (counts != fresh_shoe(rules)).any()
    positions = positions_for(rules, counts, every_depth=may_split and bool(depleted))
    held = set_of(question.cards) * bool(rules.shoe_size)  # else a holding stands for its total
    follows = np.asarray((positions.holdings.held >= held).all(axis=1))
    wanted = follows[positions.holding] & (positions.split_card == (first if split else 0))
    wanted |= (positions.split_card == first) & may_split
    return Advisor(Evaluation(Graph(positions, counts, (index_of(question.up),), wanted), chart))
