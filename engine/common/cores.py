"""How many threads to use."""

import os

from engine.common.parsing import parse_count

MAX_THREADS = 256


def thread_count(wanted: object = None) -> int:
    """The number asked for, or one for each core that this process may use."""
    if wanted is not None:
        return parse_count(wanted, "threads", high=MAX_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
