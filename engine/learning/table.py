"""The learner's memory: a running mean, count and variance per entry, never lists of returns."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.game.episode import Records

Floats: TypeAlias = NDArray[np.float64]

ENTRY = np.dtype(
    [
        ("value", np.float64),
        ("visits", np.int64),
        ("weight", np.float64),  # the book's C: the total weight of the returns so far
        ("variance", np.float64),
        ("squared_shares", np.float64),  # Σ (each return's share of value)²: 1/n for a plain mean
        ("first_step", np.int64),  # where the current episode first came here
    ]
)


def new_table(states: int, moves: int = 1) -> Records:
    """Q(s, a), or V(s) in a single column. Every value starts at 0."""
    return np.zeros((states, moves), ENTRY)


def average_in(entry: Any, target: float, weight: float, alpha: float) -> None:
    """Move an estimate toward a return: V ← V + step · (G − V).

    The step is weight / total weight, which is 1/n for equal weights (Sutton & Barto,
    equations 2.3 and 5.8), or a constant α if that is above zero (equation 2.5).
    """
    entry["visits"] += 1
    entry["weight"] += weight
    step = alpha if alpha > 0 else weight / entry["weight"]
    error = target - entry["value"]
    entry["value"] += step * error
    entry["variance"] = (1 - step) * (entry["variance"] + step * error * error)
    entry["squared_shares"] = (1 - step) * (1 - step) * entry["squared_shares"] + step * step


def values(table: Records) -> Floats:
    """The estimates, with NaN where nothing was visited."""
    return np.where(table["visits"] > 0, table["value"], np.nan)


def standard_errors(table: Records) -> Floats:
    """NaN until there are two returns to compare."""
    shares = np.where(table["visits"] > 1, table["squared_shares"], np.nan)
    errors: Floats = np.sqrt(table["variance"] * shares / np.where(shares < 1, 1 - shares, np.nan))
    return errors
