"""The one full screen: tabs above, the current pane, then the status and key bars."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from tui.keys import KEYS
from tui.screens.bars import Hint, draw_keys, draw_status, draw_tabs
from tui.screens.base import SteadyScreen
from tui.screens.pane import Pane
from tui.screens.play.pane import PlayPane
from tui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from tui.app import BlackjackApp

Result = TypeVar("Result")


class MainScreen(SteadyScreen[None], inherit_bindings=False):  # Textual's would take `tab`
    app: "BlackjackApp"

    def __init__(self) -> None:
        super().__init__()
        self.tab = "play"
        self.panes: dict[str, Pane] = {"play": PlayPane()}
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
        self.show()

    async def open(self, tab: str) -> None:
        """A tab is imported and mounted when it is first opened, to keep start-up quick."""
        with self.app.batch_update():
            self.pane.display = False
            if tab not in self.panes:
                self.panes[tab] = getattr(
                    import_module(f"tui.screens.{tab}.pane"), f"{tab.title()}Pane"
                )()
                await self.mount(self.panes[tab], before=self._status)
            self.tab = tab
            self.pane.display = True
            self.set_focus(self.pane)
            self.pane.opened()
            self.show()

    def show(self) -> None:
        self._tabs.show(draw_tabs, self.tab, self.app.session.rules, self.app.keymap)
        self.pane.show()
        self._show_bars()

    def show_training(self) -> None:
        self.pane.show_training()
        self._show_bars()

    def _show_bars(self) -> None:
        keymap = self.app.keymap
        keys = [(key, self.pane) for key in KEYS[self.tab]] + [
            (key, self.app) for key in KEYS["app"]
        ]
        hints = [
            Hint(keymap.all_for(key.action)[0], keymap[key.action], key.label, bool(state))
            for key, node in sorted(keys, key=lambda pair: pair[0].rank)
            if key.label and (state := node.check_action(*key.call)) is not False
        ]
        self._keys.show(draw_keys, hints)
        self._status.show(draw_status, self.app.session.trainer.status, keymap)

    def work(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[], object] | None = None,
    ) -> None:
        """Do a job on a thread, and hand its result back on this one."""

        def run() -> None:
            try:
                result = job()
            except Exception as error:
                self.app.tell(
                    f"Background work failed: {type(error).__name__}: {error}", problem=True
                )
                self.call_later(failed or self.show)
            else:
                self.call_later(done, result)

        self.run_worker(run, thread=True)
