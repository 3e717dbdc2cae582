"""SplitMix64 (Steele, Lea and Flood, 2014): one word of state, and quick once compiled.

Uncompiled, numpy warns of the overflow that it relies on; see `wrapping`.
"""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Rng: TypeAlias = NDArray[np.uint64]

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_MIX_1 = np.uint64(0xBF58476D1CE4E5B9)
_MIX_2 = np.uint64(0x94D049BB133111EB)


class Stream(IntEnum):
    """One seed feeds several independent streams, so that no use disturbs another."""

    TABLE = 0
    PREDICTION = 1
    CONTROL = 2
    STARTS = 3
    SIMULATION = 4
    LESSON = 5
    RAMP = 6  # the rounds that choose a ramp, which never score it
    COUNTING = 7


def new_rng(seed: int, stream: Stream, part: int = 0) -> Rng:
    return np.random.SeedSequence([seed, stream, part]).generate_state(1, np.uint64)  # type: ignore[return-value]


def wrapping() -> np.errstate:
    return np.errstate(over="ignore")


def reserve(rng: Rng, count: int) -> Any:
    """Skip `count` numbers, and return the place from which `below_at` can read them."""
    place = rng[0]
    rng[0] += _GAMMA * np.uint64(count)
    return place


def below_at(place: Any, index: int, limit: int) -> int:
    """A whole number from 0 to limit - 1, for a limit up to 2³²."""
    bits = place + _GAMMA * np.uint64(index)
    bits = (bits ^ bits >> np.uint64(30)) * _MIX_1
    bits = (bits ^ bits >> np.uint64(27)) * _MIX_2 >> np.uint64(32)
    return int(np.int64(bits * np.uint64(limit) >> np.uint64(32)))


def below(rng: Rng, limit: int) -> int:
    return below_at(reserve(rng, 1), 0, limit)


def happens(rng: Rng, chance: float) -> bool:
    return below(rng, 1 << 32) < chance * (1 << 32)
