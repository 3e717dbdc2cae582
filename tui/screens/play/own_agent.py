"""The grid and the suggestion of a policy that the user has brought."""

from rich.text import Text

from engine.game.moves import MOVE_NAMES
from engine.game.playback import Question
from engine.learning.verdicts import Certainty
from engine.play.own_agent import OwnAgent
from engine.solver.grading import Grade
from tui.drawing.cell_styles import move_cell
from tui.drawing.grid import CellStyler
from tui.drawing.numbers import value_text
from tui.drawing.palette import Palette
from tui.screens.play.suggestion import NO_DECISION, move_chip, two_abreast, under_verdict
from tui.widgets.canvas import Room
from tui.widgets.estimates import short_name
from tui.widgets.layout import draw_notice


def own_styler(agent: OwnAgent, marks: Grade | None, palette: Palette) -> CellStyler:
    wrong = {mistake.cell for mistake in marks.mistakes} if marks else set()
    return lambda cell, size: move_cell(
        palette, agent.chart.code(cell), Certainty.DECIDED, cell in wrong, size
    )


def marks_text(marks: Grade | None) -> str:
    if marks is None:
        return "marking…"
    if not marks.mistakes:
        return "no wrong cells"
    lost = marks.optimal_return - marks.expected_return
    return f"red, or !: {len(marks.mistakes)} wrong, costing {lost:.2%}"


def draw_own_suggestion(room: Room, agent: OwnAgent, question: Question | None) -> list[Text]:
    if question is None:
        return draw_notice(room, NO_DECISION)
    palette, chances = room.palette, agent.chances(question.state, question.legal)
    best, q = max(chances, key=chances.__getitem__), agent.q(question.state)
    mixes = chances[best] < 1
    verdict = Text.assemble(
        " ",
        move_chip(best, palette),
        f"  {chances[best]:.0%} of the time" * mixes,
    )
    lines = [
        Text.assemble(
            (f" {short_name(MOVE_NAMES[move]):7}", palette.moves[move]),
            f"{chance:5.0%} " if mixes else f"Q {value_text(q[move])} ",
        )
        for move, chance in chances.items()
        if mixes or move in q
    ]
    return under_verdict(room, verdict, two_abreast(lines) if len(lines) >= room.height else lines)
