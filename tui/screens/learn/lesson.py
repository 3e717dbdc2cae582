"""What a lesson is: a function from where the student has got to, to a page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text

from engine.game.playback import Round
from engine.game.rules import TEXTBOOK, Rules
from engine.learning.estimates import ActionValues
from tui.widgets.canvas import Room
from tui.widgets.felt import Scene, draw_felt


class Place(NamedTuple):
    seed: int
    step: int = 0
    variant: int = 0
    last_hand: Round | None = None
    action_values: ActionValues | None = None
    rules: Rules = TEXTBOOK  # of the table


class Panel(NamedTuple):
    title: str
    draw: Callable[[Room], Sequence[Text]]
    felt: bool = False


class LessonPage(NamedTuple):
    left: Panel
    right: Panel
    last_step: int


class Lesson(NamedTuple):
    title: str  # its heading in assets/lessons.md
    page: Callable[[Place], LessonPage]  # runs the experiment, off the UI thread
    variants: int = 1


def felt_panel(title: str, played: Round) -> Panel:
    scene = Scene.of(played, len(played.dealer.cards), 1)
    return Panel(title, lambda room: draw_felt(room, scene), felt=True)
