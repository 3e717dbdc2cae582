"""Telling the player when saving stops, and when it works again."""

from textual.dom import DOMNode

from engine.storage.database import Database
from tui.notices import tell


class SavingNotices:
    def __init__(self, node: DOMNode, database: Database) -> None:
        self._node, self._database = node, database
        self._problem = ""

    def update(self) -> None:
        for_good = self._database.notice
        told, self._problem = self._problem, for_good or self._database.trouble
        if self._problem == told:
            return
        self._node.app.clear_notifications()
        if for_good:
            outlook = "You can play on, but nothing more will be saved."
        else:
            outlook = "Play on: the app keeps trying, and will say when all is saved."
        if self._problem:
            tell(self._node, f"{self._problem}. {outlook}", problem=True)
        else:
            tell(self._node, "Saving works again, and nothing was lost.")
