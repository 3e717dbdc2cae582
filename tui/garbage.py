"""Keeping the garbage collector from delaying a key or a short command."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLDS = (2000, 2, 10)  # young objects are looked over often, so that no one look is long


def start_collecting() -> None:
    """Start-up runs without the collector, and what it made lives for ever."""
    gc.set_threshold(*_THRESHOLDS)
    gc.freeze()
    gc.enable()


@contextmanager
def seldom_collected() -> Iterator[None]:
    """For a command: what it imports is not looked over again and again, nor at the exit."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*usual)


def exempt_survivors() -> None:
    """numba's objects live for ever; looking them over again and again would stall keys."""
    gc.collect()
    gc.freeze()
