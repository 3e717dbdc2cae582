"""A tab any of whose panels can fill the screen."""

from textual import events
from textual.widget import Widget

from tui.screens.pane import Pane


class ZoomingPane(Pane):
    _panel: Widget | None = None  # the one last clicked or zoomed

    def _panels(self) -> list[Widget]:
        """Those of the present view."""
        return [panel for panel in self.query(".panel") if panel.display]

    def _zoom(self) -> None:
        panels = self._panels()
        self._panel = self._panel if self._panel in panels else panels[0]
        self.screen.maximize(self._panel, container=False)

    def set_view(self, view: str = "", **states: bool) -> None:
        """Another view, or a smaller window, may not have the zoomed panel."""
        super().set_view(view, **states)
        if self.screen.maximized:
            self.app.stylesheet.update(self)  # Textual would wait until it is idle
            self._zoom()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("next_panel", "unzoom") or self.screen.maximized is not None

    def on_click(self, event: events.Click) -> None:
        if event.widget in self._panels():
            self._panel = event.widget
            if event.chain == 2:
                self.action_zoom()

    def action_zoom(self) -> None:
        if not self.display:  # a click can be handled after the key that left this tab
            return
        if self.screen.maximized:
            self.screen.minimize()
        else:
            self._zoom()
        self.changed()

    def action_unzoom(self) -> None:
        self.screen.minimize()
        self.changed()

    def action_next_panel(self) -> None:
        panels = self._panels()
        if self._panel in panels:
            self._panel = panels[(panels.index(self._panel) + 1) % len(panels)]
        self._zoom()
        self.changed()
