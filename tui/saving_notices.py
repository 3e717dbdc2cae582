"""Telling the player when saving stops, and when it works again."""

from textual.dom import DOMNode

from engine.storage.database import Database
from tui.notices import tell


class SavingNotices:
    def __init__(self, node: DOMNode, database: Database) -> None:
        self._node, self._database = node, database
        self._told = ""

    def _problem(self) -> str:
        database = self._database
        if database.notice:
            return f"{database.notice}. You can play on, but nothing more will be saved."
        if database.keeps_nothing:
            return (
                f"{database.trouble}. Your hands are not being saved, and are lost if the app"
                " closes before that is mended. To save elsewhere, launch it with"
                " BLACKJACK_TUI_HOME set to another folder."
            )
        outlook = "Play on: the app keeps trying, and will say when all is saved."
        return database.trouble and f"{database.trouble}. {outlook}"

    def update(self) -> None:
        told, self._told = self._told, self._problem()
        if self._told == told:
            return
        self._node.app.clear_notifications()
        if self._told:
            tell(self._node, self._told, problem=True)
        else:
            tell(self._node, "Saving works again, and nothing was lost.")
