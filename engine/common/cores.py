"""How many threads to use, and how they share the cores."""

import os
import sys
import threading
from contextlib import suppress

from engine.common.parsing import parse_count

MAX_THREADS = 256
_NICENESS = 5  # mild: a thread that starved while it held the GIL would stall the others


def thread_count(wanted: object = None) -> int:
    """The number asked for, or one for each core that this process may use."""
    if wanted is not None:
        return parse_count(wanted, "threads", high=MAX_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spare_cores() -> int:
    """For the app's work in the background: one is left for the keys."""
    return max(thread_count() - 1, 1)


def give_way() -> None:
    """Let other threads have this one's core when they want it. Only Linux ranks threads."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(os.nice(0), _NICENESS))
