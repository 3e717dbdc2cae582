"""The spot check of the running count, between rounds."""

import re
from time import monotonic
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from engine.charts.systems import TAG_PARTS
from engine.common.errors import InputError, quote
from tui.drawing.counting import counts_text, tag_text
from tui.screens.dialog import Dialog, text_field


class Reply(NamedTuple):
    said: float
    seconds: float

    def is_right(self, running: float) -> bool:
        return round(self.said * TAG_PARTS) == round(running * TAG_PARTS)


class CountQuiz(Dialog[Reply]):
    """It is not told the count."""

    heading, accept_label, leave_label = "Spot check: what is the running count?", "Check", "Skip"

    def __init__(self, system: str) -> None:
        super().__init__()
        self._system, self._asked_at = system, monotonic()

    def form(self) -> ComposeResult:
        advice = f"By {self._system}, of every card seen since the shuffle, this hand's too."
        yield Static(advice, classes="advice", markup=False)
        yield text_field("Running count", "count", "")

    def answer(self) -> Reply:
        typed = self.text("count").replace("−", "-")
        if not re.fullmatch(r"[+-]?(\d{1,4}|\d{0,4}\.\d{1,3})", typed):
            raise InputError(f"the count is a number, such as -2, not {quote(typed)}")
        return Reply(float(typed), monotonic() - self._asked_at)


def verdict_words(reply: Reply | None, running: float, true: float) -> str:
    if reply is None:
        verdict = "Skipped:"
    else:
        verdict = "✓ Right:" if reply.is_right(running) else f"✗ Not {tag_text(reply.said)}:"
    return f"{verdict} before this hand the running count was {counts_text(running, true)}."
