"""A dict or an array by observation, as one dict with checked keys. No value is read here."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.charts.answers import MOVES, plain
from engine.charts.observations import CASINO_SIZES, FORM, SIZES, numbers_in
from engine.common.errors import InputError, quote
from engine.game.moves import MOVE_NAMES

Lookup = dict[tuple[int, ...], Any]

_SHAPES = (
    "(32, 11, 2) of actions or V, or (32, 11, 2, 2) of Q or chances, indexed by "
    f"{FORM} as they are, with totals up to 21 or more; for BlackjackTUI-v0's casino, "
    "(32, 11, 2, 11, 4, 7)"
)


def _flat(key: Any) -> tuple[Any, ...] | None:
    if isinstance(key, str):
        observation, _, last = key.lower().strip(" ()[]").rpartition(",")
        if (action := last.strip(" '\"")) in MOVES and not action.isdigit():
            return (*numbers, action) if (numbers := numbers_in(observation)) else None
        return numbers_in(key)
    if not isinstance(key, tuple):
        return None
    return (*key[0], *key[1:]) if key and isinstance(key[0], tuple) else key


def _is_observation(key: tuple[Any, ...]) -> bool:
    within = all(part in range(size) for part, size in zip(key, CASINO_SIZES, strict=False))
    return len(key) in (len(SIZES), len(CASINO_SIZES)) and within and key[1] != 0


def from_mapping(given: Mapping[Any, Any]) -> Lookup:
    """Its keys are observations, or observations and an action; as tuples, or as text."""
    lookup: Lookup = {}
    for key, entry in given.items():
        parts = tuple(map(plain, _flat(key) or ()))
        with_action = len(parts) in (len(SIZES) + 1, len(CASINO_SIZES) + 1)
        if not _is_observation(parts[: len(parts) - with_action]):
            raise InputError(f"the Q-table's key {quote(key)} is not {FORM}")
        observation = tuple(
            part if place == 2 and isinstance(part, bool) else int(part)  # True is beyond doubt
            for place, part in enumerate(parts[: len(parts) - with_action])
        )
        place, name = (
            (lookup.setdefault(observation, {}), parts[-1])
            if with_action
            else (lookup, observation)
        )
        if not isinstance(place, dict) or name in place:
            raise InputError(f"the Q-table gives {quote(key)} twice")
        place[name] = plain(entry)
    if len(set(map(len, lookup))) > 1:
        raise InputError("the Q-table has keys of both three and five parts")
    return lookup


def from_array(array: NDArray[Any]) -> Lookup:
    if array.dtype.kind not in "biufUO":
        raise InputError(f"an array of {quote(array.dtype)} holds neither numbers nor moves")
    sizes = CASINO_SIZES if array.ndim >= len(CASINO_SIZES) else SIZES
    least, moves = (22, *sizes[1:]), array.shape[len(sizes) :]
    fits = array.ndim >= len(sizes) and all(np.array(array.shape[: len(sizes)]) >= least)
    if not fits or len(moves) > 1 or (moves and not 2 <= moves[0] <= len(MOVE_NAMES)):
        raise InputError(
            f"an array of shape {array.shape} has no place for every observation, or axes that "
            f"could mean several things. The shapes taken are {_SHAPES}"
        )
    if array[:, 12:].any() and not array[12:].any():
        raise InputError(f"the array has the dealer's card before the total; index it by {FORM}")
    if array.shape[1] > SIZES[1] and array[:, 11].any() and not array[:, 1].any():
        raise InputError(f"the array has the dealer's ace at 11; index it by {FORM}")
    keys = product(range(4, 22), range(1, 11), *map(range, sizes[2:]))
    return {key: plain(array[key]) for key in keys}
