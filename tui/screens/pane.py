"""What every tab has in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.message import Message

from engine.game.rules import Rules
from tui.keys import TRAINING_KEYS, Key, Keymap
from tui.session import HandedDeck, Session
from tui.widgets.still import Still

COMPILING = "Compiling for first use: a few seconds"


class Pane(Still, can_focus=True):
    # Training's keys work on every tab, but the key bar has only those that are named here.
    training_keys: ClassVar[Sequence[str]] = ()

    class Changed(Message):
        """Other keys may be possible now."""

    @dataclass
    class SitDown(Message):
        """Go to a table with these rules: to play, or with a deck to drill it."""

        rules: Rules
        deck: HandedDeck | None = None

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__()
        self.session, self.keymap = session, keymap

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Focus has no look here. Textual would restyle every panel of two tabs at each switch."""

    def show(self) -> None:
        """Bring the widgets up to date with the session. Cheap when nothing has changed."""
        raise NotImplementedError

    def show_training(self) -> None:
        """The trainer's status has changed."""

    def status(self) -> Sequence[str] | None:
        """Phrases for the status bar, which drops the last ones to fit. None shows training's."""
        return ()

    def key_label(self, key: Key) -> str:
        """What the key bar calls a key just now; nothing leaves it out."""
        hidden = key.action in TRAINING_KEYS and key.action not in self.training_keys
        return "" if hidden else key.label

    def opened(self) -> None:
        """The user has come to this tab."""

    def closed(self) -> None:
        """The user has left it."""

    def rules_changed(self) -> None:
        """Let go of anything large that was made for the last rules, even while out of sight."""

    def changed(self) -> None:
        """Call it after any action, so that the bars follow too."""
        if self.display:
            self.show()
            self.post_message(self.Changed())

    def swallows(self, key: str) -> bool:
        """Sees every key before its binding does."""
        return False

    def set_view(self, view: str = "", **states: bool) -> None:
        """Say what there is to show, as classes. The stylesheet picks panels that fit the size."""
        classes = {*view.split(), *(state for state, holds in states.items() if holds)}
        if classes != self.classes:
            self.set_classes(classes)
