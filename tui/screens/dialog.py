"""A form in a box: Enter accepts it, Escape leaves it, and bad input is explained in place."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Label, Static
from textual.widgets.button import ButtonVariant

from engine.common.errors import InputError
from tui.screens.base import Overlay
from tui.widgets.lists import SteadySelect

Answer = TypeVar("Answer")


def field(label: str, widget: Widget) -> Horizontal:
    return Horizontal(Label(label), widget, classes="field")


def text_field(
    label: str, id: str, value: object, placeholder: str = "", longest: int = 100
) -> Horizontal:
    text = "" if value is None else str(value)
    return field(label, Input(text, placeholder, id=id, compact=True, max_length=longest))


def choice_field(label: str, id: str, choices: Iterable[str], value: str) -> Horizontal:
    """A mapping gives the words to show for each choice."""
    shown = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    options = [(Text(words), each) for each, words in shown.items()]
    return field(label, SteadySelect(options, value=value, allow_blank=False, id=id, compact=True))


class Tick(Checkbox):
    """Textual's own shows an X either way, and only its colour tells which."""

    def on_mount(self) -> None:
        self.watch(self, "value", self._mark)

    def _mark(self) -> None:
        self.BUTTON_INNER = "✓" if self.value else " "
        self.refresh()


class Dialog(Overlay[Answer | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "Cancel"),
        Binding("q", "app.quit", "Quit", id="quit"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]
    heading, accept_label, leave_label = "", "OK", "Cancel"
    accept_look: ClassVar[ButtonVariant] = "primary"
    hint = "tab moves · esc closes"

    def form(self) -> ComposeResult:
        raise NotImplementedError

    def answer(self) -> Answer:
        """Raises InputError if the form is not right yet."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with _Box() as box:
            box.border_title, box.border_subtitle = self.heading, self.hint
            yield from self.form()
            yield Static(id="problem", markup=False)
            with Horizontal(id="buttons"):
                yield Button(self.accept_label, self.accept_look, id="accept", compact=True)
                yield Button(self.leave_label, id="leave", compact=True)

    def text(self, id: str) -> str:
        return self.query_one(f"#{id}", Input).value.strip()

    def action_leave(self) -> None:
        self.dismiss(None)

    def action_accept(self) -> None:
        try:
            self.dismiss(self.answer())
        except InputError as error:
            self.query_one("#problem", Static).update(str(error))

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_accept() if event.button.id == "accept" else self.action_leave()


class _Box(VerticalScroll, can_focus=False, inherit_bindings=False):
    pass


class Confirm(Dialog[bool]):
    AUTO_FOCUS = "#leave"
    accept_look = "error"  # it destroys something, and must not look like the default

    def __init__(self, heading: str, question: str, accept_label: str) -> None:
        super().__init__()
        self.heading, self._question, self.accept_label = heading, question, accept_label

    def form(self) -> ComposeResult:
        yield Static(self._question, markup=False)

    def answer(self) -> bool:
        return True
