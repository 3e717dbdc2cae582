"""The game's and the learners' loops as machine code. numba is loaded with the first of them."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from engine.game import rng
from engine.learning.method import Method
from engine.learning.runtime import compiling
from engine.learning.runtime.loop import Loop

if TYPE_CHECKING:
    from engine.learning.runtime.compiler_process import CompilerProcess
    from engine.learning.runtime.machine_code import Order

Code = Callable[..., Any]
Function = TypeVar("Function", bound=Code)

_by_outline: dict[object, Code] = {}  # numba takes longer over the types than a loop over a block
_by_order: dict["Order", Code] = {}
_fetching: dict["Order", threading.Lock] = {}
_elsewhere: "CompilerProcess | None" = None
_awaited: ContextVar[list[Future[Code]] | None] = ContextVar("awaited", default=None)


def compile_elsewhere() -> None:
    """From now on another process does the compiling. For a program that must stay responsive."""
    from engine.learning.runtime.compiler_process import CompilerProcess

    global _elsewhere
    _elsewhere = CompilerProcess()


@contextmanager
def python_meanwhile() -> Iterator[list[Future[Code]]]:
    """After `compile_elsewhere`, a loop that is asked for in here is not waited for.

    It runs as plain Python until its machine code has come, and the list has a future for that.
    """
    awaited: list[Future[Code]] = []
    before = _awaited.set(awaited if _elsewhere else None)
    try:
        yield awaited
    finally:
        _awaited.reset(before)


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
        code = machine_code.unpack(order, _elsewhere.pack(order)) if _elsewhere else None
        return cast(Code, code or machine_code.compile_here(order))


def _fetch(loop: Loop, example: tuple[object, ...]) -> Code:
    if _elsewhere:
        _elsewhere.import_first()
    from engine.learning.runtime import machine_code

    if machine_code.DISABLED:  # for a debugger
        return _as_python(loop)
    order = machine_code.order_for(loop, example)
    with _fetching.setdefault(order, threading.Lock()):
        if order not in _by_order:
            code = machine_code.unpack(order, machine_code.kept(order))
            _by_order[order] = code or _compile(order)
    return _by_order[order]


def _stand_in(loop: Loop, fetch: Callable[[], Code], awaited: list[Future[Code]]) -> Code:
    coming, plain = Future[Code](), _as_python(loop)

    def wait() -> None:
        try:
            coming.set_result(fetch())
        except Exception as error:
            coming.set_exception(error)

    awaited.append(coming)
    threading.Thread(target=wait, daemon=True).start()
    return lambda *arguments: (coming.result() if coming.done() else plain)(*arguments)


def _code(loop: Loop, example: tuple[object, ...]) -> Code:
    def fetch() -> Code:
        return _by_outline.setdefault(key, _fetch(loop, example))

    if code := _by_outline.get(key := (loop, _outline(example))):
        return code
    awaited = _awaited.get()
    return fetch() if awaited is None else _stand_in(loop, fetch, awaited)


def compiled(function: Function, *example: object) -> Function:
    """`function` as machine code, loaded from disk if possible.

    Call it only with the example's types and switches (see `machine_code`): nothing checks them.
    """
    return cast(Function, _code(Loop(function), example))


def compiled_for(method: Method, loop: Code, *example: object) -> Callable[[tuple[Any, ...]], Any]:
    """A loop with a method's functions built in. It takes its other arguments as one tuple."""
    return _code(Loop(loop, (method.choose, method.learn)), (example,))
