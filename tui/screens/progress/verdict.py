"""The coach's verdict on a move of a past hand, worked out again from the shoe as it stood."""

from functools import partial

from rich.text import Text

from engine.play.judge import Feedback, Judge
from engine.storage.progress import PastHand
from tui.background import work
from tui.widgets.canvas import Canvas, Room
from tui.widgets.coaching import feedback_text, fitted

_Asked = tuple[Judge, PastHand, int]


def _draw(room: Room, feedback: Feedback | None) -> list[Text]:
    return fitted(room, feedback_text(feedback, room.palette)) if feedback else []


class PastVerdict(Canvas):
    def __init__(self) -> None:
        super().__init__("verdict", classes="line")
        self._asked: _Asked | None = None
        self._busy = False

    def show_move(self, judge: Judge | None, hand: PastHand, place: int) -> None:
        own = place < len(hand.round.moves) and place not in hand.agent_moves
        asked = (judge, hand, place) if judge and own else None
        if asked != self._asked:
            self._asked = asked
            self.show(_draw, None)
            self._start()

    def _start(self) -> None:
        """One job at a time, so that moves which were only passed over are never solved."""
        if self._asked and not self._busy:
            judge, hand, place = self._asked
            before, move = hand.round.rewound(place), hand.round.moves[place]
            self._busy, done = True, partial(self._done, self._asked)
            work(self, partial(judge.feedback_at, before, move, hand.conditions), done, done)

    def _done(self, asked: _Asked, feedback: Feedback | None = None) -> None:
        self._busy = False
        if asked == self._asked:
            self.show(_draw, feedback)
        else:
            self._start()
