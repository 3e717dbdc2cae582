"""What every drill has in common."""

from collections.abc import Callable
from typing import NamedTuple

from engine.game.playback import Question
from tui.keys import Keymap
from tui.session import Session
from tui.widgets.canvas import Canvas


class Panels(NamedTuple):
    felt: Canvas
    score: Canvas
    guide: Canvas
    answers: Canvas


class Exercise:
    """One drill, for as long as it stays chosen. The pane hands it the keys."""

    question: Question | None = None  # of a hand that waits for a move

    def __init__(self, session: Session, keymap: Keymap, clock: Callable[[], float]) -> None:
        self.session, self.keymap, self._clock = session, keymap, clock
        self._asked_at = 0.0

    def start_clock(self) -> None:
        self._asked_at = self._clock()

    def seconds(self) -> float:
        return self._clock() - self._asked_at

    def show(self, panels: Panels) -> None:
        raise NotImplementedError

    def opened(self) -> None:
        """The user has come back from another tab."""

    def status(self) -> list[str]:
        return []

    def labels(self) -> dict[str, str]:
        """Those of `go_on` and `stop` that apply now, each with its name in the key bar."""
        return {}

    def move(self, move: int) -> None: ...

    def go_on(self) -> None: ...

    def stop(self) -> None: ...

    def takes(self, key: str) -> bool:
        """Whether the key is part of an answer, and so means nothing else."""
        return False
