"""The judge's work for one game, as jobs that another thread can do, and what comes of it."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from engine.game.playback import Round
from engine.play.judge import Feedback, Judge, Review
from engine.play.review import record_review, review_of
from engine.storage.conditions import Conditions
from engine.storage.history import Dealt, History
from engine.storage.totals import Totals


class Job(NamedTuple):
    work: Callable[[], Any]  # for any thread
    done: Callable[[Any], None]  # for the game's own, with the result


class Accuracy(NamedTuple):
    right: int = 0
    out_of: int = 0

    def plus(self, verdicts: list[bool]) -> "Accuracy":
        return Accuracy(self.right + sum(verdicts), self.out_of + len(verdicts))


class ShoeGrade(NamedTuple):
    """Of the rounds of one shoe that had the count on."""

    plays: Accuracy = Accuracy()  # other than index plays
    indices: Accuracy = Accuracy()
    bets: Accuracy = Accuracy()

    def plus(self, dealt: Dealt, review: Review) -> "ShoeGrade":
        ramp = dealt.conditions and dealt.conditions.ramp
        return ShoeGrade(
            self.plays.plus([each.right for each in review.feedback if not each.index_play]),
            self.indices.plus([each.right for each in review.feedback if each.index_play]),
            self.bets.plus([ramp.nearest(dealt.bet) == dealt.bet] if ramp else []),
        )


class Coach:
    def __init__(self, history: History) -> None:
        self._history = history
        self.judge: Judge | None = None  # the solver takes a moment; until then rounds wait
        self.on_work: Callable[[], object] = self.work_now
        self.feedback: Feedback | None = None  # on the player's last move of this round
        self._move: tuple[Round, int, Conditions | None] | None = None  # that waits for it
        self.totals = [Totals()]  # of this game, after each judged round
        self._unjudged: dict[str, int | None] = {}  # this game's rounds: each token's shoe
        self._grades: dict[int, ShoeGrade] = {}

    @property
    def thinking(self) -> bool:
        """About the last move."""
        return bool(self.judge and self._move)

    def set_judge(self, judge: Judge) -> None:
        self.judge = judge
        self.on_work()

    def clear_feedback(self) -> None:
        self.feedback = self._move = None

    def note_move(self, before: Round, move: int, conditions: Conditions | None) -> None:
        self.feedback, self._move = None, (before, move, conditions)

    def note_round(self, dealt: Dealt, shoe: int | None) -> None:
        """It is saved already. `shoe` numbers this game's shuffles."""
        self._unjudged[dealt.token] = shoe

    def grade(self, shoe: int) -> ShoeGrade | None:
        """None while some of its rounds wait, or if the count was never on."""
        return None if shoe in self._unjudged.values() else self._grades.get(shoe)

    def forget(self) -> None:
        self.totals, self._unjudged, self._grades = [Totals()], {}, {}

    def next_job(self) -> Job | None:
        """The last move comes before any round, since the player is waiting to hear of it."""
        if not (judge := self.judge):
            return None
        if move := self._move:
            return Job(partial(judge.feedback_at, *move), partial(self._take_feedback, move))
        for dealt, agent_result in self._history.unjudged(judge.rules, 1):
            take = partial(self._take_review, dealt, agent_result)
            return Job(partial(review_of, judge, dealt), take)
        self._unjudged.clear()  # another app has judged whatever is left
        return None

    def work_now(self) -> None:
        while job := self.next_job():
            job.done(job.work())

    def _take_feedback(self, move: object, feedback: Feedback) -> None:
        if move is self._move:
            self.feedback, self._move = feedback, None

    def _take_review(self, dealt: Dealt, agent_result: Fraction, review: Review) -> None:
        totals = record_review(self._history, dealt, agent_result, review)
        if dealt.token in self._unjudged:
            shoe = self._unjudged.pop(dealt.token)
            self.totals.append(self.totals[-1].plus(totals))
            if shoe is not None and dealt.conditions and dealt.conditions.system:
                self._grades[shoe] = self._grades.get(shoe, ShoeGrade()).plus(dealt, review)
