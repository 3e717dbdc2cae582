"""Makes a whole chart of the cells that a file gives, and says what had to be filled in."""

from collections.abc import Iterable
from itertools import groupby

from engine.charts.chart import CODE_NAMES, Chart, row_total, rows_of
from engine.charts.codes import (
    NO,
    SPLIT_IF_DOUBLING,
    SPLITS,
    SURRENDERS,
    YES,
    code_named,
    is_number,
)
from engine.charts.grid import Entry, Findings
from engine.charts.labels import rows_named
from engine.common.errors import InputError, quote
from engine.game.cards import ACE, TEN, VALUES, value_name
from engine.game.hands import (
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    hand_name,
    hand_of,
    is_pair,
    pair_card,
    pair_of,
    soft,
)
from engine.game.rules import Rules

# Printed charts leave these out.
_OPTIONAL_ROWS = (4, 20, 21, soft(12), soft(21))
_UNSPLIT_PAIRS = (pair_of(5), pair_of(TEN))
_BLANKS = ("", "-")
_SURRENDER_ELSE = {"S": "Rs", "Ds": "Rs", "Rs": "Rs", "P": "Rp", "Rp": "Rp"}
_MOST_PROBLEMS = 8


def _named(rows: Iterable[int]) -> str:
    """Such as "hard 4 to hard 7, soft 12"."""
    runs = groupby(enumerate(sorted(rows)), lambda at: (at[1] - at[0], is_pair(at[1])))
    names = ([hand_name(row) for _, row in run] for _, run in runs)
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else run[0] for run in names)


def _cell_name(row: int, up: int) -> str:
    return f"{hand_name(row)} v {value_name(up)}"


def _refuse_ambiguous_codes(entries: list[Entry]) -> None:
    written = [(entry, text) for entry in entries for _, text in entry.texts if text]
    numbers = [(entry, text) for entry, text in written if is_number(text)]
    if len(numbers) >= len(VALUES):
        raise InputError(
            f"{numbers[0][0].place}: the cells are numbers, such as {quote(numbers[0][1])}, and "
            f"programs number the moves differently; write each as one of {', '.join(CODE_NAMES)}"
        )
    with_s = (rows_named(entry.label, entry.section) for entry, text in written if text == "s")
    rows = [row for rows in with_s for row in rows or []]
    codes = {code_named(text) for _, text in written}
    if rows and all(map(is_pair, rows)) and codes.isdisjoint((*SPLITS, YES)):
        raise InputError("only pairs have S, so it may mean split; write P to split and S to stand")


class _Filler:
    def __init__(self, found: Findings, rules: Rules) -> None:
        self.rules, self.notes, self.problems = rules, list(found.notes), list(found.problems)
        self.codes: dict[tuple[int, int], str] = {}
        self.surrenders: dict[tuple[int, int], str] = {}
        self.given: set[tuple[int, int]] = set()  # readable or not
        self.renamed: dict[str, str] = {}
        self.unknown: set[str] = set()
        self.filled_in: list[str] = []

    def read(self, entries: list[Entry]) -> None:
        # 22 is a pair of twos only in a chart that also has 33.
        bust = None if any(entry.label == "33" for entry in entries) else "22"
        impossible = []
        for entry in entries:
            rows = [] if entry.label == bust else rows_named(entry.label, entry.section) or []
            codes = {code_named(text) for _, text in entry.texts if text not in _BLANKS}
            if entry.section == "soft" and rows == [pair_of(ACE)] and codes <= {"H", "S", "D"}:
                rows = [soft(12)]
            if not rows:
                impossible.append(quote(entry.label))
            overlay = entry.section == "surrender" and codes <= {YES, NO, *SURRENDERS}
            for row in rows:
                for up, text in entry.texts:
                    # A blank means no, except in a row that spells its noes out.
                    said = NO if overlay and text in _BLANKS and NO not in codes else text
                    self._read_cell(entry.place, row, up, said, overlay)
        if impossible:
            shown = ", ".join(dict.fromkeys(impossible))
            self.notes.append(f"rows for hands that never have a move were skipped: {shown}")
        if self.renamed:
            self.notes.append(", ".join(f"{quote(a)} is {b}" for a, b in self.renamed.items()))

    def _read_cell(self, place: str, row: int, up: int, text: str, overlay: bool) -> None:
        code, where = code_named(text), f"{place}: {_cell_name(row, up)}"
        if text == "-" and (overlay or is_pair(row)):
            code = NO
        if not overlay:
            self.given.add((row, up))
        if not (code or text):
            self.problems.append(f"{where} is empty")
        elif code is None:
            if text not in self.unknown:  # once is enough
                self.problems.append(
                    f"{where} is {quote(text)}, not one of {', '.join(CODE_NAMES)}"
                )
            self.unknown.add(text)
        elif code in SPLITS and not (overlay or is_pair(row)):
            self.problems.append(f"{where} is {quote(text)}, but only a pair can be split")
        elif code in (YES, NO) and not (overlay or is_pair(row)):
            only = "only pairs and a table headed Surrender take yes or no"
            self.problems.append(f"{where} is {quote(text)}, but {only}")
        else:
            table = self.surrenders if overlay else self.codes
            code = code if overlay else self._plain(code, text)
            if (before := table.setdefault((row, up), code)) != code:
                self.problems.append(f"{where} is {code} here and {before} above")

    def _plain(self, code: str, text: str) -> str:
        """One of a chart's own codes, or NO for a pair that is played as its total."""
        if code in SPLIT_IF_DOUBLING:
            doubles = self.rules.double_after_split
            self.notes.append(
                f"{quote(text)} splits only if doubling after a split is allowed, "
                f"which here it is{'' if doubles else ' not'}"
            )
            return "P" if doubles else SPLIT_IF_DOUBLING[code]
        code = "P" if code == YES else code
        if text != code.lower():
            self.renamed[text] = "the move for the pair's total" if code == NO else code
        return code

    def _fill(self, rows: list[int], code: str, how: str) -> None:
        if rows:
            cells = [(row, up) for row in rows for up in VALUES]
            self.codes |= dict.fromkeys(cells, code)
            self.given.update(cells)
            self.filled_in.append(f"{_named(rows)} ({how})")

    def _absent(self, rows: Iterable[int]) -> list[int]:
        return [row for row in rows if all((row, up) not in self.given for up in VALUES)]

    def fill(self) -> None:
        for kind in (HARD_ROWS, SOFT_ROWS):
            if present := sorted(set(kind) - set(self._absent(kind))):
                below = [row for row in kind if row < present[0]]
                above = [row for row in kind if row > present[-1]]
                ends = (present[0], below, "H", "hit"), (present[-1], above, "S", "stand")
                for end, beyond, code, move in ends:
                    if all(self.codes.get((end, up)) == code for up in VALUES):
                        self._fill(beyond, code, move)
        # The book's charts begin at 12: with no doubling, there is nothing to decide below it.
        optional = self._absent({*_OPTIONAL_ROWS, *(() if self.rules.casino else range(4, 12))})
        self._fill([row for row in optional if row_total(row) < 17], "H", "hit")
        self._fill([row for row in optional if row_total(row) >= 17], "S", "stand")
        if self.rules.splits and len(self._absent(PAIR_ROWS)) <= len(_UNSPLIT_PAIRS):
            self._fill(self._absent(_UNSPLIT_PAIRS), NO, "played as the total")
        if self.filled_in:
            self.notes.append(f"filled in {', '.join(self.filled_in)}")
        if self.surrenders:
            self.notes.append("the surrender rows were laid over the others")

    def check(self) -> None:
        missing = self._absent(rows_of(self.rules))
        for row in sorted(set(rows_of(self.rules)) - set(missing)):
            if ups := [value_name(up) for up in VALUES if (row, up) not in self.given]:
                self.problems.append(f"no move for {hand_name(row)} v {', '.join(ups)}")
        problems = list(dict.fromkeys(self.problems))
        if (more := len(problems) - _MOST_PROBLEMS) > 0:
            problems[_MOST_PROBLEMS:] = [f"and {more} more"]
        if missing:
            problems.append(f"no row for {_named(missing)}{self._advice(missing)}")
        if problems:
            raise InputError("; ".join(problems))

    def _advice(self, missing: list[int]) -> str:
        if soft(17) in missing and soft(18) in missing:
            return (
                " (one file must hold every kind of hand, and a bare total is read as hard: "
                "write soft 18 or A7, or put the heading Soft above those rows)"
            )
        if set(PAIR_ROWS) <= set(missing):
            return " (these rules allow splitting: add rows such as pair 8)"
        return ""

    def code(self, row: int, up: int) -> str:
        code = self.codes.get((row, up), NO)
        if code == NO:
            code = self.code(hand_of([pair_card(row)] * 2), up)
        surrender = self.surrenders.get((row, up), NO)
        if surrender in (YES, "R"):
            return _SURRENDER_ELSE.get(code, "R")
        return code if surrender == NO else surrender


def filled(found: Findings, rules: Rules) -> tuple[Chart, list[str]]:
    _refuse_ambiguous_codes(found.entries)
    filler = _Filler(found, rules)
    filler.read(found.entries)
    filler.fill()
    filler.check()
    return Chart.from_function(filler.code), list(dict.fromkeys(filler.notes))
