"""What our screens share: guards against events that arrive too late."""

from contextlib import suppress
from typing import TypeVar

from textual import events
from textual.await_complete import AwaitComplete
from textual.screen import ModalScreen, Screen

Answer = TypeVar("Answer")


class SteadyScreen(Screen[Answer]):
    def on_resize(self, event: events.Resize) -> None:
        """Textual answers each size by posting it again, so two in the queue never end."""
        if event.size != self.app.size:
            event.prevent_default()
            event.stop()


class Overlay(SteadyScreen[Answer], ModalScreen[Answer]):
    def on_unmount(self) -> None:
        """Textual would keep what the last 1,024 widgets drew, which comes to 25 MB."""
        with suppress(AttributeError):  # a later version may not
            self._styles_cache.get_inner_outer.cache_clear()

    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        """A second key or click may already be on its way, and must not close the next screen."""
        return super().dismiss(result) if self.is_active else AwaitComplete()
