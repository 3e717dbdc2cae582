"""The app: it wires the session to the main screen, and the keys that work everywhere."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen
from textual.widget import AwaitMount

import assets
from engine.learning.settings import Settings
from engine.live.report import Phase
from tui import garbage
from tui.background import Counting, Indexing, Judging, Solving
from tui.drawing.palette import Palette
from tui.keys import KEYS, SWITCHED_METHODS, Keymap, bindings
from tui.notices import tell
from tui.saving_notices import SavingNotices
from tui.screens.main import MainScreen
from tui.screens.pane import Pane
from tui.screenshots import export_picture
from tui.session import Session
from tui.themes import install_themes
from tui.widgets import right_of_way
from tui.widgets.paint_queue import PaintQueue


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
        self._palettes = install_themes(self, session.preferences.theme)
        self.main = MainScreen(session, self.keymap)
        self._solving = Solving(self, session, self.main.show)
        self._saving_notices = SavingNotices(self, session.database)
        self._engine_loaded, self._agent_was_learning = False, True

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
        garbage.start_collecting()
        self.session.database.on_news = lambda: self.post_message(StorageChanged())
        self.session.on_indices_wanted = Indexing(self, self.session, self.main.show).start
        self.session.on_judging = Judging(self, self.session, self.main.show).start
        self.session.on_counting = Counting(self, self.session, self.main.show).start
        self.session.on_counting()
        self.on_storage_changed()
        self._solving.start()
        self._introduce_own_agent()
        if self._trains:
            self.session.trainer.start()
            self.session.counter.start()

    def _introduce_own_agent(self) -> None:
        if problem := self.session.agent_problem:
            tell(self, problem, problem=True)
        elif (own := self.session.game.own_agent) and own.reading.notes:
            tell(self, f"{own.name}: {' '.join(own.reading.notes)}")

    def on_unmount(self) -> None:
        self.session.stop_training()

    def on_storage_changed(self) -> None:
        self.session.game.catch_up()
        self._saving_notices.update()
        self.main.show()

    def on_training_changed(self) -> None:
        if not self.is_running:  # the screen is being taken apart
            return
        report = self.session.report
        if report and not (report.in_python or self._engine_loaded):
            self._engine_loaded = True
            garbage.exempt_survivors()
        self.session.game.action_values = report.control if report else None
        self.session.on_counting()
        if self._agent_was_learning != self.session.agent_is_learning:
            self._agent_was_learning = self.session.agent_is_learning
            self.main.show()
        self.main.show_training()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):  # `on_key` has it only after the pane and the screen
            right_of_way.take()
        await super().on_event(event)

    def on_key(self, event: events.Key) -> None:
        if self.screen is self.main and self.main.pane.swallows(event.key):
            event.prevent_default()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        stopped = self.session.watched.status.phase in (Phase.SETTLED, Phase.STOPPED)
        own = self.session.watched is self.session.trainer
        return {
            "keep_going": stopped and own,
            "pause": not stopped,
            "method": own,
            "one_episode": own or not stopped,
        }.get(action, True)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """Whatever can be done from here, with the key that does it."""
        for node, scope in ((self.main.pane, self.main.tab), (self, "app")):
            for key in KEYS[scope]:
                if node.check_action(*key.call) and key.call[0] != "arrow":
                    run = partial(self.run_action, key.binding.action, node)
                    yield SystemCommand(key.about, f"key: {self.keymap[key.action]}", run)

    def restart(self, settings: Settings | None) -> None:
        if settings:
            new_rules = settings.rules != self.session.rules
            self.session.restart(settings)
            if new_rules:
                self._introduce_own_agent()
                for pane in self.main.panes.values():
                    pane.rules_changed()
            self._solving.start()
            self.main.show()

    async def on_pane_sit_down(self, wish: Pane.SitDown) -> None:
        if wish.rules != self.session.rules:
            self.restart(replace(self.session.settings, rules=wish.rules))
        if wish.deck:
            self.session.handed_deck = wish.deck
        await self.main.open("drill" if wish.deck else "play")

    async def action_quit(self) -> None:
        """If that would lose hands, it asks first. Quitting again is the answer."""
        database = self.session.database
        if database.path and database.would_lose_play:
            from tui.screens.unsaved import QuitUnsaved

            if not isinstance(self.screen, QuitUnsaved):
                question = QuitUnsaved(database.path.parent)
                self.push_screen(question, lambda sure: self.exit() if sure else None)
                return
        await self.leave()

    async def leave(self, return_code: int = 0) -> None:
        """Textual's widgets crash if the app exits while they are half mounted."""
        await AwaitMount(self.main, [self.screen])
        self.exit(return_code=return_code)

    async def run_action(self, *action: Any, **options: Any) -> bool:
        """Keys may follow the one that quits, and by then nothing more can be mounted."""
        return self.return_code is None and await super().run_action(*action, **options)

    async def action_tab(self, tab: str) -> None:
        await self.main.open(tab)

    def action_pause(self) -> None:
        self.session.watched.toggle_pause()

    async def action_one_episode(self) -> None:
        self.session.watched.one_step()
        if self.main.tab != "train":
            await self.main.open("train")

    def action_faster(self) -> None:
        self.session.watched.change_speed(+1)

    def action_slower(self) -> None:
        self.session.watched.change_speed(-1)

    def action_flat_out(self) -> None:
        self.session.watched.toggle_flat_out()

    def action_keep_going(self) -> None:
        self.session.trainer.keep_going()

    def action_restart(self) -> None:
        if self.session.watched is self.session.counter:
            self.session.counter.restart(self.session.settings)
        else:
            self.restart(self.session.settings)

    def action_method(self) -> None:
        settings = self.session.settings
        other = next(name for name in SWITCHED_METHODS if name != settings.method)
        self.restart(settings.with_method(other))

    def action_settings(self) -> None:
        from tui.screens.settings import SettingsDialog

        page = "learning" if self.main.tab in ("train", "lab") else "table"
        self.push_screen(SettingsDialog(self.session.settings, page), self.restart)

    def action_command_palette(self) -> None:
        from tui.screens.command_palette import Commands

        if self.screen is self.main:
            self.push_screen(Commands())

    def action_help(self) -> None:
        from tui.screens.help import HelpScreen

        topic = "counting" if self.session.watched is self.session.counter else self.main.tab
        self.push_screen(HelpScreen(topic, self.session.rules, self.keymap, self.palette))

    def action_switch_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        self.session.prefer(theme=self.theme)
        self.main.show()  # a caption may have colours of its own

    def action_picture(self) -> None:
        export_picture(self, f"blackjack-{self.main.tab}")
