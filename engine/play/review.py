"""Having the judge go over the rounds that were saved without a verdict."""

from engine.play.judge import Judge
from engine.storage.history import History
from engine.storage.totals import Totals


def review_waiting(history: History, judge: Judge) -> dict[str, Totals]:
    """Returns each round's own totals, by its token."""
    reviewed = {}
    for dealt, agent_result in history.unjudged(judge.rules):
        review = judge.review(dealt.round, dealt.agent_moves)
        totals = reviewed[dealt.token] = review.totals(dealt.bet, dealt.round.result, agent_result)
        decisions = [
            (each.question.card_state, int(each.move), int(each.best), each.cost)
            for each in review.feedback
        ]
        history.record_verdict(dealt, totals, decisions)
    return reviewed
