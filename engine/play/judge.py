"""Judging decisions and rounds. The judge is the exact solver, never the agent."""

from collections.abc import Container
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from engine.game.moves import DOUBLE, HIT, INSURE, MOVE_NAMES, STAND
from engine.game.playback import Question, Round, play_with
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE
from engine.solver.advice import Advisor
from engine.solver.evaluation import Evaluation
from engine.solver.grading import as_printed
from engine.solver.optimal import solve
from engine.storage.totals import Totals


@dataclass(frozen=True)
class Feedback:
    question: Question
    move: int
    best: int  # the move itself, if that was right
    cost: float  # in bets, against the best move for these very cards
    skill: float  # Q(move) − Q(the chart's move), both followed by the chart
    reason: str

    @property
    def right(self) -> bool:
        return self.move == self.best


@dataclass(frozen=True)
class Review:
    """Of a finished round, in bets."""

    feedback: list[Feedback]  # on the player's own moves
    perfect: float  # what the chart would have won from the same cards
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


class Judge:
    def __init__(self, rules: Rules) -> None:
        best = solve(rules)
        self.rules, self.edge, self.chart = rules, best.expected_return, best.played_chart
        self._printed = as_printed(best)
        self._by_chart = Advisor(best)
        self._by_cards = Advisor(Evaluation(best.graph, None))
        self.chart_values = best.dealt.q

    def feedback(self, question: Question, move: int) -> Feedback:
        """A move is right if the chart makes it, or if it is best for the very cards held."""
        q, chart_q = self._by_cards.values(question), self._by_chart.values(question)
        chart_move = self.chart.move(question.state, question.legal)
        best = max(q, key=q.__getitem__)
        charted = (chart_move, self._printed.move(question.state, question.legal))
        if move in charted or q[move] >= q[best] - 1e-12:
            best = move
        skill = chart_q[move] - chart_q[chart_move]
        reason = self._reason(question, move, best, q)
        return Feedback(question, move, best, q[best] - q[move], skill, reason)

    def _reason(self, question: Question, move: int, best: int, q: dict[int, float]) -> str:
        if question.state == INSURANCE_STATE:
            return f"{(q[INSURE] + 0.5) / 1.5:.0%} chance of a ten; it needs 33%"
        yours = self._by_cards.bust_chance(question)
        dealers = self._by_cards.dealer_bust_chance(question)
        risk = f"a hit busts {yours:.0%}" if yours else "a hit cannot bust"
        if best in (STAND, HIT):
            return f"{risk}, the dealer busts {dealers:.0%}"
        if best == DOUBLE:
            return f"the dealer busts {dealers:.0%}; it makes {q[best]:+.2f}"
        other = move if move != best else max(q.keys() - {best}, key=q.__getitem__)
        return f"it makes {q[best]:+.3f}, {MOVE_NAMES[other]} makes {q[other]:+.3f}"

    def review(self, played: Round, agent_moves: Container[int] = ()) -> Review:
        perfect = play_with(self.rules, played.cards, self.chart.move, played.spare_bets)
        feedback = [self.feedback(question, move) for question, move in played.decisions]
        own = [each for place, each in enumerate(feedback) if place not in agent_moves]
        return Review(own, float(perfect.result), self.edge, sum(each.skill for each in feedback))


judge_of = lru_cache(maxsize=1)(Judge)
