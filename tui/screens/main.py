"""The one full screen: tabs above, the current pane, then the status and key bars."""

from importlib import import_module

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from tui.keys import KEYS, NO_KEY, Keymap
from tui.screens.bars import (
    Hint,
    draw_count_status,
    draw_keys,
    draw_phrases,
    draw_status,
    draw_tabs,
)
from tui.screens.base import SteadyScreen
from tui.screens.pane import Pane
from tui.screens.play.pane import PlayPane
from tui.session import Session
from tui.widgets.canvas import Canvas

# The screen has one class for its width and one for its height, which the stylesheet goes by.
_COLUMNS, _ROWS = (0, 80, 120, 160), (0, 12, 20, 24, 36, 48)


class MainScreen(SteadyScreen[None], inherit_bindings=False):  # Textual's would take `tab`
    ALLOW_IN_MAXIMIZED_VIEW = "#status, #keys"
    ESCAPE_TO_MINIMIZE = False  # that would overrule the config file

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__()
        self._session, self._keymap = session, keymap
        self.HORIZONTAL_BREAKPOINTS = [(least, f"cols-{least}") for least in _COLUMNS]
        self.VERTICAL_BREAKPOINTS = [(least, f"rows-{least}") for least in _ROWS]
        self.tab = "play"
        self.panes: dict[str, Pane] = {"play": PlayPane(session, keymap)}
        self._tabs, self._status, self._keys = (
            Canvas(id, classes="bar") for id in ("tabs", "status", "keys")
        )

    @property
    def pane(self) -> Pane:
        return self.panes[self.tab]

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self.pane, self._status, self._keys)

    def on_mount(self) -> None:
        self.set_focus(self.pane)
        self.show()

    def set_focus(
        self, widget: Widget | None, scroll_visible: bool = True, from_app_focus: bool = False
    ) -> None:
        """The pane has the keys, wherever a click has landed."""
        super().set_focus(self.pane, False, from_app_focus)

    def on_resize(self, event: events.Resize) -> None:
        self.call_next(self.show)  # once Textual has applied the breakpoints

    async def open(self, tab: str) -> None:
        """A tab is imported and mounted when it is first opened, to keep start-up quick."""
        with self.app.batch_update():
            self.minimize()
            self.pane.display = False
            self.pane.closed()
            if tab not in self.panes:
                kind = getattr(import_module(f"tui.screens.{tab}.pane"), f"{tab.title()}Pane")
                self.panes[tab] = kind(self._session, self._keymap)
                await self.mount(self.panes[tab], before=self._status)
            self.tab = tab
            self.pane.display = True
            self.set_focus(self.pane)
            self.pane.opened()
            self.show()

    def show(self) -> None:
        unsaved = self._session.keeps_nothing
        self._tabs.show(draw_tabs, self.tab, self._session.rules, self._keymap, unsaved)
        self.pane.show()
        self._show_bars()

    def on_pane_changed(self) -> None:
        self._show_bars()

    def show_training(self) -> None:
        self.pane.show_training()
        self._show_bars()

    def _show_bars(self) -> None:
        keymap = self._keymap
        keys = [(key, self.pane) for key in KEYS[self.tab]] + [
            (key, self.app) for key in KEYS["app"]
        ]
        hints = [
            Hint(keymap.all_for(key.action)[0], keymap[key.action], label, bool(state))
            for key, node in sorted(keys, key=lambda pair: pair[0].rank)
            if (label := self.pane.key_label(key))
            and (state := node.check_action(*key.call)) is not False
        ]
        self._keys.show(draw_keys, [hint for hint in hints if hint.key != NO_KEY])
        if (phrases := self.pane.status()) is not None:
            self._status.show(draw_phrases, phrases)
        elif self._session.watched is (counter := self._session.counter):
            self._status.show(draw_count_status, counter.status, counter.level, keymap)
        else:
            self._status.show(draw_status, self._session.trainer.status, keymap)
