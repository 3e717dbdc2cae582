"""The only module that imports numba: it compiles the plain Python of the game and learners."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from engine.game import episode, hands, house, moves, rng, round, shoe
from engine.learning import loops, policies, table, updates

Function = TypeVar("Function", bound=Callable[..., Any])

_MODULES = (episode, hands, house, moves, rng, round, shoe, loops, policies, table, updates)
# Without inlining and with numba's reference counting (the private _nrt), loops are 4× slower.
_OPTIONS = {"error_model": "numpy", "_nrt": False}

for _module in _MODULES:
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(forceinline=True, **_OPTIONS)(_function)


@cache
def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))
