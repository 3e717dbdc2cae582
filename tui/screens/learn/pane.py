"""The Learn tab: a lesson's text above its experiment."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from tui.background import work
from tui.keys import Keymap, bindings
from tui.screens.learn.counting import COUNTING
from tui.screens.learn.course import LESSONS, WORDS
from tui.screens.learn.lesson import LessonPage, Panel, Place
from tui.screens.learn.your_hand import YOUR_HAND
from tui.screens.pane import Pane
from tui.session import Session
from tui.widgets.canvas import Canvas, Room
from tui.widgets.layout import draw_notice, emphasised, wrapped
from tui.widgets.right_of_way import yielding

_WAITING = "Setting up. The first time, this compiles for a few seconds."


def _draw_text(room: Room, text: str, keymap: Keymap) -> list[Text]:
    width = min(room.width - 2, 116)
    lines = wrapped(width, emphasised(text, keymap, room.palette))
    margin = Text(" " * ((room.width - width) // 2))
    return [Text()] * ((room.height - len(lines)) // 2) + [margin + line for line in lines]


def _draw_panel(room: Room, panel: Panel) -> Sequence[Text]:
    """What does not fill a large panel goes in its middle."""
    lines = panel.draw(room)
    if not lines or room.height - len(lines) < 8:
        return lines
    left = min(len(line.plain) - len(line.plain.lstrip()) for line in lines if line.plain)
    right = max(len(line.plain.rstrip()) for line in lines)
    margin = Text(" " * ((room.width - right - left) // 2))
    return [Text()] * ((room.height - len(lines)) // 2) + [margin + line for line in lines]


class LearnPane(Pane):
    BINDINGS = bindings("learn")

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self._text = Canvas("text")
        self._panels = Canvas("experiment", slow=True), Canvas("result", slow=True)
        self._lesson = 0
        self._places: list[Place] = []
        self._page: LessonPage | None = None
        self._asked = self._in_hand = 0  # requests so far, and the one in hand

    def compose(self) -> ComposeResult:
        yield from (self._text, *self._panels)

    def opened(self) -> None:
        self._places = self._places or [Place(self.session.settings.seed)] * len(LESSONS)
        self._open_lesson(self._lesson)

    def _open_lesson(self, index: int) -> None:
        self._lesson, self._page = index % len(LESSONS), None
        game = self.session.game
        if LESSONS[self._lesson] is YOUR_HAND:
            self._go(step=0, last_hand=game.previous, action_values=game.action_values)
        else:
            self._go(rules=self.session.rules)

    def show_training(self) -> None:
        place, action_values = self._places[self._lesson], self.session.game.action_values
        if LESSONS[self._lesson] is YOUR_HAND and action_values is not place.action_values:
            self._go(action_values=action_values)
        elif LESSONS[self._lesson] is COUNTING and place.rules != self.session.rules:
            self._go(rules=self.session.rules)

    def _go(self, **changes: object) -> None:
        self._places[self._lesson] = self._places[self._lesson]._replace(**changes)  # type: ignore[arg-type]
        self._asked += 1
        if not self._in_hand:
            self._run()
        self.changed()

    def _run(self) -> None:
        self._in_hand = self._asked
        job = partial(LESSONS[self._lesson].page, self._places[self._lesson])
        work(self, yielding(job), self._ran, partial(self._ran, None))

    def _ran(self, page: LessonPage | None) -> None:
        """Keys pressed meanwhile have moved the place on, and only the latest is shown."""
        if self._in_hand < self._asked:
            self._run()
        else:
            self._page, self._in_hand = page, 0
            self.changed()

    def show(self) -> None:
        lesson = LESSONS[self._lesson]
        source, text = WORDS[lesson.title]
        working = self._in_hand and lesson is not YOUR_HAND  # that is always about to be redrawn
        self._text.label(
            f"Lesson {self._lesson + 1} of {len(LESSONS)}: {lesson.title}",
            "working…" if working else f"Sutton & Barto: {source}",
        )
        self._text.show(_draw_text, text, self.keymap)
        for index, canvas in enumerate(self._panels):
            panel = (self._page.left, self._page.right)[index] if self._page else None
            canvas.set_class(bool(panel and panel.felt), "felt")
            canvas.label(panel.title if panel else "")
            if panel:
                canvas.show(_draw_panel, panel)
            else:
                canvas.show(draw_notice, _WAITING if self._in_hand and not index else "")

    def status(self) -> list[str]:
        return [f"Next: {lesson.title}" for lesson in LESSONS[self._lesson + 1 :][:1]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "try_it":
            return (
                bool(self._page and self._places[self._lesson].step < self._page.last_step) or None
            )
        return action != "vary" or LESSONS[self._lesson].variants > 1

    def action_try_it(self) -> None:
        self._go(step=self._places[self._lesson].step + 1)

    def action_vary(self) -> None:
        self._go(variant=(self._places[self._lesson].variant + 1) % LESSONS[self._lesson].variants)

    def action_again(self) -> None:
        self._go(step=0, seed=self._places[self._lesson].seed + 1)

    def action_next_lesson(self) -> None:
        self._open_lesson(self._lesson + 1)

    def action_previous_lesson(self) -> None:
        self._open_lesson(self._lesson - 1)
