"""The only module that imports numba: it compiles the plain Python of the game and learners."""

import hashlib
import inspect
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import get_host_cpu_features
from numba.extending import register_jitable

from engine.game import cards, episode, hands, house, moves, rng, round, shoe
from engine.learning import choices, entries, returns
from engine.learning.runtime import loops, stepwise

Function = TypeVar("Function", bound=Callable[..., Any])

_GAME = (cards, episode, hands, house, moves, rng, round, shoe)
_LEARNING = (loops, choices, stepwise, entries, returns)
# Without inlining, and with numba's reference counting (the private _nrt), loops are 4× slower.
_OPTIONS = {"error_model": "numpy", "_nrt": False}

_VARIABLE = {"gamma", "alpha", "weight", "natural_pays", "natural_beats_21"}

_building = threading.Lock()

_sources = hashlib.sha256(Path(__file__).read_bytes())
_sources.update(f"{numba.__version__} {get_host_cpu_features()}".encode())
for _module in _GAME + _LEARNING:
    _sources.update(Path(inspect.getfile(_module)).read_bytes())
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(forceinline=True, **_OPTIONS)(_function)


def _renamed(function: Callable[..., Any], signature: tuple[Any, ...]) -> Callable[..., Any]:
    """A copy that has cache files of its own, since numba names them after the function.

    numba notices edits to the function's own file only. It also writes its index before its data,
    without a lock, so an index of several entries can point at the code of another.
    """
    name = hashlib.sha256(_sources.digest() + repr(signature).encode()).hexdigest()[:16]
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    copy.__qualname__ = f"{function.__name__}_{name}"
    return copy


@cache
def _dispatcher(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    """Compiled for this one signature, whatever state the cache is in."""
    function = _renamed(function, signature)
    with suppress(RuntimeError):  # no folder can be written to
        dispatcher = numba.njit(nogil=True, cache=True, **_OPTIONS)(function)
        for _ in range(2):
            with suppress(Exception):  # a damaged cache or a full disk fails in many ways
                dispatcher.compile(signature)
            if signature in dispatcher.signatures:
                return dispatcher
            with suppress(OSError):
                dispatcher.recompile()  # empties the index
    # A fault that is not the cache's is raised from here.
    return numba.njit([signature], nogil=True, **_OPTIONS)(function)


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


def _as_python(function: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: object) -> Any:
        with rng.wrapping():
            return function(*arguments)

    return run


def compiled(function: Function, *example: object) -> Function:
    """`function` as machine code, loaded from disk if possible.

    Call it only with the example's types and switches (see `_type_of`): nothing checks them.
    """
    if numba.config.DISABLE_JIT:  # for a debugger: the same results, slowly
        return cast(Function, _as_python(function))
    signature = tuple(_type_of(argument) for argument in example)
    with _building:
        dispatcher = _dispatcher(function, signature)
    # The entry point skips numba's typing of the arguments, which costs more than an episode.
    return cast(Function, dispatcher.get_overload(signature))
