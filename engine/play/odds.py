"""The exact values and chances at one decision, for the cards that are unseen there."""

from dataclasses import replace
from typing import NamedTuple

from engine.game.cards import TEN, index_of
from engine.game.holdings import Floats, Ints, fresh_shoe, set_of, shoe_less
from engine.game.house import insurance_payoff
from engine.game.moves import DECLINE, INSURE, SPLIT, allows
from engine.game.playback import Question
from engine.game.states import INSURANCE_STATE
from engine.solver.advice import Advisor, advisor_for
from engine.solver.evaluation import Evaluation


class Odds(NamedTuple):
    q: dict[int, float]  # in bets, with the best play for the cards afterwards
    chart_q: dict[int, float]  # with the chart's
    bust: float = 0.0  # on the next card
    dealer_bust: float = 0.0
    ten: float = 0.0  # in the hole, when insurance is offered


def _insurance(unseen: Floats | Ints) -> Odds:
    ten = float(unseen[index_of(TEN)] / unseen.sum())
    q = {DECLINE: 0.0, INSURE: ten * insurance_payoff(True) + (1 - ten) * insurance_payoff(False)}
    return Odds(q, q, ten=ten)


def _looked_up(question: Question, by_cards: Advisor, by_chart: Advisor) -> Odds:
    return Odds(
        by_cards.values(question),
        by_chart.values(question),
        by_cards.bust_chance(question),
        by_cards.dealer_bust_chance(question),
    )


class OddsMaker:
    def __init__(self, best: Evaluation) -> None:
        self._rules, self._chart = best.graph.rules, best.played_chart
        self._fresh = Advisor(Evaluation(best.graph, None)), Advisor(best)

    def off_the_top(self, question: Question) -> Odds:
        """With only the hand, its pair and the up card gone."""
        if question.state == INSURANCE_STATE:
            return _insurance(shoe_less(self._rules, set_of([*question.cards, question.up])))
        return _looked_up(question, *self._fresh)

    def among(self, question: Question, unseen: Floats | Ints) -> Odds:
        """Raises InputError if the hand could use up the cards."""
        if question.state == INSURANCE_STATE:
            return _insurance(unseen)
        # The solver deals a question's cards itself, and one more of a pair that was split.
        shoe, split = unseen + set_of([*question.cards, question.up]), question.hand_count > 1
        odds = _looked_up(
            question, *self._advisors(question, shoe + set_of(question.cards[:split]))
        )
        if split and allows(question.legal, SPLIT):  # but it splits a pair as if it were the first
            again = _looked_up(question, *self._advisors(replace(question, hand_count=1), shoe))
            odds.q[SPLIT], odds.chart_q[SPLIT] = again.q[SPLIT], again.chart_q[SPLIT]
        return odds

    def _advisors(self, question: Question, shoe: Floats | Ints) -> tuple[Advisor, Advisor]:
        if (shoe == fresh_shoe(self._rules)).all():
            return self._fresh
        by_cards = advisor_for(self._rules, question, shoe)
        return by_cards, Advisor(Evaluation(by_cards.graph, self._chart))
