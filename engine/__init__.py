"""Blackjack, Monte Carlo learners and an exact solver, with no user interface.

The names below are the Python API. They load on first use, so that importing any one module of
the package stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.api.arguments import load_rules
    from engine.api.comparing import compare
    from engine.api.exact import advise, solve
    from engine.api.grading import grade
    from engine.api.sampled import predict, simulate, train
    from engine.common.errors import InputError

__all__ = [
    "InputError",
    "advise",
    "compare",
    "grade",
    "load_rules",
    "predict",
    "simulate",
    "solve",
    "train",
]

_HOMES = {"InputError": "common.errors", "load_rules": "api.arguments", "compare": "api.comparing"}
_HOMES |= dict.fromkeys(("advise", "solve"), "api.exact") | {"grade": "api.grading"}
_HOMES |= dict.fromkeys(("predict", "simulate", "train"), "api.sampled")


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    return getattr(import_module(f"engine.{_HOMES[name]}"), name)
