"""A student's table, of actions, chances, Q or V by observation, as a chart and its values."""

from functools import lru_cache
from numbers import Real
from typing import Any, cast

import numpy as np

from engine.charts.answers import (
    MOVE_CODES,
    MOVES,
    Numbers,
    are_chances,
    code_of,
    has_moves,
    numbers_of,
)
from engine.charts.chart import CODE_NAMES, CODES, Chart, cells_of, open_cells_of, row_total
from engine.charts.lookups import Lookup
from engine.charts.observations import SIZES, Observation
from engine.charts.reading import Reading
from engine.common.errors import InputError, quote
from engine.common.parsing import MAX_NUMBER
from engine.game.hands import hand_of, is_pair, pair_card
from engine.game.house import barred_against, house_of, opening_moves
from engine.game.moves import HIT, HIT_OR_STAND, PLAYS, STAND, allows
from engine.game.observations import INSURANCE, TWO_CARDS, ace_low
from engine.game.rules import Rules
from engine.game.states import (
    AFTER_SPLIT,
    DRAWN,
    OPENING,
    STAGES,
    STATE_COUNT,
    hand_and_up,
    state_at,
)

_CODE_OF = {moves: code for code, moves in CODES.items()}


def _legal(rules: Rules, row: int, up: int, stage: int) -> int:
    if stage == DRAWN or not rules.casino:
        return HIT_OR_STAND
    card = pair_card(row) if is_pair(row) else 0
    hand, count = hand_of([card] * 2) if card else row, 1 + (stage == AFTER_SPLIT)
    house = house_of(rules)
    legal = opening_moves(house, hand, card, card or -1, count) & ~barred_against(house, up)
    return legal | 1 << STAND


@lru_cache(maxsize=2)  # a class hands in many tables
def _keys(rules: Rules, staged: bool) -> list[tuple[int, tuple[int, ...], int]]:
    """Each state, the table's key for it, and its legal moves."""
    keys = []
    for cell in cells_of(rules).tolist():
        row, up = hand_and_up(cell)
        pair = ace_low(pair_card(row)) if is_pair(row) else 0
        for stage in STAGES if rules.casino else (OPENING,):
            if not (pair and stage == DRAWN):
                extra = (pair, int(stage == DRAWN)) if staged else ()
                key = (*Observation.of(row, up), *extra)
                keys.append((state_at(cell, stage), key, _legal(rules, row, up, stage)))
    return keys


def observations_of(rules: Rules) -> dict[tuple[int, ...], int]:
    """BlackjackTUI-v0's observation of each hand in the chart, with its legal moves."""
    legal_at: dict[tuple[int, ...], int] = {}
    for _, key, legal in _keys(rules, rules.casino):
        legal_at.setdefault(key, legal)
    return legal_at


def _is_value(entry: Any) -> bool:
    return isinstance(entry, Real) and entry not in range(len(MOVES))


def _read_v(lookup: Lookup, rules: Rules, staged: bool, from_array: bool) -> Reading:
    v = np.full((STATE_COUNT, 1), np.nan)
    for state, key, _ in _keys(rules, staged):
        if (entry := lookup.get(key)) is not None:
            if not isinstance(entry, Real) or abs(cast(float, entry)) > MAX_NUMBER:
                raise InputError(f"the table has values, but gives {quote(entry)} for {key}")
            v[state] = np.nan if from_array and entry == 0 else entry
    lacking = _lacking(v, rules)
    zeros = ["Entries that are exactly 0 count as never visited."] * (from_array and bool(lacking))
    return Reading(None, ["Read as V, a value for each state.", *zeros], lacking, v)


def _lacking(values: Any, rules: Rules) -> list[int]:
    """The cells with a choice whose states have nothing but NaN."""
    cells = np.array(open_cells_of(rules))
    unknown = np.isnan([values[state_at(cells, stage)] for stage in STAGES])
    return list(cells[unknown.all(axis=(0, 2))].tolist())


def _filled_in(state: int) -> int:
    return HIT if row_total(hand_and_up(state)[0]) < 12 else STAND


def _best(numbers: Numbers, legal: int) -> int | None:
    return max(
        (move for move in numbers if allows(legal, move)), key=numbers.__getitem__, default=None
    )


def read_table(
    lookup: Lookup, rules: Rules, *, from_array: bool = False, never_chances: bool = False
) -> Reading:
    """In an array, which cannot leave an entry out, one of all zeros was never visited."""
    staged = len(next(iter(lookup), SIZES)) > len(SIZES)
    if not any(entry is not None for entry in lookup.values()):
        raise InputError("the Q-table is empty")
    if staged and not rules.casino:
        raise InputError(
            "this table is of BlackjackTUI-v0's casino; give the rules that it learned"
        )
    if any(map(_is_value, lookup.values())):
        return _read_v(lookup, rules, staged, from_array)

    rows = {key: numbers_of(entry, key) for key, entry in lookup.items() if has_moves(entry)}
    rows = {key: numbers for key, numbers in rows.items() if any(numbers.values())}
    if not rows and all(has_moves(entry) for entry in lookup.values() if entry is not None):
        raise InputError("the Q-table has nothing but zeros")
    mixes = bool(rows) and not never_chances and all(map(are_chances, rows.values()))
    q, mix = np.full((STATE_COUNT, PLAYS), np.nan), np.zeros((STATE_COUNT, PLAYS))
    known, moves, codes = np.full((STATE_COUNT, 1), np.nan), {}, {}
    borrowed = 0
    for state, own, legal in _keys(rules, staged):
        # A result's own Q has only the two-card hands of each cell.
        opening = (*own[:-1], TWO_CARDS) if staged else own
        key = opening if own not in lookup and opening in lookup else own
        entry, numbers = lookup.get(key), {m: x for m, x in rows.get(key, {}).items() if m < PLAYS}
        if key == own:
            q[state, list(numbers)] = list(numbers.values())
        borrowed += key != own
        move = _best(numbers, legal)
        if entry is not None and not has_moves(entry):
            # A table with no word for pairs says to split at the total that they make.
            codes[state] = code_of(entry, key, may_split=True)
            move = next((each for each in CODES[codes[state]] if allows(legal, each)), None)
        known[state] = np.nan if move is None else 0
        moves[state] = _filled_in(state) if move is None else move
        mix[state, moves[state]] = 1
        if mixes and numbers:
            mix[state] = [numbers.get(each, 0) for each in range(PLAYS)]

    chart = _chart(moves, mix, rules)
    lacking = _lacking(known, rules)
    kind = (
        "each move's chance"
        if mixes
        else "Q, a value for each move"
        if rows
        else "a move for each state"
    )
    notes = [f"Read as {kind}."]
    if rows and not mixes:
        notes.append("It plays the legal move of most value; on a tie, the first.")
    if missing := len(lacking):
        notes.append(f"It has nothing for {missing} cells, which hit under 12 and otherwise stand.")
    if borrowed:
        notes.append(f"It lacks {borrowed} hands of more cards, which play as with two cards.")
    if staged and any(key[-1] == INSURANCE for key in rows):
        notes.append("It is valued as declining insurance, whatever it says there.")
    return Reading(chart, notes, lacking, q if rows and not mixes else None)


def _chart(moves: dict[int, int], mix: Any, rules: Rules) -> Chart:
    """A code for each cell, and a mix only for what no code can say."""
    codes = Chart.stick(12).codes.copy()
    for cell in cells_of(rules).tolist():
        first = moves[cell]
        later = moves.get(state_at(cell, DRAWN), moves.get(state_at(cell, AFTER_SPLIT), first))
        codes[cell] = CODE_NAMES.index(_CODE_OF.get((first, later), MOVE_CODES[first]))
    plain = Chart(codes)
    for state, _, legal in _keys(rules, False):
        if mix[state, plain.move(state, legal)] == mix[state].sum():
            mix[state] = 0
    return Chart(codes, mix if mix.any() else None)
