"""Tables that fit Gymnasium's layout but were numbered another way, and would get a wrong mark.

The signs are ones that a table in the right layout does not show merely by having learned little.
Noise shows none either way round, so every reading also says how its numbers were taken.
"""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.charts.ace_axis import ENOUGH, check_ace_axis, numbers_its_ace
from engine.charts.answers import has_moves, numbers_of
from engine.charts.lookups import Lookup, from_array, from_mapping
from engine.charts.observations import ACE_NUMBERS, FORM, MOVE_NUMBERS, SIZES
from engine.charts.reading import Reading
from engine.charts.tables import read_table
from engine.common.errors import InputError
from engine.game.moves import MOVE_NAMES, STAND
from engine.game.rules import Rules

_SHIFTED = "its totals are shifted"
# Where no hand can be, where every learner has been, and what values in just the first mean.
_MISPLACED: tuple[tuple[Any, Any, str], ...] = (
    (np.s_[:, 0], np.s_[:, 10], "its dealer's cards count from 0"),
    (np.s_[:, 11:12], np.s_[:, 1], "the dealer's ace is at 11"),
    (np.s_[:12, :, 1], np.s_[21], _SHIFTED),
    (np.s_[:12, :, 1], np.s_[:12, :, 0], "0 stands for a usable ace"),
    (np.s_[:12, :, 1, 0], np.s_[:12, :, 0, 1], "the move comes before the usable ace"),
)


def _misplaced(cause: str) -> InputError:
    return InputError(
        f"the table has values where no hand can be, and it seems that {cause}; "
        f"index it by {FORM} as they are, and then by move"
    )


def _check_places(array: NDArray[Any]) -> None:
    if array.dtype.kind != "f":
        return
    for impossible, usual, cause in _MISPLACED:
        if array.ndim < len(np.index_exp[usual]):
            continue
        # A few numbers are a rule written over whole rows; what was learned has many.
        if len(np.unique(array[impossible])) > 3 and len(np.unique(array[usual])) == 1:
            raise _misplaced(cause)


def _numbered_moves(lookup: Lookup, totals: Container[int], soft: bool) -> Counter[int]:
    """How often each is the best, where the table gives it by number rather than by name."""
    moves: Counter[int] = Counter()
    for key, entry in lookup.items():
        if key[0] not in totals or key[2] != soft:
            continue
        if not has_moves(entry):
            if isinstance(entry, Real) and entry in range(len(MOVE_NAMES)):
                moves[int(float(entry))] += 1
        elif not _names_moves(entry):
            numbers = numbers_of(entry, key)
            if len(set(numbers.values())) > 1:
                moves[max(numbers, key=numbers.__getitem__)] += 1
    return moves


def _names_moves(entry: Any) -> bool:
    return isinstance(entry, Mapping) and any(
        isinstance(key, str) and not key.isdigit() for key in entry
    )


def check_moves(lookup: Lookup, source: str) -> None:
    low = _numbered_moves(lookup, range(12), False) + _numbered_moves(lookup, range(17), True)
    # Hard 21 alone is so few states that they must all agree.
    for totals, most, seldom in (((20, 21), 0.9, 0.5), ((21,), 1, 0.1)):
        high = _numbered_moves(lookup, totals, False)
        if min(high.total(), low.total()) < ENOUGH:
            continue
        [(move, count)] = high.most_common(1)
        if move != STAND and count >= most * high.total() and low[move] < seldom * low.total():
            raise InputError(
                f"the {source} plays {move} on hard {' and '.join(map(str, totals))} but not on "
                f"low hands, so {move} seems to mean stand; here 0 is stand and 1 is hit. "
                "Renumber its moves, or name them 'stand' and 'hit'"
            )


def _check_has_a_choice(lookup: Lookup) -> None:
    """As when the other move's column is empty, or has a heading that was not understood."""
    moves: set[int] = set()
    for key, entry in lookup.items():
        if not has_moves(entry):
            return
        moves.update(numbers_of(entry, key))
        if len(moves) > 1:
            return
    if moves:
        raise InputError(
            f"the table has numbers only for {MOVE_NAMES[moves.pop()]}; give them for both stand "
            "and hit, under those names"
        )


def _checked(lookup: Lookup) -> Lookup:
    if lookup and max(lookup)[0] < 12 and any(key[2] for key in lookup):
        raise _misplaced(_SHIFTED)
    check_ace_axis(lookup)
    check_moves(lookup, "table")
    return lookup


def _numbers_moves(entry: Any) -> bool:
    if has_moves(entry):
        return not _names_moves(entry)
    return isinstance(entry, Real) or (isinstance(entry, str) and entry.isdigit())


def _read(lookup: Lookup, rules: Rules, *, from_array: bool = False) -> Reading:
    reading = read_table(lookup, rules, from_array=from_array)
    numbered = bool(reading.chart) and any(map(_numbers_moves, lookup.values()))
    if taken := [ACE_NUMBERS] * numbers_its_ace(lookup) + [MOVE_NUMBERS] * numbered:
        kind, *others = reading.notes
        note = f"Its numbers are taken as Gymnasium's: {'; '.join(taken)}."
        return replace(reading, notes=[kind, note, *others])
    return reading


def read_mapping(given: Mapping[Any, Any], rules: Rules) -> Reading:
    return _read(_checked(from_mapping(given)), rules)


def read_columns(given: Mapping[Any, Any], rules: Rules) -> Reading:
    """A table from a file's rows and columns, one of which may have been lost."""
    _check_has_a_choice(from_mapping(given))
    return read_mapping(given, rules)


def read_array(array: NDArray[Any], rules: Rules) -> Reading:
    lookup = from_array(array)
    _check_places(array)
    _checked(lookup)
    if array.ndim == len(SIZES) and array[12:].any() and not array[:12].any():
        # The book's states begin at 12. These zeros were never set, and do not say to stand.
        lookup = {key: entry for key, entry in lookup.items() if key[0] >= 12}
    return _read(lookup, rules, from_array=True)
