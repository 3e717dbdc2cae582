"""Panels that list one state's moves with their estimates."""

from rich.text import Text

from engine.game.moves import MOVE_NAMES, moves_in
from engine.game.playback import Question
from engine.learning.estimates import ActionValues
from engine.learning.verdicts import Certainty
from engine.live.report import Report
from tui.drawing.numbers import aligned, count_text, error_text, value_text
from tui.drawing.palette import on
from tui.widgets.canvas import Room
from tui.widgets.layout import bar, draw_notice, wrapped

_Z_95 = 1.96
_KEY = "Each move's average win (Q) ± its 95% interval, the exact value it tends to, and n visits."
CERTAINTY_WORDS = {
    Certainty.UNVISITED: "not visited yet",
    Certainty.LEARNING: "still learning",
    Certainty.TOO_CLOSE: "too close to call",
    Certainty.DECIDED: "sure",
}


def _short(move_name: str) -> str:
    return move_name.replace("surrender", "surr.")


def draw_suggestion(
    room: Room, action_values: ActionValues | None, question: Question | None
) -> list[Text]:
    if question is None:
        return draw_notice(room, "That hand needed no decision.")
    if action_values is None:
        return draw_notice(room, "The agent is waking up. It starts out knowing nothing.")
    palette, advice = room.palette, action_values.suggest(question.state, question.legal)
    if advice.move is None:
        return draw_notice(room, "No idea: the agent has not visited this hand yet.")
    tries = action_values.visits[question.state, advice.moves].sum()
    name, colour = MOVE_NAMES[advice.move], palette.moves[advice.move]
    guess = advice.certainty == Certainty.LEARNING
    verdict = Text.assemble(
        " ",
        (f"{name}?", colour)
        if guess
        else (f" {name.upper()} ", on(palette.background, colour, True)),
        f"  {'only a guess' if guess else CERTAINTY_WORDS[advice.certainty]}",
        (f", after {count_text(tries)} {'try' if tries == 1 else 'tries'}", palette.muted),
    )
    if len(verdict) > room.width:
        verdict.right_crop(len(verdict) - verdict.plain.index(","))
    paired, lines = len(advice.moves) >= room.height, []
    for move, value, error in zip(advice.moves, advice.values, advice.errors, strict=True):
        name = _short(MOVE_NAMES[move]) if paired else f"{MOVE_NAMES[move]:9}"
        tried = action_values.visits[question.state, move] > 0
        figures = f"{value_text(value)} {error_text(_Z_95 * error):6}" if tried else "not tried yet"
        line = Text.assemble(
            (f" {name:7}", palette.moves[move]),
            (f" {figures} ", "bold" * (move == advice.move and not guess)),
        )
        if tried and not paired:
            length = max(room.width - len(line) - 1, 0)
            line += bar((value + 1) / 2, length, palette.moves[move], palette.border)
        lines.append(line)
    if paired:
        lines = [Text().join(lines[index : index + 2]) for index in range(0, len(lines), 2)]
    return [verdict, *[Text()] * (room.height > len(lines) + 1), *lines]


def draw_inspector(room: Room, report: Report | None, cell: int) -> list[Text]:
    if report is None:
        return draw_notice(room, "No episodes yet")
    lines = _cell_figures(room, report, cell)
    note = [Text(" ") + line for line in wrapped(room.width - 2, Text(_KEY, room.palette.muted))]
    spare = room.height - len(lines) - len(note)
    return lines + [Text()] * spare + note if spare > 0 else lines


def _cell_figures(room: Room, report: Report, cell: int) -> list[Text]:
    action_values, palette = report.control, room.palette
    (state, legal), certainty = (
        action_values.cell_moves(cell),
        Certainty(action_values.certainty[cell]),
    )
    moves, code = (
        moves_in(legal),
        action_values.chart.code(cell) * (certainty > Certainty.UNVISITED),
    )
    best = report.optimal.code(cell)
    fallback = " (s: 3+ cards)" * (best in ("Ds", "Rs"))
    lines = [
        Text.assemble(
            (" Agent ", palette.muted),
            (f"{code} ".lstrip(), "bold"),
            CERTAINTY_WORDS[certainty].removeprefix("still "),
        ),
        Text.assemble((" Best  ", palette.muted), (best, "bold"), (fallback, palette.muted)),
    ]
    rows = [
        [
            MOVE_NAMES[move],
            value_text(action_values.values[state, move]),
            error_text(_Z_95 * action_values.errors[state, move]),
            value_text(report.limit.q[state, move]),
            count_text(action_values.visits[state, move]),
        ]
        for move in moves
    ]
    columns = aligned([["", "Q", "95%", "exact", "visits"], *rows], gap=1 + (room.width > 44))
    lines = [line for text in lines for line in wrapped(room.width, text)]
    roomy = room.height > 2 * len(moves) + len(lines)
    if len(columns[0]) < room.width:
        lines += [*[Text()] * roomy, Text(f" {columns[0]}", palette.muted)]
        return lines + [
            Text(f" {line}", palette.moves[move])
            for move, line in zip(moves, columns[1:], strict=True)
        ]
    lines += [Text()] * roomy
    for move, (name, value, error, exact, visits) in zip(moves, rows, strict=True):
        lines.append(
            Text.assemble((f" {_short(name):6} ", palette.moves[move]), f"{value:>6} {error}")
        )
        lines.append(Text(f"  exact {exact} n {visits}", palette.muted))
    return lines
