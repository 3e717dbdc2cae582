"""The game's and the learners' loops as machine code."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np

from engine.game import rng
from engine.learning import method
from engine.learning.runtime import machine_code

Function = TypeVar("Function", bound=Callable[..., Any])

_building = threading.Lock()
_signatures: dict[object, tuple[Any, ...]] = {}


def _outline(argument: object) -> object:
    """All that an argument's type can depend on."""
    if isinstance(argument, tuple):
        return type(argument), *map(_outline, argument)
    if isinstance(argument, np.ndarray):
        return argument.dtype, argument.ndim, argument.flags.num
    return type(argument), argument


def _signature(example: tuple[object, ...]) -> tuple[Any, ...]:
    """Remembered, since numba takes longer over the types than a loop over a small block."""
    if (outline := _outline(example)) not in _signatures:
        _signatures[outline] = tuple(machine_code.type_of(argument) for argument in example)
    return _signatures[outline]


def _as_python(function: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: object) -> Any:
        with rng.wrapping():
            return function(*arguments)

    return run


def compiled(function: Function, *example: object) -> Function:
    """`function` as machine code, loaded from disk if possible.

    Call it only with the example's types and switches (see `type_of`): nothing checks them.
    """
    if machine_code.DISABLED:  # for a debugger: the same results, slowly
        return cast(Function, _as_python(function))
    signature = _signature(example)
    with _building:
        dispatcher = machine_code.dispatcher_of(function, signature)
    # The entry point skips numba's typing of the arguments, which costs more than an episode.
    return cast(Function, dispatcher.get_overload(signature))


@cache
def _bound(loop: Callable[..., Any], choose: object, learn: object) -> Callable[..., Any]:
    def run(arguments: tuple[Any, ...]) -> Any:
        return loop(choose, learn, *arguments)

    run.__name__ = loop.__name__
    return run


def compiled_for(
    chosen: method.Method, loop: Callable[..., Any], *example: object
) -> Callable[[tuple[Any, ...]], Any]:
    """A loop with a method's functions built in. It takes its other arguments as one tuple."""
    return compiled(_bound(loop, chosen.choose, chosen.learn), example)
