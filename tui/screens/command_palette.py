"""The command palette, kept from the crashes that quick clicks can cause in Textual's own."""

from textual import events
from textual.app import ComposeResult
from textual.command import CommandList, CommandPalette
from textual.errors import NoWidget

from tui.screens.base import Overlay
from tui.widgets.lists import SteadyList


class _Matches(CommandList, SteadyList):
    def on_click(self, event: events.Click) -> None:
        """The line that was clicked may have gone, if a key changed the search meanwhile."""
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()


class Commands(CommandPalette, Overlay[None]):
    def compose(self) -> ComposeResult:
        for widget in super().compose():
            yield _Matches() if isinstance(widget, CommandList) else widget

    def _gather_commands(self, search_value: str) -> None:  # type: ignore[override]
        """A search that begins as the palette closes would find no list to fill."""
        if self in self.app.screen_stack and self.query(CommandList):
            super()._gather_commands(search_value)

    def on_click(self, event: events.Click) -> None:
        """The place that was clicked may have gone, if the window shrank meanwhile."""
        try:
            self.get_widget_at(event.screen_x, event.screen_y)
        except NoWidget:
            event.prevent_default()
