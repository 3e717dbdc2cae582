"""The count quiz between rounds."""

import re

from textual.app import ComposeResult
from textual.widgets import Static

from engine.common.errors import InputError, quote
from tui.screens.dialog import Dialog, text_field


class CountQuiz(Dialog[str]):
    """Answers with a remark on how it went."""

    heading, accept_label, leave_label = "What is the running count?", "Check", "Skip"

    def __init__(self, running: float, true: float) -> None:
        super().__init__()
        self._count, self._true = running, true

    def form(self) -> ComposeResult:
        yield Static(
            "Since the shuffle: +1 for each 2 to 6, −1 for each ten or ace.", classes="advice"
        )
        yield text_field("Running count", "count", "")

    def answer(self) -> str:
        typed = self.text("count").replace("−", "-")
        if not re.fullmatch(r"[+-]?\d{1,3}", typed):
            raise InputError(f"the count is a whole number, such as -2, not {quote(typed)}")
        verdict = "✓ Right:" if int(typed) == self._count else f"✗ Not {int(typed):+}:"
        return (
            f"{verdict} the running count was {self._count:+zg}, the true count {self._true:+z.1f}."
        )
