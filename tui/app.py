"""The app: its tabs, its background work, and the keys that work everywhere."""

import gc
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen

import assets
from engine.common.errors import InputError
from engine.common.writing import write_new_files
from engine.learning.settings import Settings
from engine.live.report import Phase
from engine.play.judge import Judge, judge_of
from tui.drawing.palette import Palette
from tui.keys import KEYS, Keymap, bindings
from tui.screens.main import MainScreen
from tui.session import Session
from tui.themes import PALETTES, theme_of
from tui.widgets.paint_queue import PaintQueue

_GC_THRESHOLDS = (2000, 2, 10)  # painting makes many short-lived cycles; keep each pause short
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class TrainingChanged(Message):
    """Carries nothing: only the trainer's latest status is ever shown."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, TrainingChanged)


class StorageChanged(Message):
    """Past hands have been read, another app has played, or saving has stopped or resumed."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, StorageChanged)


class BlackjackApp(App[None]):
    TITLE = "blackjack-tui"
    CSS = assets.read_text("app.tcss")
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings("app"),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(
        self, session: Session, keymap: Keymap | None = None, *, trains: bool = True
    ) -> None:
        """Without `trains`, the trainer plays only when it is told to."""
        super().__init__()
        self.session, self.keymap, self._trains = session, keymap or Keymap(), trains
        self.paint_queue = PaintQueue(self)
        self._engine_loaded = self._solving = False
        self._storage_problem = ""
        self._palettes = {
            name: replace(each, mono=self.no_color) for name, each in PALETTES.items()
        }
        built_in = list(self.available_themes)
        for name, palette in PALETTES.items():
            self.register_theme(theme_of(name, palette))
        self.theme = session.preferences.theme
        for name in built_in:
            self.unregister_theme(name)
        self.main = MainScreen()

    @property
    def palette(self) -> Palette:
        return self._palettes[self.theme]

    def get_default_screen(self) -> Screen[None]:
        return self.main

    def on_mount(self) -> None:
        self.set_keymap(self.keymap.changes)
        self.session.on_training = lambda: self.post_message(TrainingChanged())

    def on_ready(self) -> None:
        """The first frame is up, so the slow things can begin."""
        gc.set_threshold(*_GC_THRESHOLDS)
        gc.freeze()
        gc.enable()
        self.session.database.on_news = lambda: self.post_message(StorageChanged())
        self.on_storage_changed()
        self._call_judge()
        if self._trains:
            self.session.trainer.start()

    def on_unmount(self) -> None:
        self.session.trainer.stop()

    def on_storage_changed(self) -> None:
        self.session.game.catch_up()
        database = self.session.database
        told, self._storage_problem = self._storage_problem, database.notice or database.trouble
        if self._storage_problem != told:
            self.clear_notifications()
            if database.notice:
                outlook = "You can play on, but nothing more will be saved."
            else:
                outlook = "Play on: the app keeps trying, and will say when all is saved."
            if self._storage_problem:
                self.tell(f"{self._storage_problem}. {outlook}", problem=True)
            else:
                self.tell("Saving works again, and nothing was lost.")
        self.main.show()

    def tell(self, text: str, *, problem: bool = False) -> None:
        severity, timeout = ("error", 20) if problem else ("information", 6)
        self.notify(text, severity=severity, timeout=timeout, markup=False)  # type: ignore[arg-type]

    def _call_judge(self) -> None:
        """One job at a time: rules that came and went meanwhile are never solved."""
        rules = self.session.rules

        def done(judge: Judge | None = None) -> None:
            self._solving = False
            if rules != self.session.rules:
                self._call_judge()
            elif judge:
                self.session.game.set_judge(judge)
                self.main.show()

        if not (self._solving or self.session.game.judge):
            self._solving = True
            self.main.work(partial(judge_of, rules), done, done)

    def on_training_changed(self) -> None:
        report = self.session.report
        if report and not self._engine_loaded:
            # numba's objects live for ever; looking them over would stall a key for 100 ms.
            self._engine_loaded = True
            gc.collect()
            gc.freeze()
        self.session.game.action_values = report.control if report else None
        self.main.show_training()

    def on_key(self, event: events.Key) -> None:
        self.paint_queue.make_way()
        if self.screen is self.main and self.main.pane.swallows(event.key):
            event.prevent_default()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        stopped = self.session.trainer.status.phase in (Phase.SETTLED, Phase.STOPPED)
        return {"keep_going": stopped, "pause": not stopped}.get(action, True)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """Whatever can be done from here, with the key that does it."""
        for node, scope in ((self.main.pane, self.main.tab), (self, "app")):
            for key in KEYS[scope]:
                if node.check_action(*key.call) and key.call[0] != "arrow":
                    press = partial(self.simulate_key, self.keymap.all_for(key.action)[0])
                    yield SystemCommand(key.about, f"key: {self.keymap[key.action]}", press)

    def export(self, stem: str, texts: Mapping[str, Iterable[str]]) -> None:
        try:
            self.tell("Saved " + " and ".join(map(str, write_new_files(stem, texts))))
        except InputError as error:
            self.tell(str(error), problem=True)

    def restart(self, settings: Settings | None) -> None:
        if settings:
            self.session.restart(settings)
            self._call_judge()
            self.main.show()

    async def action_tab(self, tab: str) -> None:
        await self.main.open(tab)

    def action_pause(self) -> None:
        self.session.trainer.toggle_pause()

    def action_one_episode(self) -> None:
        self.session.trainer.one_episode()

    def action_faster(self) -> None:
        self.session.trainer.change_speed(+1)

    def action_slower(self) -> None:
        self.session.trainer.change_speed(-1)

    def action_flat_out(self) -> None:
        self.session.trainer.toggle_flat_out()

    def action_keep_going(self) -> None:
        self.session.trainer.keep_going()

    def action_restart(self) -> None:
        self.restart(self.session.settings)

    def action_method(self) -> None:
        settings = self.session.settings
        other = "epsilon-soft" if settings.method == "adaptive" else "adaptive"
        self.restart(replace(settings, method=other))

    def action_settings(self) -> None:
        from tui.screens.settings import SettingsDialog

        self.push_screen(SettingsDialog(self.session.settings), self.restart)

    def action_command_palette(self) -> None:
        from tui.screens.command_palette import Commands

        if self.screen is self.main:
            self.push_screen(Commands())

    def action_help(self) -> None:
        from tui.screens.help import HelpScreen

        self.push_screen(HelpScreen(self.main.tab, self.session.rules, self.keymap, self.palette))

    def action_switch_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        self.session.prefer(theme=self.theme)

    def action_picture(self) -> None:
        picture = _NOT_XML.sub("", self.export_screenshot())  # a paste can put them in a dialog
        self.export(f"blackjack-{self.main.tab}", {".svg": picture})
