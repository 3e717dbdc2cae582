"""Keeping the garbage collector's pauses too short to delay a key."""

import gc

_THRESHOLDS = (2000, 2, 10)  # painting makes many short-lived cycles


def start_collecting() -> None:
    """Start-up runs without the collector, and what it made lives for ever."""
    gc.set_threshold(*_THRESHOLDS)
    gc.freeze()
    gc.enable()


def exempt_survivors() -> None:
    """numba's objects live for ever; looking them over would stall a key for 100 ms."""
    gc.collect()
    gc.freeze()
