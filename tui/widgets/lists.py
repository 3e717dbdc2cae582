"""Textual's lists, kept from the crash that a quick page key causes in them."""

from contextlib import suppress
from typing import Literal

from textual.app import ComposeResult
from textual.widgets import OptionList, Select
from textual.widgets._select import SelectOverlay


class SteadyList(OptionList):
    """Name it after the list's own class: Textual takes the styles of the first base."""

    def _move_page(self, direction: Literal[-1, 1]) -> None:
        with suppress(LookupError):  # it has not been laid out yet
            super()._move_page(direction)


class _Choices(SelectOverlay, SteadyList):
    pass


class SteadySelect(Select[str]):
    def compose(self) -> ComposeResult:
        for widget in super().compose():
            if isinstance(widget, SelectOverlay):
                widget = _Choices().data_bind(compact=Select.compact)
            yield widget
