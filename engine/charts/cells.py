"""Any small table's file as rows of cells: CSV, columns set with spaces, Markdown or a workbook."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from engine.charts.workbook import workbook_rows
from engine.common.binary import WORKBOOK, binary_kind
from engine.common.errors import InputError
from engine.common.parsing import read_bytes

_SEPARATORS = {
    "\t": "text with tabs",
    "|": "text with bars",
    ";": "CSV with semicolons",
    ",": "CSV",
}
_SAMPLE = 50_000  # the characters from which the separator is told
_WHOLE_CELL = re.compile(r"[^\s,;|]+|-?\d+,\d+")
# One cell: (18, 7, False), or 18,7,False beside another separator.
_STATE = re.compile(
    r"\([^()\n]{0,80}\)|\b\d\d?(, ?\w{1,6}){2}(?=[;\t|])|(?<=[;\t|])\d\d?(, ?\w{1,6}){2}(?![\w,])"
)
_MARKDOWN_RULE = re.compile(r"\|? *:?-+:? *(\| *:?-+:? *)+\|?")
# A lone star is no emphasis: it points to a footnote, which may change the cell's meaning.
_EMPHASIS = re.compile(r"(\*{1,3})([^*|]{1,200})\1")
_MARKUP = re.compile(r"`|</?[a-z][^<>]{0,200}>|&nbsp;|(?<!\w)_{1,3}|(?<!_)_{1,3}(?!\w)")
_TYPOGRAPHY = str.maketrans("–—−‑’", "----'", "\u200b\ufeff")


class Cells(NamedTuple):
    """Cells are in lower case and stripped, and a row ends at its last cell that is not empty.

    An empty line is an empty row, so that `rows[n]` is line n + 1.
    """

    rows: list[list[str]]
    form: str  # such as "CSV with semicolons"


SPACES = "text with spaces"


def _tidy(row: list[str]) -> list[str]:
    cells = [" ".join(cell.lower().translate(_TYPOGRAPHY).split()) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _split(text: str, separator: str) -> list[list[str]]:
    try:
        lines = io.StringIO(text, newline=None)
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"not readable as CSV: {error}") from None


def _whole_cells(rows: list[list[str]]) -> int:
    """How well a separator fits: the right one leaves many single words, in rows of one width."""
    by_width: Counter[int] = Counter()
    for row in rows:
        if len(row) > 1:
            by_width[len(row)] += sum(bool(_WHOLE_CELL.fullmatch(cell.strip())) for cell in row)
    return max(by_width.values(), default=0)


def _markdown_row(line: str) -> list[str]:
    if _MARKDOWN_RULE.fullmatch(line):
        return []
    plain = _MARKUP.sub("", _EMPHASIS.sub(r"\2", line))
    return plain.lstrip("#").removeprefix("|").split("|")


def cells_in(text: str) -> Cells:
    lines = [line.strip() for line in text.splitlines()]
    if any(map(_MARKDOWN_RULE.fullmatch, lines)):
        return Cells([_tidy(_markdown_row(line)) for line in lines], "Markdown")
    sample = _STATE.sub("x", text[:_SAMPLE])
    fits = {separator: _whole_cells(_split(sample, separator)) for separator in _SEPARATORS}
    # A comma inside a word, as in A,7, does not count against spaces.
    spaced = [line for line in sample.splitlines() if not re.search(r"[\t|;]|, |,.*,.*,", line)]
    best = max(fits, key=fits.__getitem__) if any(fits.values()) else ","
    if _whole_cells([line.split() for line in spaced]) > fits[best]:
        return Cells([_tidy(line.split()) for line in lines], SPACES)
    return Cells(list(map(_tidy, _split(text, best))), _SEPARATORS[best])


def _decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # What Excel writes as CSV UTF-8, Unicode text and plain CSV. Nearly any bytes pass as the last.
    readings = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=100,
        preemptive_behaviour=False,
    )
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None or "\0" in str(text):
        raise InputError("this is not text that can be read; save the table as CSV UTF-8 or .xlsx")
    return str(text)


def read_cells(path: Path) -> Cells:
    content = read_bytes(path)
    kind = binary_kind(path, content)
    try:
        if kind is None:
            return cells_in(_decoded(content))
        if kind is WORKBOOK:
            return Cells(list(map(_tidy, workbook_rows(content))), kind.name)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    raise InputError(f"{path} is {kind.name}; {kind.advice}")
