"""A cache for things that are too large to be held twice."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

Made = TypeVar("Made")


class Shared(Generic[Made]):
    """Calls `make` only if what it made of these arguments is gone, even from several threads.

    The last few stay though nobody holds them. The oldest goes before the next is made.
    """

    def __init__(self, make: Callable[..., Made], keep: int) -> None:
        self._make, self._lock = make, threading.Lock()
        self._in_use = WeakValueDictionary[Hashable, Made]()
        self._kept = deque[Made](maxlen=keep)

    def __call__(self, *arguments: Hashable) -> Made:
        with self._lock:
            if (made := self._in_use.get(arguments)) is None:
                if self._kept and len(self._kept) == self._kept.maxlen:
                    self._kept.popleft()
                made = self._in_use[arguments] = self._make(*arguments)
            if made not in self._kept:
                self._kept.append(made)
            return made

    def keep(self, count: int) -> None:
        with self._lock:
            self._kept = deque(self._kept, count)

    def clear(self) -> None:
        with self._lock:
            self._in_use.clear()
            self._kept.clear()
