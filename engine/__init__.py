"""Blackjack, Monte Carlo learners and an exact solver, with no user interface.

    engine.solve("stick-20").V[18, 7, False]    an exact value, by Gymnasium's observation
    engine.train("q-learning").plot()           a learned policy and its values
    engine.grade(my_q_table)                    its exact worth, and its mistakes

`rules` is a preset's name, a TOML file or what `load_rules` returns. Bad input raises `InputError`.
The names below load on first use, so that importing any one module of the package stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.api.arguments import load_rules
    from engine.api.comparing import compare
    from engine.api.counting import count
    from engine.api.exact import advise, solve
    from engine.api.grading import grade
    from engine.api.plotting import plot_policy, plot_values
    from engine.api.predicting import predict
    from engine.api.simulating import simulate
    from engine.api.training import train
    from engine.common.errors import InputError

__all__ = [
    "InputError",
    "advise",
    "compare",
    "count",
    "grade",
    "load_rules",
    "plot_policy",
    "plot_values",
    "predict",
    "simulate",
    "solve",
    "train",
]

_HOMES = {
    "InputError": "common.errors",
    "advise": "api.exact",
    "compare": "api.comparing",
    "count": "api.counting",
    "grade": "api.grading",
    "load_rules": "api.arguments",
    "plot_policy": "api.plotting",
    "plot_values": "api.plotting",
    "predict": "api.predicting",
    "simulate": "api.simulating",
    "solve": "api.exact",
    "train": "api.training",
}


def __dir__() -> list[str]:
    """So that `help` and a notebook's completion find the names before they load."""
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    return getattr(import_module(f"engine.{_HOMES[name]}"), name)
