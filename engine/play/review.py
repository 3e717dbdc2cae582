"""Having the judge go over the rounds that were saved without a verdict."""

from fractions import Fraction

from engine.play.judge import Judge, Review
from engine.storage.history import Dealt, History
from engine.storage.totals import Totals


def review_of(judge: Judge, dealt: Dealt) -> Review:
    return judge.review(dealt.round, dealt.agent_moves, dealt.conditions, dealt.bet)


def record_review(history: History, dealt: Dealt, agent_result: Fraction, review: Review) -> Totals:
    """Returns the round's own totals."""
    totals = review.totals(dealt.bet, dealt.round.result, agent_result)
    decisions = [
        (each.question.card_state, int(each.move), int(each.best), each.cost)
        for each in review.feedback
    ]
    index_plays = [
        (each.index_play.choice, bool(each.right), each.cost)
        for each in review.feedback
        if each.index_play
    ]
    history.record_verdict(dealt, totals, decisions, index_plays)
    return totals


def review_waiting(history: History, judge: Judge) -> dict[str, Totals]:
    """Returns each round's own totals, by its token."""
    return {
        dealt.token: record_review(history, dealt, agent_result, review_of(judge, dealt))
        for dealt, agent_result in history.unjudged(judge.rules)
    }
