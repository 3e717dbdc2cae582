"""The line under the table: the coach's verdict, or a remark."""

from rich.text import Text

from engine.play.judge import Feedback
from tui.widgets.canvas import Room
from tui.widgets.coaching import feedback_text


def draw_coach_line(room: Room, feedback: Feedback | None, remark: str) -> list[Text]:
    text = feedback_text(feedback, room.palette) if feedback else Text(remark, room.palette.muted)
    text.truncate(room.width - 1, overflow="ellipsis")
    return [Text(" ") + text]
