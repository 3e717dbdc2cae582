"""The deck chooser, the score and the past answers."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from engine.game.states import state_name
from engine.play.judge import Feedback
from engine.play.practice import GOALS, has_passed
from engine.storage.counting import COUNT_DRILLS, TIMED_DECKS, CountScore
from engine.storage.drills import DrillScore
from tui.drawing.numbers import percent_text, seconds_text
from tui.drawing.palette import on
from tui.keys import Keymap
from tui.widgets.canvas import Room
from tui.widgets.coaching import feedback_text
from tui.widgets.layout import centred, clickable, draw_notice, spaced, wrapped

OTHER_KIND = "other"  # chosen to go between flash hands and counting


class Remark(NamedTuple):
    """On an answer in a counting drill."""

    right: bool
    verdict: str
    reason: str = ""

    @property
    def headline(self) -> str:
        return f"{'✓' if self.right else '✗'} {self.verdict}"


def draw_decks(
    room: Room, decks: Sequence[str], current: str, other: str, passed: Sequence[str] = ()
) -> list[Text]:
    """`other` names the drills that are not among `decks`, if there are any."""
    line, palette = Text(), room.palette
    for deck in dict.fromkeys([*decks, current]):
        text = Text(
            f" {'✓' * (deck in passed)}{deck} ",
            on(palette.background, palette.text, True) if deck == current else palette.muted,
        )
        text.stylize(clickable(f"choose('{deck}')") if deck in decks else "")
        line += text + Text(" ")
    if other:
        text = Text(other, palette.accent)
        text.stylize(clickable(f"choose('{OTHER_KIND}')"))
        line += Text("│  ", palette.border) + text
    return [centred(line, room.width)]


def draw_score(room: Room, score: DrillScore, hands: int, due: int) -> list[Text]:
    answers = score.answers
    rows = [
        ["Streak", f"{score.streak:,}"],
        ["Best streak", f"{score.best_streak:,}"],
        ["Answers", f"{answers:,}"],
        ["Accuracy", percent_text(1 - score.misses / answers if answers else None)],
        ["Time per answer", seconds_text(score.seconds / answers if answers else None)],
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
    for feedback in answers[::-1][: room.height]:
        margin = Text.assemble((f" {state_name(feedback.question.state):13}", "bold"))
        first, *rest = wrapped(room.width - len(margin) - 1, feedback_text(feedback, room.palette))
        lines += [margin + first, *(Text(" " * len(margin)) + line for line in rest)]
    return lines


def draw_count_score(
    room: Room, kind: str, score: CountScore, keymap: Keymap, more: Sequence[Sequence[str]] = ()
) -> list[Text]:
    goal, answers, timed = GOALS[kind], score.answers, kind in TIMED_DECKS
    seconds = score.quickest if timed else score.seconds / answers if answers else None
    rows = [
        ["Decks" if timed else "Answers", f"{answers:,}"],
        ["Accuracy", percent_text(1 - score.misses / answers if answers else None)],
        ["Best time, no hints" if timed else "Time per answer", seconds_text(seconds)],
        *more,
        [f"Right, of last {goal.of_last}", f"{goal.reached(score)}"],
    ]
    note = f"{goal.right} of {goal.of_last} passes this drill."
    if has_passed(kind, score):
        note = f"✓ Passed. {keymap['deck']} goes on to the next drill."
        if kind == COUNT_DRILLS[-1]:
            note = f"✓ Passed. Progress ({keymap['progress_tab']}) says what comes next."
    return spaced(room, rows, note, heading=False)


def draw_remarks(room: Room, remarks: Sequence[Remark]) -> list[Text]:
    if not remarks:
        return draw_notice(room, "None yet.")
    palette, lines = room.palette, []
    for each in reversed(remarks):
        verdict = Text(each.headline, palette.good if each.right else palette.bad)
        reason = Text(each.reason, palette.muted)
        if len(verdict) + len(reason) + 4 <= room.width:
            lines.append(verdict + Text("  ") + reason)
        else:
            lines += wrapped(room.width - 2, verdict)
            lines += [Text("  ") + line for line in wrapped(room.width - 4, reason) if line]
    return [Text(" ") + line for line in lines]
