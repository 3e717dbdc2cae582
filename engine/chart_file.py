"""Strategy charts as CSV, read the way people and spreadsheets write them."""

import csv
import io
import re
from pathlib import Path

from engine.chart import CODE_NAMES, Chart, row_total, rows_of
from engine.errors import InputError, quote
from engine.game.cards import ACE, TEN, VALUES, value_name
from engine.game.hands import (
    BLACKJACK,
    HARD_ROWS,
    PAIR,
    PAIR_ROWS,
    SOFT,
    SOFT_ROWS,
    cell_of,
    hand_name,
    hand_of,
    state_name,
)
from engine.game.rules import Rules
from engine.parsing import read_text

OPTIONAL_ROWS = (4, 20, 21, SOFT + 12, SOFT + 21)  # printed charts leave them out

_SPELLINGS = {code.lower(): code for code in CODE_NAMES} | {
    "hit": "H", "stand": "S", "split": "P", "sp": "P", "double": "D", "dh": "D",
    "surrender": "R", "rh": "R", "su": "R", "sur": "R",
}  # fmt: skip
_CARDS = (
    {str(value): value for value in VALUES} | {"a": ACE, "ace": ACE} | dict.fromkeys("tjqk", TEN)
)
_CARD = r"(10|[2-9tjqka])"
_KINDS = {"hard": HARD_ROWS, "soft": SOFT_ROWS, "pair": PAIR_ROWS}


def chart_text(chart: Chart, rules: Rules) -> str:
    lines = [["hand", *map(value_name, VALUES)]]
    lines += [
        [hand_name(row), *(chart.code(cell_of(row, up)) for up in VALUES)] for row in rows_of(rules)
    ]
    return "".join(",".join(line) + "\n" for line in lines)


def _card(text: str) -> int | None:
    return _CARDS.get(text.removesuffix(".0").removesuffix(".00"))


def _columns(cells: list[str]) -> dict[int, int] | None:
    """Where each up card's column is, if this line is a header."""
    found = [(index, card) for index, text in enumerate(cells) if (card := _card(text))]
    if len(found) < 5:
        return None
    columns = {card: index for index, card in found}
    if len(columns) < len(found):
        twice = next(card for index, card in found if columns[card] != index)
        raise InputError(f"the header has two columns for dealer {value_name(twice)}")
    if missing := [value_name(card) for card in VALUES if card not in columns]:
        raise InputError(f"the header has no column for dealer {', '.join(missing)}")
    return columns


def _two_cards(label: str) -> int | None:
    """The row of a label such as A7, "A,7", "8,8", 8-8 or TT."""
    match = re.fullmatch(rf"{_CARD} ?[,/ -]? ?{_CARD}", label)
    if not match:
        return None
    first, second = _CARDS[match[1]], _CARDS[match[2]]
    if first == second:
        return PAIR + first
    return hand_of([first, second]) if ACE in (first, second) else None


def _rows(label: str, section: str) -> list[int]:
    """The rows that a label stands for. Bare totals belong to the section that they are in."""
    match = re.fullmatch(r"(hard|soft|pair|[hsp](?= ?[\da]))?s?(?: of)?[ _]?(.+)", label)
    if not match:
        return []
    prefix, rest = match[1], match[2]
    kind = next(name for name in _KINDS if name.startswith(prefix or section))
    if kind == "pair" and (card := _card(rest.removesuffix("s"))):
        return [PAIR + card]
    if row := _two_cards(rest):
        return [row]
    if ends := re.fullmatch(r"(.{2,5}?) ?(?:-|to) ?(.{2,5})|(.{2,5}?) ?\+", rest):
        low = _two_cards(ends[1] or ends[3])
        high = _two_cards(ends[2]) if ends[2] else BLACKJACK
        if low and high and (low > BLACKJACK) == (high > BLACKJACK):
            return list(range(low, high + 1))
    rest = re.sub(r"^(?:<=|≤) ?(\d+)$|^(\d+) ?(?:-|or (?:less|under|lower))$", r"0-\1\2", rest)
    rest = re.sub(r"^(?:>=|≥) ?(\d+)$|^(\d+) ?(?:\+|or (?:more|over|higher))$", r"\1\2-21", rest)
    span = re.fullmatch(r"(\d\d?)(?:\.0+)?(?: ?(?:-|to) ?(\d\d?))?", rest)
    if not span:
        return []
    totals = range(int(span[1]), int(span[2] or span[1]) + 1)
    return [row for row in _KINDS[kind] if (row - PAIR if kind == "pair" else row % SOFT) in totals]


class _Reader:
    def __init__(self) -> None:
        self.columns: dict[int, int] | None = None
        self.section = "hard"
        self.codes: dict[int, str] = {}
        self.problems: list[str] = []

    def read_line(self, number: int, cells: list[str]) -> None:
        header = _columns(cells)
        self.columns = columns = header or self.columns or {}
        played = sum(text in _SPELLINGS for text in cells)
        labels = [text for i, text in enumerate(cells) if text and i not in columns.values()]
        if header or not columns or not played:  # a title, a heading or a note
            kinds = re.findall("hard|soft|pair|split", " ".join(cells))
            if len({kind.replace("split", "pair") for kind in kinds}) == 1:
                self.section = kinds[0].replace("split", "pair")
            return
        extra = len(cells) - 1 - max(columns.values())
        if extra > 0 and cells[max(columns.values()) + 1] in _SPELLINGS and _card(cells[1]):
            cells = [",".join(cells[:2]), *cells[2:]]  # 8,8 typed without quotes
            labels = cells[:1]
        rows = next(filter(None, (_rows(label, self.section) for label in labels)), [])
        if not rows and played > 4:
            self.problems.append(f"line {number}: {quote(' '.join(labels))} is not a hand")
        for row in rows:
            for up, index in columns.items():
                self._read_cell(
                    number, cell_of(row, up), cells[index] if index < len(cells) else ""
                )

    def _read_cell(self, number: int, cell: int, text: str) -> None:
        code, where = _SPELLINGS.get(text.replace("/", "")), f"line {number}: {state_name(cell)}"
        if not text:
            self.problems.append(f"{where} is empty")
        elif code is None:
            self.problems.append(f"{where} is {quote(text)}, not one of {', '.join(CODE_NAMES)}")
        elif code in ("P", "Rp") and cell < cell_of(PAIR_ROWS[0], 2):
            self.problems.append(f"{where} is {code}, but only a pair can be split")
        elif self.codes.setdefault(cell, code) != code:
            self.problems.append(f"{where} is {code} here and {self.codes[cell]} above")


def _lines(text: str) -> list[list[str]]:
    """The cells of each line, split by whichever separator gives a header."""
    text = text.lower().replace("–", "-").replace("—", "-")
    for separator in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        lines = [[" ".join(cell.split()) for cell in line] for line in reader]
        if any(sum(_card(cell) is not None for cell in line) >= 5 for line in lines):
            return lines
    raise InputError("no header of dealer cards was found; expected hand,2,3,4,5,6,7,8,9,10,A")


def parse_chart(text: str, rules: Rules) -> Chart:
    reader = _Reader()
    try:
        for number, cells in enumerate(_lines(text), 1):
            reader.read_line(number, cells)
    except csv.Error as error:
        raise InputError(f"not readable as CSV: {error}") from None
    needed = [row for row in rows_of(rules) if row not in OPTIONAL_ROWS]
    missing = [row for row in needed if all(cell_of(row, up) not in reader.codes for up in VALUES)]
    if missing:
        reader.problems.append(f"no row for {', '.join(map(hand_name, missing))}")
    if problems := reader.problems:
        more = f"; and {len(problems) - 8} more" if len(problems) > 8 else ""
        raise InputError("; ".join(problems[:8]) + more)
    return Chart.from_function(
        lambda row, up: reader.codes.get(cell_of(row, up), "H" if row_total(row) < 17 else "S")
    )


def read_chart(path: Path, rules: Rules) -> Chart:
    text = read_text(path)
    try:
        return parse_chart(text, rules)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
