"""What every tab has in common."""

from typing import TYPE_CHECKING

from textual.widget import Widget

from tui.session import Session

if TYPE_CHECKING:
    from tui.app import BlackjackApp


class Pane(Widget, can_focus=True):
    app: "BlackjackApp"

    @property
    def session(self) -> Session:
        return self.app.session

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
        self.app.main.show()

    def swallows(self, key: str) -> bool:
        """Sees every key before its binding does."""
        return False

    def reveal_only(self, *ids: str) -> None:
        """Of the children that have ids, display just these."""
        for child in self.query(".panel"):
            if child.display != (child.id in ids):
                child.display = child.id in ids
