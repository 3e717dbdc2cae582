"""The learner's memory: a running mean, count and variance per entry, never lists of returns."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.game.episode import Records

Floats: TypeAlias = NDArray[np.float64]

MIN_RETURNS = 50  # effective ones; with fewer, a sample variance cannot be trusted

ENTRY = np.dtype(
    [
        ("value", np.float64),
        ("visits", np.int64),
        ("weight", np.float64),  # the book's C: the total weight of the returns so far
        ("scatter", np.float64),  # Σ (each return's share of value × its distance from it)²
        ("squared_shares", np.float64),  # Σ (each return's share of value)²: 1/n for a plain mean
        ("first_step", np.int64),  # where the current episode first came here
    ]
)


def new_entries(states: int, moves: int = 1) -> Records:
    """Q(s, a), or V(s) in a single column. Every value starts at 0."""
    return np.zeros((states, moves), ENTRY)


def frozen(entries: Records) -> Records:
    """A copy that cannot be written to. numpy's own copy is slow: it goes a field at a time."""
    return np.frombuffer(entries.tobytes(), entries.dtype).reshape(entries.shape)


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
    kept = 1 - step
    entry["scatter"] = kept * (kept * entry["scatter"] + step * step * error * error)
    entry["squared_shares"] = kept * kept * entry["squared_shares"] + step * step


def note_shared_luck(learner: Any, one: Any, other: Any) -> None:
    """Two first moves have had the same cards: add up weight² × the product of their errors."""
    q, s, a, b = learner.entries, one["state"], one["move"], other["move"]
    errors = (one["g"] - q[s, a]["value"]) * (other["g"] - q[s, b]["value"])
    learner.shared_luck[s, a, b] += learner.weight * learner.weight * errors


def covariances(entries: Records, shared_luck: Floats) -> Floats:
    """[state, move, other move]: of two estimates that are weighted means. It is 0 for one move."""
    # Like a variance, it may hide a rare result at first, so it comes to count by degrees.
    trust = np.maximum(1 - MIN_RETURNS * entries["squared_shares"], 0)
    scale = trust / np.maximum(entries["weight"], 1)
    return np.asarray(
        (shared_luck + shared_luck.swapaxes(1, 2)) * scale[:, :, None] * scale[:, None, :]
    )


def values(entries: Records) -> Floats:
    """The estimates, with NaN where nothing was visited."""
    return np.where(entries["visits"] > 0, entries["value"], np.nan)


def standard_errors(entries: Records, alpha: float | None = None) -> Floats:
    """NaN where the returns so far cannot support one."""
    errors, flat = np.full(entries.shape, np.nan), entries.reshape(-1)
    visited = np.flatnonzero(flat["visits"] > 0)
    if not len(visited):
        return errors
    used = flat.take(visited)
    shares = used["squared_shares"]  # one over the effective number of returns
    supported = shares <= 1.0001 / MIN_RETURNS
    if alpha:  # the 0 that it started from has to fade too
        supported &= (1 - alpha) ** used["visits"] < 0.25 * np.sqrt(shares)
    variance = used["scatter"] / shares
    size = ((variance + used["value"] ** 2) * used["visits"]).sum() / used["visits"].sum()
    # A result not seen in n tries may still come a few times in n: equal returns prove little.
    variance = np.maximum(variance, 20 * size * shares)
    supported &= variance > 0
    errors.reshape(-1)[visited[supported]] = np.sqrt(variance * shares / (1 - shares * supported))[
        supported
    ]
    return errors
