"""Judging decisions and rounds. The judge is the exact solver, never the agent."""

from collections.abc import Container
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from engine.charts.systems import Index, System
from engine.common.errors import InputError
from engine.common.sharing import Shared
from engine.game.cards_left import CardsLeft, check_enough
from engine.game.hands import hand_of
from engine.game.holdings import fresh_shoe
from engine.game.house import house_of, opening_moves, state_of
from engine.game.moves import DECLINE, DOUBLE, SPLIT, STAND, allows
from engine.game.playback import Question, Round, play, play_with
from engine.game.round import INSURANCE_BET
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE
from engine.play.counter import Call, Counter, played_again
from engine.play.last_cards import sampled_gain, sampled_return
from engine.play.odds import Odds, OddsMaker
from engine.play.reasons import Reasons, figures_text, this_shoe_favours
from engine.play.unseen import unseen_in
from engine.play.wording import index_rule
from engine.solver.grading import as_printed
from engine.solver.optimal import chart_return, solve
from engine.storage.conditions import Conditions
from engine.storage.totals import Totals

_TIE = 1e-12  # in bets


@dataclass(frozen=True)
class Feedback:
    question: Question
    move: int
    best: int  # the move itself, if that was right
    cost: float  # in bets, against the best move for these very cards
    skill: float  # Q(move) − Q(the chart's move), both followed by the chart
    rule: str  # the one to remember
    exception: str = ""  # what makes another move better here
    figures: str = ""
    count: int | None = None  # true and floored, if the rule is an index
    index_play: Index | None = None  # if that index left the chart, or the player did before it
    judged: bool = True  # False if the move is not the rule's, and the solver cannot value it

    @property
    def right(self) -> bool:
        return self.move == self.best


@dataclass(frozen=True)
class Review:
    """Of a finished round, in the player's bets."""

    feedback: list[Feedback]  # on the player's own moves
    perfect: float  # what the chart, or with the count on the system, wins from the same cards
    edge: float
    skill: float  # of every move, whoever made it, so that luck still averages zero

    def totals(self, bet: int, result: Fraction, agent_result: Fraction) -> Totals:
        return Totals(
            hands=1,
            decisions=len(self.feedback),
            mistakes=sum(not each.right for each in self.feedback),
            cost=sum(each.cost for each in self.feedback),
            result=float(result * bet),
            agent=float(agent_result * bet),
            perfect=self.perfect * bet,
            edge=self.edge * bet,
            skill=self.skill * bet,
        )


def _with_ample_money(rules: Rules, question: Question) -> Question:
    if question.state == INSURANCE_STATE or len(question.cards) > 2:
        return question
    house, hand, (first, second) = house_of(rules), hand_of(question.cards), question.cards
    offered = opening_moves(house, hand, first, second, question.hand_count)
    legal = question.legal | offered & (1 << DOUBLE | 1 << SPLIT)
    state = state_of(house, hand, first, question.up, legal, question.hand_count == 1)
    return replace(question, state=state, legal=legal)


def _round_with_ample_money(played: Round) -> Round:
    opening = play(played.rules, played.cards).question
    offered = opening is not None and opening.state == INSURANCE_STATE
    unasked = (DECLINE,) * (offered and played.spare_bets < INSURANCE_BET)
    return play(played.rules, played.cards, (*unasked, *played.moves))


def _legal_values(question: Question, odds: Odds) -> dict[int, float]:
    return {move: value for move, value in odds.q.items() if allows(question.legal, move)}


class Judge:
    """With a shoe's `Conditions` it solves that shoe, so it is not for a thread that takes keys."""

    def __init__(self, rules: Rules) -> None:
        best = solve(rules)
        self.rules, self.edge, self.chart = rules, best.expected_return, best.played_chart
        self._printed = as_printed(best)
        self._odds = OddsMaker(best)
        self._reasons = Reasons(best, self._odds)
        self.chart_values = best.dealt.q

    def feedback(self, question: Question, move: int) -> Feedback:
        """Off the top of the shoe, with the count off."""
        odds = self._odds.off_the_top(_with_ample_money(self.rules, question))
        return self._verdict(question, move, odds, None, None)

    def feedback_at(self, played: Round, move: int, conditions: Conditions | None) -> Feedback:
        """On a move at the round's open question."""
        question = played.question
        assert question
        if not conditions:
            return self.feedback(question, move)
        try:
            odds = self._odds_at(played, conditions)
        except InputError:
            return self._on_the_last_cards(played, move, conditions)
        return self._verdict(question, move, odds, played, conditions)

    def values_at(self, played: Round, conditions: Conditions | None) -> dict[int, float]:
        """Of each move at the round's open question; of none if the shoe may run out."""
        assert played.question
        try:
            return _legal_values(played.question, self._odds_at(played, conditions))
        except InputError:
            return {}

    def _odds_at(self, played: Round, conditions: Conditions | None) -> Odds:
        question = played.question
        assert question
        ample = _with_ample_money(self.rules, question)
        if not conditions:
            return self._odds.off_the_top(ample)
        if question.hand_count > 1:  # the other hands and the dealer need cards too
            check_enough(self.rules, np.array(conditions.left), question.cards[:1], question.up)
        return self._odds.among(ample, unseen_in(played, conditions.left))

    def _counter(self, system: System, *, printed: bool = False) -> Counter:
        from engine.analysis.counting import indices_of  # the first frame does not need it

        chart = self._printed if printed else self.chart
        return Counter(chart, system.tags, indices_of(system, self.rules))

    def _taught(
        self, question: Question, played: Round | None, conditions: Conditions | None, *rivals: int
    ) -> list[Call]:
        """The move by the printed chart, and by the best one: with the count on, with indices."""
        if played and conditions and conditions.system and len(played.moves) in conditions.counted:
            counters = (self._counter(conditions.system, printed=each) for each in (True, False))
            return [counter.call(played, conditions.left, rivals) for counter in counters]
        charts = (self._printed, self.chart)
        return [Call(chart.move(question.state, question.legal), 0, None) for chart in charts]

    def _by_rule(self, question: Question, move: int, call: Call, *, printed: bool) -> Feedback:
        """For a move that is right, as yet with nothing from the solver."""
        chart = self._printed if printed else self.chart
        if not call.by_index:
            return Feedback(question, move, move, 0.0, 0.0, self._reasons.rule(chart, question))
        at_stake = (
            call.move != chart.move(question.state, question.legal) or move == call.other_side
        )
        rule, index = index_rule(call.by_index, call.move), call.by_index if at_stake else None
        return Feedback(
            question, move, move, 0.0, 0.0, rule, count=call.true_count, index_play=index
        )

    def _verdict(
        self,
        question: Question,
        move: int,
        odds: Odds,
        played: Round | None,
        conditions: Conditions | None,
    ) -> Feedback:
        """A move is right if it is the one taught, or the best for these cards in this shoe."""
        q = _legal_values(question, odds)
        best = max(q, key=q.__getitem__)
        best = move if q[move] >= q[best] - _TIE else best
        by_book, by_best_chart = self._taught(question, played, conditions, move, best)
        # The books' rule is the one to remember, unless the move rests on the best chart alone.
        printed = move in (by_book.move, best) or move != by_best_chart.move
        call = by_book if printed else by_best_chart
        exception = ""
        if q[best] > q[call.move] + _TIE and call.by_index:
            exception = this_shoe_favours(best)
        elif q[best] > q[call.move] + _TIE:
            unseen = unseen_in(played, conditions.left) if played and conditions else None
            tags = conditions.system.tags if conditions and conditions.system else None
            exception = self._reasons.exception(question, call.move, best, unseen, tags)
        others = sorted(q.keys() - {best}, key=lambda m: (m == move, m == call.move, q[m]))
        # A double or split that the money does not cover is no mistake, but nor is it bad luck.
        ample = _with_ample_money(self.rules, question)
        skill = odds.chart_q[move] - odds.chart_q[self.chart.move(ample.state, ample.legal)]
        right = move in (best, call.move)
        return replace(
            self._by_rule(question, move, call, printed=printed),
            best=move if right else best,
            cost=0.0 if right else q[best] - q[move],
            skill=skill,
            exception=exception,
            figures=figures_text(odds, best, others[-1]) if others else "",
        )

    def _on_the_last_cards(self, played: Round, move: int, conditions: Conditions) -> Feedback:
        """Nobody can say which move is best, so none is a mistake."""
        question = played.question
        assert question
        by_book, by_best_chart = self._taught(question, played, conditions, move)
        printed = move == by_book.move or move != by_best_chart.move
        call = by_book if printed else by_best_chart
        ample, asked = _round_with_ample_money(played), _with_ample_money(self.rules, question)
        charted = move == self.chart.move(asked.state, asked.legal)
        return replace(
            self._by_rule(question, move, call, printed=printed),
            skill=0.0 if charted else sampled_gain(self.chart, ample, conditions.left, move),
            figures="The shoe may run out, so there are no exact values.",
            judged=move == call.move,
        )

    def edge_of(self, left: CardsLeft | None) -> float:
        """The chart's return on a round from these cards."""
        if left is None or (fresh_shoe(self.rules) == left).all():
            return self.edge
        try:
            return chart_return(self.rules, self.chart, left)
        except InputError:
            return sampled_return(self.rules, self.chart, left)

    def _perfect(self, played: Round, conditions: Conditions | None, bet: int) -> float:
        if not (conditions and conditions.system):
            again = play_with(self.rules, played.cards, self.chart.move, played.spare_bets)
            return float(again.result)
        counter, left, ramp = self._counter(conditions.system), conditions.left, conditions.ramp
        again = played_again(played, lambda at: counter.call(at, left).move)
        return float(again.result * (ramp.nearest(bet) if ramp else bet) / bet)

    def _unasked_skill(self, played: Round, conditions: Conditions | None) -> float:
        """Split aces that there is no money to split again stand without being asked."""
        if SPLIT not in played.moves:
            return 0.0
        ample, skill = _round_with_ample_money(played), 0.0
        while ample.question:
            skill += self.feedback_at(ample, STAND, conditions).skill
            ample = ample.after(STAND)
        return skill

    def review(
        self,
        played: Round,
        agent_moves: Container[int] = (),
        conditions: Conditions | None = None,
        bet: int = 1,
    ) -> Review:
        feedback = [
            self.feedback_at(played.rewound(place), move, conditions)
            for place, move in enumerate(played.moves)
        ]
        own = [f for place, f in enumerate(feedback) if f.judged and place not in agent_moves]
        edge = self.edge_of(conditions.left if conditions else None)
        skill = sum(each.skill for each in feedback) + self._unasked_skill(played, conditions)
        return Review(own, self._perfect(played, conditions, bet), edge, skill)


judge_of = Shared(Judge, keep=1)
