"""What all screens that lie over the main one share."""

from typing import TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import ModalScreen

Answer = TypeVar("Answer")


class Overlay(ModalScreen[Answer]):
    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        """A second key or click may already be on its way, and must not close the next screen."""
        return super().dismiss(result) if self.is_active else AwaitComplete()
