"""Strategy charts as CSV, read the way people and spreadsheets write them."""

import re
from pathlib import Path
from typing import NamedTuple

from engine.charts.cells import Cells, read_cells
from engine.charts.chart import CODE_NAMES, Chart, row_total, rows_of
from engine.charts.labels import card_named, code_named, rows_named, section_named
from engine.common.errors import InputError, quote
from engine.game.cards import VALUES, value_name
from engine.game.hands import PAIR_ROWS, SOFT, hand_name
from engine.game.rules import Rules
from engine.game.states import cell_of, state_name

OPTIONAL_ROWS = (4, 20, 21, SOFT + 12, SOFT + 21)  # printed charts leave them out
MAX_ROWS = MAX_COLUMNS = 500  # empty rows, and empty columns at the end, are not counted
_MAX_LABELS = 30  # the cells beside a row's moves that are tried as its name

_DATE = re.compile(r"\d+[-/. ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d+/\d+/\d+")


def chart_text(chart: Chart, rules: Rules) -> str:
    lines = [["hand", *map(value_name, VALUES)]]
    lines += [
        [hand_name(row), *(chart.code(cell_of(row, up)) for up in VALUES)] for row in rows_of(rules)
    ]
    return "".join(",".join(line) + "\n" for line in lines)


def _is_header(cells: list[str]) -> bool:
    return len(set(map(card_named, set(cells))) - {None}) >= 5


def _columns(header: list[str]) -> dict[int, int]:
    """Where each up card's column is."""
    found = [(index, card) for index, text in enumerate(header) if (card := card_named(text))]
    columns = {card: index for index, card in found}
    if len(columns) < len(found):
        twice = next(card for index, card in found if columns[card] != index)
        raise InputError(f"the header has two columns for dealer {value_name(twice)}")
    if missing := [value_name(card) for card in VALUES if card not in columns]:
        raise InputError(f"the header has no column for dealer {', '.join(missing)}")
    return columns


class _Reader:
    def __init__(self) -> None:
        self.columns: dict[int, int] = {}
        self.section = "hard"
        self.codes: dict[int, str] = {}
        self.rows: set[int] = set()
        self.problems: list[str] = []

    def read_line(self, number: int, cells: list[str]) -> None:
        self.section = next(filter(None, map(section_named, filter(None, cells[:2]))), self.section)
        if _is_header(cells):
            self.columns = _columns(cells)
        elif self.columns:
            self._read_row(number, cells + [""] * (max(self.columns.values()) + 2 - len(cells)))

    def _read_row(self, number: int, cells: list[str]) -> None:
        first, last = min(self.columns.values()), max(self.columns.values())
        if first and code_named(cells[last + 1]) and rows_named(cells[first], "pair"):
            joined = f"{cells[first - 1]},{cells[first]}"  # 8,8 typed without quotes
            cells = [*cells[: first - 1], joined, *cells[first + 1 :], ""]
        # The label nearest the moves names the hand; one further out may be a row number.
        labels = [text for text in [*cells[:first][::-1], *cells[last + 1 :]] if text][:_MAX_LABELS]
        rows = next(filter(None, (rows_named(label, self.section) for label in labels)), [])
        moves = [cells[index] for index in self.columns.values()]
        if not rows and sum(code_named(text) is not None for text in moves) > 4:
            label = " ".join(labels)
            hint = " (a spreadsheet may have made a date of it)" * bool(_DATE.search(label[:60]))
            self.problems.append(f"line {number}: {quote(label)} is not a hand{hint}")
        elif rows and code_named(cells[last + 1]):
            self.rows.update(rows)
            self.problems.append(f"line {number} has more moves than the header has dealer cards")
        elif any(moves):
            self.rows.update(rows)
            for row in rows:
                for up, index in self.columns.items():
                    self._read_cell(number, cell_of(row, up), cells[index])

    def _read_cell(self, number: int, cell: int, text: str) -> None:
        code, where = code_named(text), f"line {number}: {state_name(cell)}"
        if not text:
            self.problems.append(f"{where} is empty")
        elif code is None:
            self.problems.append(f"{where} is {quote(text)}, not one of {', '.join(CODE_NAMES)}")
        elif code in ("P", "Rp") and cell < cell_of(PAIR_ROWS[0], 2):
            self.problems.append(f"{where} is {code}, but only a pair can be split")
        elif self.codes.setdefault(cell, code) != code:
            self.problems.append(f"{where} is {code} here and {self.codes[cell]} above")


class ChartReading(NamedTuple):
    chart: Chart
    notes: list[str]  # how it was read, and what was filled in


def chart_from(cells: Cells, rules: Rules) -> ChartReading:
    lines = {number: row for number, row in enumerate(cells.rows, 1) if row}
    if len(lines) > MAX_ROWS or max(map(len, lines.values()), default=0) > MAX_COLUMNS:
        raise InputError(f"a chart has at most {MAX_ROWS} rows and {MAX_COLUMNS} columns")
    if not any(map(_is_header, lines.values())):
        raise InputError("no header of dealer cards was found; expected hand,2,3,4,5,6,7,8,9,10,A")
    reader = _Reader()
    for number, row in lines.items():
        reader.read_line(number, row)
    needed = [row for row in rows_of(rules) if row not in OPTIONAL_ROWS]
    missing = [row for row in needed if row not in reader.rows]
    if missing:
        reader.problems.append(f"no row for {', '.join(map(hand_name, missing))}")
    if problems := reader.problems:
        more = f"; and {len(problems) - 8} more" if len(problems) > 8 else ""
        raise InputError("; ".join(problems[:8]) + more)
    chart = Chart.from_function(
        lambda row, up: reader.codes.get(cell_of(row, up), "H" if row_total(row) < 17 else "S")
    )
    return ChartReading(chart, [f"read as a chart, from {cells.form}"])


def read_chart(path: Path, rules: Rules) -> ChartReading:
    cells = read_cells(path)
    try:
        return chart_from(cells, rules)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
