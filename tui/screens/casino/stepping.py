"""A long job, done a short step at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, TypeVar

from textual.widget import Widget

from tui.background import Latest

STALE = "out of date: updating…"  # on a panel that shows what an earlier job found

Found = TypeVar("Found")


class Stepping(Generic[Found]):
    """A job yields all that it has found so far after each step, which runs on a thread.

    Between steps a newer job takes its place, and it waits while its pane is out of sight.
    """

    def __init__(self, pane: Widget, on_found: Callable[[Found], object]) -> None:
        self._pane, self._on_found = pane, on_found
        self._latest: Latest[Found | None] = Latest(pane, self._stepped)
        self._job: Iterator[Found] = iter(())
        self._waiting = False
        self.request: object = None  # what the latest job was asked

    def start(self, request: object, job: Iterator[Found]) -> None:
        self.request, self._job = request, job
        self._step()

    def go_on(self) -> None:
        """The pane is in sight again."""
        if self._waiting:
            self._step()

    def _step(self) -> None:
        self._waiting = not self._pane.display
        self._latest.ask(object(), None if self._waiting else partial(next, self._job, None))

    def _stepped(self, found: Found | None) -> None:
        if found:
            self._step()
            self._on_found(found)
