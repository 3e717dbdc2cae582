"""A table's exact chart, its edge, and how both differ from another table's."""

from rich.text import Text

from engine.charts.chart import CODES
from engine.game.moves import MOVE_NAMES
from engine.game.states import hand_and_up, state_name
from engine.learning.verdicts import Certainty
from tui.drawing.cell_styles import move_cell
from tui.drawing.grid import StyledCell, blocks_of, cell_size, draw_grid
from tui.drawing.numbers import aligned, count_text, counted, percent_text
from tui.drawing.palette import on
from tui.screens.casino.jobs import TableFigures
from tui.widgets.canvas import Room
from tui.widgets.layout import draw_notice

_WHOLE_CODE = 3  # characters, for Ds with a mark in front


def fits_whole(width: int) -> bool:
    return cell_size(width, 3) >= _WHOLE_CODE


def differences_by_block(figures: TableFigures) -> dict[str, int]:
    rows = [hand_and_up(each.cell)[0] for each in figures.differences]
    blocks = blocks_of(figures.request.rules)
    return {name: sum(row in block for row in rows) for name, block in blocks}


def chart_title(figures: TableFigures | None, block: str | None) -> str:
    """The blocks, each with a count of its marks, and brackets round one that is shown alone."""
    if not figures:
        return "Best chart"
    words = {name: name + f" {n}*" * bool(n) for name, n in differences_by_block(figures).items()}
    gap = " " if block else " | "
    blocks = gap.join(f"[{word}]" if name == block else word for name, word in words.items())
    return f"{'Chart' if block else 'Best chart:'} {blocks}"


def draw_chart(
    room: Room, figures: TableFigures | None, block: str | None, stale: bool
) -> list[Text]:
    if not figures:
        return draw_notice(room, "Solving this table…")
    palette, rules = room.palette, figures.request.rules
    marked = {each.cell for each in figures.differences}

    def styled(cell: int, size: int) -> StyledCell:
        code = figures.best.chart.code(cell)
        plain = move_cell(palette, code, Certainty.DECIDED, False, size)
        if stale:
            plain = plain._replace(style=on(palette.muted, palette.background))
        elif cell in marked:
            return StyledCell(plain.text, on(palette.background, palette.text, True), 2, "*")
        return plain._replace(concern=len(CODES[code]) - 1)

    blocks = [each for each in blocks_of(rules) if block in (None, each[0])]
    lines = draw_grid(rules, styled, *room, blocks=blocks).lines
    return lines or draw_notice(room, "The chart needs a larger window.")


def draw_edge(room: Room, figures: TableFigures | None, other: str, stale: bool) -> list[Text]:
    if not figures:
        return []
    edge, dealt = figures.best.edge, figures.dealt
    if not figures.request.rules.cut_card:
        as_dealt = [percent_text(edge, 3), "always a fresh shoe"]
    elif dealt and dealt.edge.stderr:
        error = f"±{dealt.edge.stderr:.3%}, {count_text(dealt.rounds)}"
        as_dealt = [percent_text(dealt.edge.value, 3), error + "…" * (not figures.finished)]
    else:
        as_dealt = ["…", ""]
    rows = [["Off the top", percent_text(edge, 3), "exact"], ["As dealt", *as_dealt]]
    muted = room.palette.muted
    lines = [
        Text.assemble(" ", (line, "bold"), " ", (row[2], muted))
        for line, row in zip(aligned([row[:2] for row in rows], gap=1), rows, strict=True)
    ]
    if figures.request.rules != figures.request.other:
        count = len(figures.differences)
        cells = (
            f"{counted(count, 'cell')} differ{'s' * (count == 1)}" if count else "the same chart"
        )
        lines += [
            Text(f" Against {other}:"),
            Text(f" {edge - figures.other_edge:+z.3%}, and {cells}"),
        ]
    else:
        lines += [Text(), Text(" Change a rule to see what differs.", muted)]
    return [Text(line.plain, muted) for line in lines] if stale else lines


def _play(code: str) -> str:
    return ", else ".join(MOVE_NAMES[move] for move in CODES[code])


def draw_differences(room: Room, figures: TableFigures | None, other: str) -> list[Text]:
    if not (figures and figures.differences):
        return draw_notice(room, f"The chart is the same as that of {other}." * bool(figures))
    rows = [[state_name(cell), _play(code), _play(was)] for cell, code, was in figures.differences]
    heading, *lines = aligned([["Hand", "Here", other], *rows], left=3, gap=3)
    if len(lines) >= room.height > 2:
        lines[room.height - 2 :] = [f"and {len(lines) - room.height + 2} more"]
    return [Text(f" {heading}", room.palette.muted), *(Text(f" {line}") for line in lines)]
