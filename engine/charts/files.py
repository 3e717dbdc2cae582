"""Strategy charts as files: written as CSV, and read the way people and spreadsheets write them."""

from typing import NamedTuple

from engine.charts.cells import Cells
from engine.charts.chart import Chart, rows_of
from engine.charts.filling import filled
from engine.charts.grid import read_grid
from engine.charts.layouts import lines_of, upright
from engine.charts.long_form import read_long_form
from engine.common.errors import InputError
from engine.game.cards import VALUES, value_name
from engine.game.hands import hand_name
from engine.game.rules import Rules
from engine.game.states import cell_of

# Empty rows, and empty cells at a row's end, are not counted.
MAX_ROWS, MAX_COLUMNS, MAX_FILLED_CELLS = 2_000, 500, 20_000


class ChartReading(NamedTuple):
    chart: Chart
    notes: list[str]  # how it was read, and what was filled in


def chart_text(chart: Chart, rules: Rules) -> str:
    lines = [["hand", *map(value_name, VALUES)]]
    lines += [
        [hand_name(row), *(chart.code(cell_of(row, up)) for up in VALUES)] for row in rows_of(rules)
    ]
    return "".join(",".join(line) + "\n" for line in lines)


def chart_from(cells: Cells, rules: Rules) -> ChartReading:
    lines = lines_of(cells)
    if (
        len(lines) > MAX_ROWS
        or any(len(line.cells) > MAX_COLUMNS for line in lines)
        or sum(bool(text) for line in lines for text in line.cells) > MAX_FILLED_CELLS
    ):
        limits = f"{MAX_ROWS:,} rows, {MAX_COLUMNS} columns and {MAX_FILLED_CELLS:,} filled cells"
        raise InputError(f"a chart has at most {limits}")
    layout: list[str] = []
    if (found := read_long_form(lines)) is None:
        lines, layout = upright(lines, cells.form)
        found = read_grid(lines)
    chart, notes = filled(found, rules)
    return ChartReading(chart, [f"read as a chart, from {cells.form}", *layout, *notes])
