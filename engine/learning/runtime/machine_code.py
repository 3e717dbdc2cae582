"""The only module that imports numba: it compiles the plain Python of the game and learners.

A compiled loop is packed into bytes, which are kept on disk and can be sent to another process.
"""

import hashlib
import inspect
import pickle
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numba
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.extending import register_jitable

from engine.charts import indexed, systems
from engine.common.errors import InputError
from engine.common.writing import write_file
from engine.game import cards, episode, hands, house, moves, observations, rng, round, shoe, states
from engine.learning import choices, entries, method, returns
from engine.learning.methods import METHODS
from engine.learning.runtime import counted, dealing, loops, same_cards, stepwise, walking
from engine.learning.runtime.loop import Loop

DISABLED = numba.config.DISABLE_JIT

_SEAL_BYTES = hashlib.sha256().digest_size
_GAME = (cards, episode, hands, house, moves, observations, rng, round, shoe, states)
_LEARNING = (choices, entries, method, returns, dealing, loops, same_cards, stepwise)
_COUNTING = (systems, indexed, counted, walking)
# Without inlining, and with numba's reference counting (the private _nrt), loops are 4× slower.
_OPTIONS = {"error_model": "numpy", "_nrt": False}

_loaded: list[Any] = []  # held for good, since the machine code goes with them


class _HelperCode(JITCodeLibrary):  # type: ignore[misc]
    """Left as it is, for the loop that inlines it to optimise and turn into machine code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(Compiler):  # type: ignore[misc]
    """numba would make each helper fit to run on its own, a third of the time to compile."""

    def compile_extra(self, func: Callable[..., Any]) -> Any:
        context = self.state.targetctx
        self.state.library = _HelperCode(context.codegen(), func.__qualname__)
        self.state.flags.no_compile = self.state.flags.no_cfunc_wrapper = True
        result = super().compile_extra(func)
        key = [func].copy  # callers find the code by its entry point, which must be a builtin
        context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)


class Order(NamedTuple):
    """All that it takes to compile a loop, in any process."""

    loop: Loop
    signature: tuple[Any, ...]


def _type_of(argument: object) -> Any:
    """Switches that never change in a run become constants, so their branches compile away."""
    if type(argument) is tuple:
        return numba.types.Tuple([_type_of(item) for item in argument])
    if isinstance(argument, method.Learner):
        fixed = {"every_visit", "timing"}
    elif isinstance(argument, house.House) and argument.casino:
        fixed = {"casino", "last_total", "natural_beats_21"}  # the same in every casino
    elif isinstance(argument, house.House):
        fixed = set(argument._fields) - {"natural_pays", "natural_beats_21"}
    else:
        return numba.typeof(argument)
    fields = [
        numba.types.literal(value) if name in fixed else numba.typeof(value)
        for name, value in argument._asdict().items()
    ]
    return numba.types.NamedTuple(fields, type(argument))


def order_for(loop: Loop, example: tuple[object, ...]) -> Order:
    return Order(loop, tuple(map(_type_of, example)))


def _modules(loop: Loop) -> list[ModuleType]:
    """Those whose functions the loop may call. Its own may be a layer above."""
    functions = [*(part for each in METHODS for part in (each.choose, each.learn)), loop.function]
    own = [sys.modules[function.__module__] for function in functions]
    return list(dict.fromkeys([*_GAME, *_LEARNING, *_COUNTING, *own]))


@cache
def _admit(module: ModuleType) -> None:
    """Let compiled code call a module's functions."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            register_jitable(forceinline=True, pipeline_class=_HelperCompiler, **_OPTIONS)(function)


@cache
def _source(module: ModuleType) -> bytes:
    file = getattr(module, "__file__", None)
    return Path(file).read_bytes() if file else secrets.token_bytes()


def _name(order: Order) -> str:
    """Changes with anything that would change the code, so what is kept is never stale."""
    loop, signature = order
    with global_compiler_lock:
        machine = sys.version, numba.__version__, cpu_target.target_context.codegen().magic_tuple()
    functions = [(each.__module__, each.__name__) for each in (loop.function, *loop.built_in)]
    modules = sys.modules[__name__], sys.modules[Loop.__module__], *_modules(loop)
    described = b"".join([repr((machine, functions, signature)).encode(), *map(_source, modules)])
    return f"{loop.function.__name__}_{hashlib.sha256(described).hexdigest()[:16]}"


def _path(order: Order) -> Path:
    """Where numba would keep it. Raises RuntimeError if no such folder can be written to."""
    return Path(FunctionCache(order.loop.function).cache_path, f"{_name(order)}.nbc")


def _seal(order: Order, code: bytes) -> bytes:
    return hashlib.sha256(_name(order).encode() + code).digest()


@cache
def _compiled(order: Order) -> Any:
    """Held for good, since the machine code goes with it."""
    with global_compiler_lock:
        for module in _modules(order.loop):
            _admit(module)
        plain = order.loop.plain()
        # Its symbols take this name, and must not be mistaken for another loop's.
        function = FunctionType(plain.__code__, plain.__globals__, None, None, plain.__closure__)
        function.__qualname__ = _name(order)
        dispatcher = numba.njit([order.signature], nogil=True, **_OPTIONS)(function)
        return dispatcher.overloads[order.signature]


def pack(order: Order) -> bytes:
    """Compiles the loop, and keeps it on disk if it can."""
    with global_compiler_lock:
        code: bytes = dumps(_compiled(order)._reduce())
    packed = _seal(order, code) + code
    with suppress(RuntimeError, InputError):
        write_file(_path(order), packed, overwrite=True)
    return packed


def compile_here(order: Order) -> Any:
    """The loop's entry point. That skips numba's typing, which costs more than an episode."""
    pack(order)
    return _compiled(order).entry_point


def kept(order: Order) -> bytes:
    """What `pack` left on disk, or nothing."""
    with suppress(RuntimeError, OSError):
        return _path(order).read_bytes()
    return b""


def unpack(order: Order, packed: bytes) -> Any:
    """The loop's entry point, or None if the bytes are damaged or another loop's."""
    seal, code = packed[:_SEAL_BYTES], packed[_SEAL_BYTES:]
    if seal != _seal(order, code):
        return None
    with global_compiler_lock:
        # Loading all that numba can compile takes 0.1 s and 35 MB. Only its allocator needs that.
        if b"NRT_" in code:
            cpu_target.target_context.refresh()
        _loaded.append(CompileResult._rebuild(cpu_target.target_context, *pickle.loads(code)))
        return _loaded[-1].entry_point
