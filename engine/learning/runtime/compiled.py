"""The game's and the learners' loops as machine code. numba is loaded with the first of them."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from engine.game import rng
from engine.learning.method import Method
from engine.learning.runtime import compiling
from engine.learning.runtime.loop import Loop

if TYPE_CHECKING:
    from engine.learning.runtime.machine_code import Order

Code = Callable[..., Any]
Function = TypeVar("Function", bound=Code)

_by_outline: dict[object, Code] = {}  # numba takes longer over the types than a loop over a block
_by_order: dict["Order", Code] = {}
_fetching: dict["Order", threading.Lock] = {}


def _outline(argument: object) -> object:
    """All that an argument's type can depend on."""
    if isinstance(argument, tuple):
        return type(argument), *map(_outline, argument)
    if isinstance(argument, np.ndarray):
        return argument.dtype, argument.ndim, argument.flags.num
    return type(argument), argument


def _as_python(loop: Loop) -> Code:
    """The same results, slowly."""
    plain = loop.plain()

    def run(*arguments: object) -> Any:
        with rng.wrapping():
            return plain(*arguments)

    return run


def _compile(order: "Order") -> Code:
    from engine.learning.runtime import machine_code

    with compiling.announced():
        return cast(Code, machine_code.compile_here(order))


def _fetch(loop: Loop, example: tuple[object, ...]) -> Code:
    from engine.learning.runtime import machine_code

    if machine_code.DISABLED:  # for a debugger
        return _as_python(loop)
    order = machine_code.order_for(loop, example)
    with _fetching.setdefault(order, threading.Lock()):
        if order not in _by_order:
            code = machine_code.unpack(order, machine_code.kept(order))
            _by_order[order] = code or _compile(order)
    return _by_order[order]


def _code(loop: Loop, example: tuple[object, ...]) -> Code:
    if (key := (loop, _outline(example))) not in _by_outline:
        _by_outline[key] = _fetch(loop, example)
    return _by_outline[key]


def compiled(function: Function, *example: object) -> Function:
    """`function` as machine code, loaded from disk if possible.

    Call it only with the example's types and switches (see `machine_code`): nothing checks them.
    """
    return cast(Function, _code(Loop(function), example))


def compiled_for(method: Method, loop: Code, *example: object) -> Callable[[tuple[Any, ...]], Any]:
    """A loop with a method's functions built in. It takes its other arguments as one tuple."""
    return _code(Loop(loop, (method.choose, method.learn)), (example,))
