"""The only module that imports numba: it compiles the plain Python of the game and learners."""

import hashlib
import inspect
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary, get_host_cpu_features
from numba.core.compiler import Compiler
from numba.extending import register_jitable

from engine.charts import indexed, systems
from engine.game import cards, episode, hands, house, moves, observations, rng, round, shoe, states
from engine.learning import choices, entries, method, returns
from engine.learning.methods import METHODS
from engine.learning.runtime import counted, dealing, loops, stepwise, walking

DISABLED = numba.config.DISABLE_JIT

_GAME = (cards, episode, hands, house, moves, observations, rng, round, shoe, states)
_LEARNING = (choices, entries, method, returns, dealing, loops, stepwise)
_COUNTING = (systems, indexed, counted, walking)
# Without inlining, and with numba's reference counting (the private _nrt), loops are 4× slower.
_OPTIONS = {"error_model": "numpy", "_nrt": False}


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


@cache
def _admit(module: ModuleType) -> bytes:
    """Let compiled code call a module's functions. Returns its source, if it has a file."""
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            register_jitable(forceinline=True, pipeline_class=_HelperCompiler, **_OPTIONS)(function)
    file = getattr(module, "__file__", None)
    return Path(file).read_bytes() if file else secrets.token_bytes()


def _sources() -> bytes:
    functions = [function for each in METHODS for function in (each.choose, each.learn)]
    own = dict.fromkeys(sys.modules[function.__module__] for function in functions)
    machine = f"{numba.__version__} {get_host_cpu_features()}".encode()
    return b"".join(
        [machine, Path(__file__).read_bytes(), *map(_admit, (*_GAME, *_LEARNING, *_COUNTING, *own))]
    )


def _renamed(function: Callable[..., Any], signature: tuple[Any, ...]) -> Callable[..., Any]:
    """A copy that has cache files of its own, since numba names them after the function.

    numba notices edits to the function's own file only. It also writes its index before its data,
    without a lock, so an index of several entries can point at the code of another.
    """
    closure = function.__closure__
    built_in = [
        (cell.cell_contents.__module__, cell.cell_contents.__name__) for cell in closure or ()
    ]
    sources = _sources() + _admit(sys.modules[function.__module__])  # which may be a layer above
    name = hashlib.sha256(sources + repr((built_in, signature)).encode()).hexdigest()[:16]
    copy = FunctionType(function.__code__, function.__globals__, None, None, closure)
    copy.__qualname__ = f"{function.__name__}_{name}"
    return copy


@cache
def dispatcher_of(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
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


def type_of(argument: object) -> Any:
    """Switches that never change in a run become constants, so their branches compile away."""
    if type(argument) is tuple:
        return numba.types.Tuple([type_of(item) for item in argument])
    if isinstance(argument, method.Learner):
        fixed = {"every_visit", "timing"}
    elif isinstance(argument, house.House) and not argument.casino:
        fixed = set(argument._fields) - {"natural_pays", "natural_beats_21"}
    else:
        return numba.typeof(argument)
    fields = [
        numba.types.literal(value) if name in fixed else numba.typeof(value)
        for name, value in argument._asdict().items()
    ]
    return numba.types.NamedTuple(fields, type(argument))
