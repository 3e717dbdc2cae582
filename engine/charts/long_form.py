"""Finds the hands and their cells in a table with one cell a line, as data frames are saved."""

import re

from engine.charts.codes import NO, YES, code_named
from engine.charts.grid import Entry, Findings
from engine.charts.labels import card_named, rows_named, section_named
from engine.charts.layouts import Line, is_header
from engine.common.errors import quote

_DEALER = re.compile(r"dealer|showing|(?<![a-z])up")
_MOVE = re.compile(r"move|action|decision|strategy|policy|choice|play(?!er)")
_HAND = re.compile(r"hand|player|total|sum|value|cards|rank")
_FLAGS = {"pair": re.compile(r"pair|split"), "soft": re.compile(r"soft|usable|ace")}
_ANSWERS = {"1": YES, "0": NO}


def _answer(text: str) -> str | None:
    return _ANSWERS.get(text) or code_named(text)


def _named(pattern: re.Pattern[str], names: list[str]) -> list[int]:
    return [index for index, name in enumerate(names) if pattern.search(name)]


def _section(cells: list[str], kinds: list[int], flags: dict[str, int]) -> str:
    flagged = (kind for kind, index in flags.items() if _answer(cells[index]) == YES)
    named = filter(None, (section_named(cells[index]) for index in kinds))
    return next(flagged, None) or next(named, "hard")


def read_long_form(lines: list[Line]) -> Findings | None:
    """None unless a header names the columns of the hand, the dealer's card and the move."""
    for start, (_, names) in enumerate(lines[:10]):
        if is_header(names):
            break
        dealers, moves = _named(_DEALER, names), _named(_MOVE, names)
        if len(names) > 2 and dealers and (moves := [i for i in moves if i != dealers[0]]):
            body = [
                Line(place, cells + [""] * (len(names) - len(cells)))
                for place, cells in lines[start + 1 :]
                if cells != names
            ]
            return _read(body, names, dealers[0], moves)
    return None


def _read(body: list[Line], names: list[str], dealer: int, moves: list[int]) -> Findings | None:
    columns = [[line.cells[index] for line in body] for index in range(len(names))]
    move = max(moves, key=lambda index: sum(bool(code_named(text)) for text in columns[index]))
    others = [index for index in range(len(names)) if index not in (dealer, move)]
    flags = {
        kind: index
        for kind, pattern in _FLAGS.items()
        for index in _named(pattern, names)
        if index in others and {_answer(text) for text in columns[index] if text} == {YES, NO}
    }
    kinds = [index for index in others if any(map(section_named, columns[index]))]
    hands = [i for i in _named(_HAND, names) if i in others and i not in (*kinds, *flags.values())]
    if not hands or not is_header(sorted(set(columns[dealer]))):
        return None
    hand = max(hands, key=lambda index: sum(bool(rows_named(text)) for text in columns[index]))
    # Pairs may be named in a column of their own, by their card.
    pair = next((index for index in hands if "pair" in names[index]), hand)
    roles = f"hand {quote(names[hand])}, dealer {quote(names[dealer])}, move {quote(names[move])}"
    found = Findings(notes=[f"one cell a line, in the columns: {roles}"])
    for place, cells in body:
        section, up = _section(cells, kinds, flags), card_named(cells[dealer])
        label = cells[pair if section == "pair" else hand]
        if not (up or cells[move]):
            continue
        if not up:
            found.problems.append(f"{place}: {quote(cells[dealer])} is not a dealer's card")
        elif rows_named(label, section) is None:
            found.not_a_hand(place, label)
        else:
            found.entries.append(Entry(place, section, label, [(up, cells[move])]))
    return found
