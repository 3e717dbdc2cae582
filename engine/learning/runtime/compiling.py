"""Whether a loop is being compiled, for a program that would tell its user. It loads nothing."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_under_way = 0
_watchers: list[Callable[[bool], object]] = []


def watch(watcher: Callable[[bool], object]) -> None:
    """It takes the last one's place, and is told on any thread when compiling begins and ends."""
    _watchers[:] = [watcher]


def _count(change: int) -> None:
    global _under_way
    with _lock:
        _under_way += change
        for watcher in _watchers:
            watcher(_under_way > 0)


@contextmanager
def announced() -> Iterator[None]:
    _count(+1)
    try:
        yield
    finally:
        _count(-1)
