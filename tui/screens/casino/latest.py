"""One worker for requests that overtake each other."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, TypeVar

from textual.widget import Widget

from tui.background import work

Found = TypeVar("Found")


class Latest(Generic[Found]):
    """A job yields all that it has found so far after each short step, and each runs on a thread.

    Between steps a newer job takes its place, and it waits while its pane is out of sight.
    """

    def __init__(self, pane: Widget, on_found: Callable[[Found], object]) -> None:
        self._pane, self._on_found = pane, on_found
        self._job: Iterator[Found] | None = None
        self._stepping = False

    def start(self, job: Iterator[Found]) -> None:
        self._job = job
        self.go_on()

    def go_on(self) -> None:
        if (job := self._job) and not self._stepping and self._pane.display:
            self._stepping, done = True, partial(self._stepped, job)
            work(self._pane, lambda: next(job, None), done, done)

    def _stepped(self, job: Iterator[Found], found: Found | None = None) -> None:
        self._stepping = False
        if job is self._job:
            if found is None:
                self._job = None
            else:
                self._on_found(found)
        self.go_on()
