"""Ticks at round values, the same number of characters apart."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_SLACK = 1e-9
_WORTH = (0, 0, 0, 0.14, 0.2, 0.25)  # of so many ticks, as a share of the axis left empty


class Axis(NamedTuple):
    """`low` and `high` are the values at the first character and the last."""

    low: float
    high: float
    ticks: list[float]


def round_steps(span: float, least: float = 0) -> list[float]:
    """1, 2 and 5 times the powers of ten that could divide it."""
    middle = math.floor(math.log10(max(span, least)))
    steps = (m * 10.0**power for power in range(middle - 1, middle + 2) for m in (1, 2, 5))
    return [step for step in steps if step >= least]


def _fits(low: float, high: float, cells: int, step: float, least_gap: int) -> Iterator[Axis]:
    """Each axis that has a whole number of characters to a step, the tightest first."""
    widest = min(int((cells - 1) * step / (high - low) + _SLACK), cells - 1)
    for gap in range(widest, least_gap - 1, -1):
        first, last = math.floor(low / step * gap + _SLACK), math.ceil(high / step * gap - _SLACK)
        end = first + cells - 1
        if last <= end:
            lowest = -(-first // gap)
            # A tick beyond the data could be nonsense, such as 120%, so only as a second one.
            highest = min(max(last // gap, lowest + 1), end // gap)
            ticks = [round(tick * step, 12) for tick in range(lowest, highest + 1)]
            yield Axis(first * step / gap, end * step / gap, ticks)


def even_axis(
    low: float,
    high: float,
    cells: int,
    steps: Sequence[float],
    least_gap: int,
    most: int,
    *,
    ticks_under: int = 0,
) -> Axis:
    """Stretched just enough that every tick falls on a character, for the best of the steps.

    With `ticks_under`, it starts on a tick, and that many are at or under `low`.
    """

    def merit(axis: Axis) -> tuple[bool, float]:
        filled = (high - low) / (axis.high - axis.low)
        return len(axis.ticks) > 1, filled + _WORTH[min(len(axis.ticks), 5)]

    axes = []
    for step in steps:
        start = (math.floor(low / step + _SLACK) + 1 - ticks_under) * step if ticks_under else low
        for axis in _fits(start, high, cells, step, least_gap):
            axes.append(axis)
            if len(axis.ticks) > 1:
                break
    few = [axis for axis in axes if len(axis.ticks) <= most]
    return max(few, key=merit, default=Axis(low, high, []))
