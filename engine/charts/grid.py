"""Finds the hands and their cells in tables that have the dealer's cards across the top."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.charts.codes import code_named, holds_moves, is_number
from engine.charts.labels import card_named, rows_named, section_named
from engine.charts.layouts import Line, is_header
from engine.charts.workbook import SHEET
from engine.common.errors import InputError, quote
from engine.game.cards import ACE, VALUES, value_name

HEADER = "hand,2,3,4,5,6,7,8,9,10,A"
_DATE = re.compile(
    r"\d+[-/. ](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d+([-/.])\d+\2\d+|^\d{5}$"
)


class Entry(NamedTuple):
    """What a file says about one hand, or one range of hands."""

    place: str
    section: str
    label: str
    texts: list[tuple[int, str]]  # the dealer's card, and what is written under it


@dataclass
class Findings:
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def not_a_hand(self, place: str, label: str) -> None:
        hint = " (a spreadsheet may have made a date of it)" * bool(_DATE.search(label[:60]))
        fault = f"{quote(label)} is not a hand{hint}" if label else "the moves have no hand"
        self.problems.append(f"{place}: {fault}")


def _columns(header: Line) -> dict[int, int]:
    """The dealer's card of each column. J, Q and K may each have their own."""
    names = header.cells
    columns = {index: card for index, text in enumerate(names) if (card := card_named(text))}
    if missing := [value_name(card) for card in VALUES if card not in columns.values()]:
        raise InputError(
            f"{header.place}: the header has no column for dealer {', '.join(missing)}"
        )
    if min(columns) and names[min(columns) - 1] == "0" and "11" not in names:
        raise InputError(f"{header.place}: the header numbers the columns; write {HEADER}")
    return columns


def _hand(name: str, section: str) -> tuple[str, str] | None:
    """The section and label of a hand. "surrender 16" is in a section of its own."""
    label = re.sub(r"^(?:late )?surrender[ _:]*(?=.)", "", name)
    section = section if label == name else "surrender"
    return None if rows_named(label, section) is None else (section, label)


class _Reader:
    def __init__(self) -> None:
        self.found = Findings()
        self.header: Line | None = None
        self.columns: dict[int, int] = {}
        self.section = "hard"

    def read(self, line: Line) -> None:
        place, cells = line
        if cells[0].startswith(SHEET):
            self.header, self.columns = None, {}
            self.section = section_named(cells[0].removeprefix(SHEET)) or "hard"
        elif is_header(cells):
            self.header, self.columns = line, {}
            self._note_heading(cells)
        elif self.header:
            self.columns = self.columns or self._open(self.header)
            self._read_row(place, self._aligned(cells))
        elif holds_moves(cells):
            self.found.problems.append(f"{place} has moves, but no dealer's cards above it")
        else:
            self._pass_over(place, cells)

    def _open(self, header: Line) -> dict[int, int]:
        columns = _columns(header)
        if any(card == ACE and header.cells[index] == "1" for index, card in columns.items()):
            self.found.notes.append("dealer 1 is the ace")
        return columns

    def _note_heading(self, cells: list[str]) -> None:
        sections = map(section_named, [text for text in cells if text][:2])
        self.section = next(filter(None, sections), self.section)

    def _pass_over(self, place: str, cells: list[str]) -> None:
        words = [text for text in cells if text]
        has_moves = len(words) > 1 and any(map(code_named, words))
        if has_moves:
            self.found.notes.append(f"{place} was skipped: {quote(' '.join(words))}")
        if not has_moves or section_named(words[0]):
            self._note_heading(cells)

    def _aligned(self, cells: list[str]) -> list[str]:
        first, last = min(self.columns), max(self.columns)
        cells = cells + [""] * (last + 3 - len(cells))
        while code_named(cells[last + 1]) and cells[first] and not code_named(cells[first]):
            if not first:  # the header has no cell above the hands
                self.columns = {index + 1: card for index, card in self.columns.items()}
                first, last = first + 1, last + 1
            elif rows_named(joined := f"{cells[first - 1]},{cells[first]}"):  # 8,8 with no quotes
                cells = [*cells[: first - 1], joined, *cells[first + 1 :], ""]
            else:
                break
        return cells

    def _read_row(self, place: str, cells: list[str]) -> None:
        first, last = min(self.columns), max(self.columns)
        texts = [(card, cells[index]) for index, card in self.columns.items()]
        written = [text for _, text in texts if text]
        beside = [text for text in cells[:first][::-1] or cells[last + 1 :] if text]
        self.section = next(filter(None, map(section_named, beside)), self.section)
        # The name nearest the moves is the hand's; a number further out only counts the rows.
        names = [text for text in beside if not section_named(text)]
        names = [*names[:1], *(text for text in names[1:] if not text.isdigit())]
        names += [text for text in cells[last + 1 :] if text and not names]
        hand = next(filter(None, (_hand(name, self.section) for name in names)), None)
        if holds_moves(cells[last + 1 :]) or (hand and code_named(cells[last + 1])):
            self.found.problems.append(f"{place} has more moves than the header has dealer cards")
        if hand and written:
            self.found.entries.append(Entry(place, *hand, texts))
        elif names[:1] == ["insurance"]:
            self.found.notes.append(f"{place} was skipped: a chart never takes insurance")
        elif holds_moves(cells[: last + 1]) or (
            len(written) < 3 and any(map(code_named, written)) and re.search(r"\d", "".join(names))
        ):
            self.found.not_a_hand(place, " ".join(names))
        elif not hand:
            self._pass_over(place, cells[: last + 1])


def _lack_of_header(lines: list[Line]) -> str:
    moves = [cells for _, cells in lines if holds_moves(cells)]
    numbers = [cells for _, cells in lines if sum(map(is_number, cells)) >= len(VALUES) - 1]
    if len(numbers) > len(moves):
        return f"the cells are numbers with no header; a chart has the header {HEADER}, and letters"
    if not moves:
        return (
            f"no chart was found: expected the header {HEADER}, then a row for each hand; or "
            "for a table, a header such as sum,dealer,usable ace,stand,hit and a row for each state"
        )
    unnamed = all(code_named(cells[0]) for cells in moves)
    return (
        "the moves have no header of dealer cards, and charts differ on where the ace goes; "
        f"add a first line such as {HEADER}" + ", and begin each row with its hand" * unnamed
    )


def read_grid(lines: list[Line]) -> Findings:
    if not any(is_header(line.cells) for line in lines):
        raise InputError(_lack_of_header(lines))
    reader = _Reader()
    for line in lines:
        if any(line.cells):
            reader.read(line)
    return reader.found
