"""Paints slow widgets one at a time, so that a screen full of plots never holds up a key."""

import asyncio
from collections.abc import Callable

from textual.message_pump import MessagePump

from tui.widgets import right_of_way

_BREATH = 0.01  # seconds between slow drawings, in which keys are handled


class PaintQueue:
    def __init__(self, owner: MessagePump) -> None:
        self._owner = owner
        self.waiting: dict[Callable[[], None], None] = {}

    def add(self, paint: Callable[[], None]) -> None:
        if not self.waiting:
            self._breathe()
        self.waiting[paint] = None

    def _breathe(self) -> None:
        # Textual drops a timer that is overdue as it starts, and nothing would be painted again.
        asyncio.get_running_loop().call_later(_BREATH, self._owner.call_next, self._paint_next)

    def _paint_next(self) -> None:
        if not right_of_way.is_taken():
            paint = next(iter(self.waiting))
            paint()
            del self.waiting[paint]
        if self.waiting:
            self._breathe()
