"""What every tab has in common."""

from textual.message import Message
from textual.widget import Widget

from tui.keys import Keymap
from tui.session import Session


class Pane(Widget, can_focus=True):
    class Changed(Message):
        """Other keys may be possible now."""

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__()
        self.session, self.keymap = session, keymap

    @property
    def roomy(self) -> bool:
        return self.app.size.width >= 120 and self.app.size.height >= 36

    def show(self) -> None:
        """Bring the widgets up to date with the session. Cheap when nothing has changed."""
        raise NotImplementedError

    def show_training(self) -> None:
        """The trainer's status has changed."""

    def opened(self) -> None:
        """The user has come to this tab."""

    def changed(self) -> None:
        """Call it after any action, so that the bars follow too."""
        if self.display:
            self.show()
            self.post_message(self.Changed())

    def swallows(self, key: str) -> bool:
        """Sees every key before its binding does."""
        return False

    def lay_out(self, layout: str, *ids: str) -> None:
        """Display just these panels, placed as the stylesheet says for this layout."""
        width, height = self.app.size
        traits = {
            "tall": height >= 48 and self.roomy,
            "cramped": height < 12,
            "pairs": self.session.rules.splits and self.roomy,
            "wide": width >= 160,
        }
        classes = {layout, *(trait for trait, holds in traits.items() if holds)}
        if classes != self.classes:
            self.set_classes(classes)
        for panel in self.query(".panel"):
            if panel.display != (panel.id in ids):
                panel.display = panel.id in ids
