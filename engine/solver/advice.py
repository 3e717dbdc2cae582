"""Exact values and odds for the very cards held."""

from collections.abc import Sequence
from functools import cache

from engine.common.errors import InputError
from engine.game.cards import index_of
from engine.game.hands import hand_of, total_of
from engine.game.holdings import ONE_OF
from engine.game.house import drawn_moves, house_of, opening_moves, state_of
from engine.game.moves import DECLINE, INSURE, SPLIT, STAND, moves_in
from engine.game.playback import Question, check_shoe_holds
from engine.game.positions import UNSPLIT
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE
from engine.solver.evaluation import Evaluation, insurance_value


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
        position = graph.first[block, graph.holdings.two_cards[first, second]]
        for card in drawn:
            position = graph.after[position, card]
        return int(position)

    def values(self, question: Question) -> dict[int, float]:
        """Q of each legal move, in bets."""
        if question.state == INSURANCE_STATE:
            held = ONE_OF[[index_of(card) for card in question.cards]].sum(axis=0)
            return {DECLINE: 0.0, INSURE: insurance_value(self.graph, held)}
        place = self._position(question), index_of(question.up)
        values = {move: float(self.evaluation.q[move][place]) for move in moves_in(question.legal)}
        if SPLIT in values:
            room = self.graph.house.max_hands - question.hand_count + 1
            pair, up = index_of(question.cards[0]), index_of(question.up)
            values[SPLIT] = float(self._split_values(room)[pair, up])
        return values

    def bust_chance(self, question: Question) -> float:
        """Of the player's next card."""
        position = self._position(question)
        busts = self.graph.after[position] == len(self.graph.after)
        return float(self.graph.draws[position, busts, index_of(question.up)].sum())

    def dealer_bust_chance(self, question: Question) -> float:
        return float(self.graph.dealer_busts[self._position(question), index_of(question.up)])
