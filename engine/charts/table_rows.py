"""A table by observation, from rows of cells as pandas or a spreadsheet saves it."""

import re
from typing import Any

from engine.charts.answers import MOVES
from engine.charts.cells import Cells
from engine.charts.observations import FORM, numbers_in
from engine.common.errors import InputError, quote
from engine.game.moves import MOVE_NAMES

_HEADINGS = {
    "state": r"states?|obs(ervation)?|s",
    "total": r"(players?|hand|current)?(sum|total|hand|value|score)|player",
    "dealer": r"(dealers?)?(up|show(ing|n)?|visible)?(card)?",
    "ace": r"(has|is)?(usable|useable)?(ace|soft)?",
    "action": r"(best|greedy)?(action|move)|policy|pi|a",
    "value": r"q|v|(q|v|state|action)?values?|prob(ability)?",
}


def _meaning(heading: str) -> str | int | None:
    """A part of the key, or the move whose number the column holds."""
    word = re.sub(r"[\W_]", "", heading)
    move = re.sub(r"^(q|p|prob|action|value)+(?=.)|(?<=.)(value|prob)$", "", word)
    if move in MOVES:
        return MOVES[move]
    kinds = ("value", *_HEADINGS)  # a bare "value" is not the hand's
    return next((kind for kind in kinds if word and re.fullmatch(_HEADINGS[kind], word)), None)


def _columns(header: list[str]) -> dict[str | int, int] | None:
    meanings = [_meaning(heading) for heading in header]
    if meanings[:2] == [None, 0] and not header[0]:  # a data frame's index holds the states
        meanings[0] = "state"
    if meanings.count("total") > 1 and "hand" in header:  # a result's rows also name the hand
        meanings[header.index("hand")] = None
    columns = {meaning: index for index, meaning in enumerate(meanings) if meaning is not None}
    keyed = "state" in columns or {"total", "dealer", "ace"} <= set(columns)
    if not (keyed and set(columns) - {"state", "total", "dealer", "ace"}):
        return None
    if twice := [
        header[index] for index in columns.values() if meanings.count(meanings[index]) > 1
    ]:
        raise InputError(f"two columns mean the same as {quote(twice[0])}")
    return columns


def _number(text: str, line: int) -> float | None:
    try:
        return float(text.replace(",", ".")) if text else None
    except ValueError:
        raise InputError(f"line {line}: {quote(text)} is not a number") from None


def table_in(cells: Cells) -> dict[Any, Any] | None:
    """None if no row is the header of such a table."""
    found = ((line, _columns(row)) for line, row in enumerate(cells.rows[:20], 1))
    top, columns = next((each for each in found if each[1]), (0, None))
    if not columns:
        return None
    header = cells.rows[top - 1]
    names = {
        move: move if header[index][-1].isdigit() else MOVE_NAMES[move]
        for move, index in columns.items()
        if isinstance(move, int)
    }
    table: dict[Any, Any] = {}
    for line, row in enumerate(cells.rows[top:], top + 1):
        if not row:
            continue
        if len(row) > len(header):
            raise InputError(
                f"line {line} has {len(row)} cells and the header {len(header)}; name every "
                "column, and put quotes around a state or a number that has a comma"
            )
        own = {
            meaning: row[index] if index < len(row) else "" for meaning, index in columns.items()
        }
        named = own.get("state") or ",".join(
            own.get(part, "") for part in ("total", "dealer", "ace")
        )
        key: Any = numbers_in(named)
        if key is None or len(key) not in (3, 5):
            raise InputError(f"line {line}: {quote(named)} is not {FORM}")
        entry: Any = {name: _number(own[move], line) for move, name in names.items()}
        action = own.get("action", "").removesuffix(".0")
        if not entry and "value" in own:
            entry, key = _number(own["value"], line), (key, action) if action else key
        elif not entry:
            entry = action or None
        if table.setdefault(key, entry) is not entry and table[key] != entry:
            raise InputError(f"line {line}: {quote(named)} was given otherwise above")
    actions = [key[0] for key in table if len(key) == 2]
    if actions and len(set(actions)) == len(actions):  # one action a state: the value is its own
        return {key[0]: key[1] for key in table}
    return table
