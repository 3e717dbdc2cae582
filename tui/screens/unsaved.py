"""The question before quitting with hands that could be written nowhere."""

from pathlib import Path

from tui.screens.dialog import Confirm


class QuitUnsaved(Confirm):
    leave_label = "Stay"

    def __init__(self, folder: Path) -> None:
        question = (
            f"Your latest hands and answers cannot be written to {folder}, and quitting now"
            " loses them. Stay and make room there, and they are saved at once."
        )
        super().__init__("Not saved yet", question, "Quit and lose them")
