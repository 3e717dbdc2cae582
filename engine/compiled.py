"""The only module that imports numba: it compiles the plain Python of the game and learners."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from engine.game import cards, episode, hands, house, moves, rng, round, shoe
from engine.learning import loops, policies, stepwise, table, updates

Function = TypeVar("Function", bound=Callable[..., Any])

_GAME = (cards, episode, hands, house, moves, rng, round, shoe)
_LEARNING = (loops, policies, stepwise, table, updates)
# Without inlining, and with numba's reference counting (the private _nrt), loops are 4× slower.
_OPTIONS = {"error_model": "numpy", "_nrt": False}

_VARIABLE = {"gamma", "alpha", "weight", "natural_pays", "natural_beats_21"}

_sources = hashlib.sha256(Path(__file__).read_bytes())
for _module in _GAME + _LEARNING:
    _sources.update(Path(inspect.getfile(_module)).read_bytes())
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(forceinline=True, **_OPTIONS)(_function)


@cache
def _dispatcher(function: Callable[..., Any]) -> Any:
    # numba's cache notices edits to the function's own file only, so name it after them all.
    function.__qualname__ = f"{function.__name__}_{_sources.hexdigest()[:12]}"
    try:
        return numba.njit(nogil=True, cache=True, **_OPTIONS)(function)
    except RuntimeError:  # no folder can be written to
        return numba.njit(nogil=True, **_OPTIONS)(function)


def _type_of(argument: object) -> Any:
    """Switches that never change in a run become constants, so their branches compile away."""
    if isinstance(argument, loops.Update) or (
        isinstance(argument, house.House) and not argument.casino
    ):
        fields = [
            numba.typeof(value) if name in _VARIABLE else numba.types.literal(value)
            for name, value in argument._asdict().items()
        ]
        return numba.types.NamedTuple(fields, type(argument))
    return numba.typeof(argument)


def compiled(function: Function, *example: object) -> Function:
    """`function` as machine code, loaded from disk if possible.

    Call it only with the example's types and switches (see `_type_of`): nothing checks them.
    """
    dispatcher = _dispatcher(function)
    signature = tuple(_type_of(argument) for argument in example)
    try:
        dispatcher.compile(signature)
    except OSError:  # compiled, but the disk is full
        if signature not in dispatcher.signatures:
            raise
    except Exception:  # a damaged cache fails in many ways; any other fault will fail again
        dispatcher.recompile()
        dispatcher.compile(signature)
    # The entry point skips numba's typing of the arguments, which costs more than an episode.
    return cast(Function, dispatcher.get_overload(signature))
