"""The inspector: one cell's moves, as estimated and as they are."""

from rich.text import Text

from engine.charts.chart import shown_state
from engine.game.moves import MOVE_NAMES, moves_in
from engine.learning.verdicts import Certainty
from engine.live.report import Report
from tui.drawing.numbers import aligned, count_text, error_text, value_text
from tui.widgets.canvas import Room
from tui.widgets.estimates import CERTAINTY_WORDS, Z_95, short_name
from tui.widgets.layout import draw_notice, wrapped

_KEY = "{} ± its 95% interval, the exact value it tends to, and n visits."


def draw_inspector(room: Room, report: Report | None, cell: int, predicts: bool) -> list[Text]:
    """`predicts` puts stick-on-20's value first, where a small panel is sure to show it."""
    if report is None:
        return draw_notice(room, "No episodes yet")
    parts = _cell_figures(room, report, cell), _predicted_figures(room, report, cell)
    first, second = parts[:: -1 if predicts else 1]
    spare = room.height - len(first) - len(second)
    lines = first if spare < 0 else first + [Text()] * (spare > 0) + second
    key = _KEY.format("This hand's average win (V)" if predicts else "Each move's average win (Q)")
    note = [Text(" ") + line for line in wrapped(room.width - 2, Text(key, room.palette.muted))]
    spare = room.height - len(lines) - len(note)
    return lines + [Text()] * spare + note if spare > 0 else lines


def _predicted_figures(room: Room, report: Report, cell: int) -> list[Text]:
    state, prediction = shown_state(report.settings.rules, cell), report.prediction
    muted, visits = room.palette.muted, prediction.visits[state, 0]
    value, error = value_text(prediction.values[state, 0]), prediction.errors[state, 0]
    figures = f"V {value} {error_text(Z_95 * error)}" if visits else "not visited"
    exact = f"  exact {value_text(report.prediction_truth[state])} n={count_text(visits)}"
    lines = [Text(" Stick on 20", muted), Text(f" {figures}"), Text(exact, muted)]
    if len(lines[0]) + len(lines[1]) <= room.width:
        lines[:2] = [Text.assemble(*lines[:2])]
    return lines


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
    fallback = " (else stand)" * (best in ("Ds", "Rs"))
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
            error_text(Z_95 * action_values.errors[state, move]),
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
            Text.assemble((f" {short_name(name):6} ", palette.moves[move]), f"{value:>6} {error}")
        )
        lines.append(Text(f"  exact {exact} n={visits}", palette.muted))
    return lines
