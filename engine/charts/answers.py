"""What a user's function or table may say about one observation."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from engine.charts.chart import CODE_NAMES
from engine.common.errors import InputError, quote
from engine.common.parsing import MAX_NUMBER
from engine.game.moves import MOVE_NAMES, PLAYS, STAND

MOVE_CODES = ("S", "H", "D", "P", "R")
MOVES: dict[object, int] = {name: move for move, name in enumerate(MOVE_NAMES)}
MOVES |= {"stick": STAND, "stay": STAND}
MOVES |= {key: move for move in range(len(MOVE_NAMES)) for key in (move, str(move))}
# As keys, but not as headings, where s is the state.
MOVE_KEYS = MOVES | {code.lower(): move for move, code in enumerate(MOVE_CODES)}
_CODES: dict[object, str] = {code.lower(): code for code in CODE_NAMES}
_CODES |= {key: MOVE_CODES[move] for key, move in MOVES.items() if move < PLAYS}

Numbers = dict[int, float]  # by move


def plain(answer: Any) -> Any:
    """Without numpy's wrapping, or a word's letter case."""
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    return answer.strip().lower() if isinstance(answer, str) else answer


def has_moves(answer: Any) -> bool:
    """Whether a plain answer gives a number for each move."""
    return isinstance(answer, Mapping | list | tuple)


def code_of(answer: Any, observation: tuple[int, ...], may_split: bool) -> str:
    code = _CODES.get(answer) if isinstance(answer, str | Real) else None
    if code is None or (code in ("P", "Rp") and not may_split):
        raise InputError(
            f"the policy gave {quote(answer)} for {observation}, which is no move there"
        )
    return code


def numbers_of(answer: Any, observation: tuple[int, ...]) -> Numbers:
    """None stands for a move that was never tried, and is left out."""
    numbers = {}
    for key, value in answer.items() if isinstance(answer, Mapping) else enumerate(answer):
        if (move := MOVE_KEYS.get(plain(key))) is None:
            raise InputError(f"{quote(key)}, given for {observation}, is not a move")
        if (value := plain(value)) is None:
            continue
        if not (isinstance(value, Real) and value <= MAX_NUMBER):
            raise InputError(
                f"the Q-table's values for {observation} are not all numbers of a sensible size: "
                f"one is {quote(value)}"
            )
        if not value < -MAX_NUMBER:  # which is how some tables bar a move
            numbers[move] = float(value)
    return numbers


def are_chances(numbers: Numbers) -> bool:
    """To three decimals, as people round them."""
    chances = np.array(list(numbers.values()))
    return bool((chances >= 0).all() and abs(chances.sum() - 1) < 0.002)
