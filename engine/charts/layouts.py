"""Brings any layout of a chart to tables one under another, with hands down the side."""

from collections.abc import Iterator
from itertools import pairwise, takewhile, zip_longest
from typing import NamedTuple

from engine.charts.cells import SPACES, Cells
from engine.charts.codes import code_named, holds_moves, is_number
from engine.charts.labels import card_named, rows_named, section_named
from engine.charts.workbook import SHEET
from engine.game.cards import TEN, VALUES


class Line(NamedTuple):
    place: str  # where the user will find it, such as "line 7"
    cells: list[str]


def lines_of(cells: Cells) -> list[Line]:
    lines, sheet, start = [], "", 0
    for number, row in enumerate(cells.rows, 1):
        if len(row) == 1 and row[0].startswith(SHEET):
            sheet, start = f"sheet {row[0].removeprefix(SHEET)!r}, ", number
        if row:
            lines.append(Line(f"{sheet}line {number - start}", row))
    return lines


def is_header(cells: list[str]) -> bool:
    """Whether these are the dealer's cards. Moves given as numbers repeat more than cards do."""
    cards = list(filter(None, map(card_named, cells)))
    different = len(set(cards))
    return different >= len(VALUES) - 1 or different >= max(5, len(cards) - 3)


def _with_words_joined(cells: list[str]) -> list[str]:
    """Spaces part the words of "hard 5" as they do cells. Makes one cell of a row's name."""
    if is_header(cells):
        start = next(index for index, text in enumerate(cells) if card_named(text))
    elif holds_moves(cells):
        start = next(index for index, text in enumerate(cells) if index and code_named(text))
        start = max(1, min(start, len(cells) - len(VALUES))) if start < 3 else start
    elif len(cells) > len(VALUES) and all(map(is_number, cells[-len(VALUES) :])):
        start = len(cells) - len(VALUES)
    else:
        start = len(cells)
    return [" ".join(cells[:start]), *cells[start:]]


def _with_cards_parted(cells: list[str]) -> list[str]:
    """A printed chart may rule bars between its moves, but not between the dealer's cards."""
    cards = cells[-1].split()
    return [cells[0], *cards] if len(cells) == 2 and is_header(cards) else cells


def _is_dealers_row(line: Line) -> bool:
    return any(map(card_named, line.cells)) and any(map(code_named, line.cells))


def _hands_across(lines: list[Line]) -> bool:
    return any(
        sum(bool(rows_named(text)) and not card_named(text) for text in line.cells) >= 5
        and not is_header([text for text in line.cells if not is_number(text)])
        and _is_dealers_row(below)
        and holds_moves(below.cells)
        for line, below in pairwise(lines)
    )


def _transposed(lines: list[Line]) -> Iterator[Line]:
    """Turns each table of a row of hands and, under it, a row for each dealer's card."""
    index = 0
    while index < len(lines):
        head = lines[index]
        body = list(takewhile(_is_dealers_row, lines[index + 1 :]))
        index += 1
        if len(body) < 5:
            yield head
            continue
        columns = zip_longest(head.cells, *(line.cells for line in body), fillvalue="")
        turned = [Line(f"column {n} under {head.place}", list(c)) for n, c in enumerate(columns, 1)]
        yield from sorted(turned, key=lambda line: not is_header(line.cells))
        index += len(body)


def _table_ends(header: list[str]) -> list[int]:
    """Where each table that has another to its right ends."""
    ends, last = [], 0
    seen: set[int] = set()
    for index, card in enumerate(map(card_named, header)):
        if card and card != TEN and len(seen) == len(VALUES) and is_header(header[index:]):
            ends.append(last + 1)
            seen = set()
        if card:
            seen.add(card)
            last = index
    return ends


def _unstacked(lines: list[Line], ends: list[int]) -> Iterator[Line]:
    for start, end in pairwise([0, *ends, None]):
        yield Line("", [SHEET])  # like a new sheet, it owes nothing to the headings before it
        for place, cells in lines:
            yield Line(f"{place} from column {start + 1}" if start else place, cells[start:end])


def _named_apart(lines: list[Line]) -> Iterator[Line]:
    """A row of kinds above a row of totals, as a data frame's two-level header, names the hands."""
    kinds: list[str] = []
    for place, cells in lines:
        if sum(bool(section_named(text)) and not code_named(text) for text in cells) >= 5:
            kinds = cells
            continue
        pairs = zip_longest(kinds, cells, fillvalue="")
        yield Line(
            place, [f"{kind} {text}" if section_named(kind) else text for kind, text in pairs]
        )
        kinds = []


def upright(lines: list[Line], form: str) -> tuple[list[Line], list[str]]:
    """The lines of the plain layout, and what was done to get them."""
    notes = []
    mend = _with_words_joined if form == SPACES else _with_cards_parted
    lines = [Line(place, mend(cells)) for place, cells in lines]
    if _hands_across(lines):
        lines = list(_transposed(list(_named_apart(lines))))
        notes.append("hands run across and the dealer's cards down")
    if ends := max((_table_ends(line.cells) for line in lines), key=len, default=[]):
        lines = list(_unstacked(lines, ends))
        notes.append(f"{len(ends) + 1} tables stand side by side")
    return lines, notes
