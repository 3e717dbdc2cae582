"""The deck chooser, the score and the past answers."""

from collections.abc import Sequence

from rich.text import Text

from engine.game.states import state_name
from engine.play.judge import Feedback
from engine.storage.drills import DECKS, DrillScore
from tui.drawing.numbers import MISSING, percent_text
from tui.drawing.palette import on
from tui.widgets.canvas import Room
from tui.widgets.coaching import feedback_text
from tui.widgets.layout import centred, clickable, draw_notice, spaced, wrapped


def draw_decks(room: Room, current: str) -> list[Text]:
    line, palette = Text(), room.palette
    for deck in dict.fromkeys([*DECKS, current]):
        text = Text(
            f" {deck} ",
            on(palette.background, palette.text, True) if deck == current else palette.muted,
        )
        text.stylize(clickable(f"choose('{deck}')") if deck in DECKS else "")
        line += text + Text(" ")
    return [centred(line, room.width)]


def draw_score(room: Room, score: DrillScore, hands: int, due: int) -> list[Text]:
    answers = score.answers
    rows = [
        ["Streak", f"{score.streak:,}"],
        ["Best streak", f"{score.best_streak:,}"],
        ["Answers", f"{answers:,}"],
        ["Accuracy", percent_text(1 - score.misses / answers if answers else None)],
        ["Time per answer", f"{score.seconds / answers:.1f} s" if answers else MISSING],
        ["Hands in deck", f"{hands:,}"],
        ["Due again now", f"{due:,}"],
    ]
    return spaced(room, rows, heading=False)


def draw_answers(room: Room, answers: Sequence[Feedback]) -> list[Text]:
    if not answers:
        return draw_notice(
            room, "Press the key of the best move. Hands that you miss come back soon."
        )
    lines = []
    for feedback in reversed(answers):
        hand = Text.assemble((f"{state_name(feedback.question.state):13}", "bold"))
        text = hand + feedback_text(feedback, room.palette)
        lines += [
            Text(" " if y == 0 else " " * 14) + line
            for y, line in enumerate(wrapped(room.width - 2, text))
        ]
    return lines
