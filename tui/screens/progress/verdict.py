"""The coach's verdict on a move of a past hand, worked out again from the shoe as it stood."""

from functools import partial

from rich.text import Text

from engine.play.judge import Feedback, Judge
from engine.storage.progress import PastHand
from tui.background import Latest
from tui.widgets.canvas import Canvas, Room
from tui.widgets.coaching import feedback_text, fitted


def _draw(room: Room, feedback: Feedback | None) -> list[Text]:
    return fitted(room, feedback_text(feedback, room.palette)) if feedback else []


class PastVerdict(Canvas):
    def __init__(self) -> None:
        super().__init__("verdict", classes="line")
        self._feedback = Latest[Feedback](self, lambda feedback: self.show(_draw, feedback))

    def show_move(self, judge: Judge | None, hand: PastHand, place: int) -> None:
        if judge and place < len(hand.round.moves) and place not in hand.agent_moves:
            before, move = hand.round.rewound(place), hand.round.moves[place]
            job = partial(judge.feedback_at, before, move, hand.conditions)
            self._feedback.ask((judge, hand, place), job)
        else:
            self._feedback.forget()
