"""A widget that shows what a drawing function makes of some data."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec

from rich.text import Text
from textual.app import App
from textual.strip import Strip
from textual.widget import Widget

from tui.drawing.palette import Palette

if TYPE_CHECKING:
    from tui.app import BlackjackApp

Data = ParamSpec("Data")
_BREATH = 0.008  # seconds between slow drawings, in which keys are handled


class Room(NamedTuple):
    width: int
    height: int
    palette: Palette


class Captioned(list[Text]):
    """Lines with a caption for the bottom border, which saves a row."""

    def __init__(self, lines: Sequence[Text], caption: Text) -> None:
        super().__init__(lines)
        self.caption = caption


class Canvas(Widget):
    """It draws again only when the data, the size or the theme has changed."""

    app: "BlackjackApp"

    def __init__(
        self, id: str, title: str = "", *, slow: bool = False, classes: str = "panel"
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._slow = slow
        self._draw: Callable[..., Sequence[Text]] = lambda _: []
        self._data: tuple[Any, ...] = ()
        self._drawn: Room | None = None
        self._strips: list[Strip] = []
        self._title = ""
        self._subtitle: str | Text = ""
        self._captioned = False
        self.label(title)

    def label(self, title: str, subtitle: str | Text = "") -> None:
        if title != self._title:
            self._title, self.border_title = title, Text(title)
        if not self._captioned:
            self._set_subtitle(subtitle)

    def _set_subtitle(self, subtitle: str | Text) -> None:
        if subtitle != self._subtitle:
            self._subtitle, self.border_subtitle = subtitle, Text.assemble(subtitle)

    def show(
        self,
        draw: Callable[Concatenate[Room, Data], Sequence[Text]],
        *data: Data.args,
        **_: Data.kwargs,
    ) -> None:
        if (draw, data) != (self._draw, self._data):
            self._draw, self._data, self._drawn = draw, data, None
            if self._slow:
                self.app.easel.add(self)
            else:
                self.refresh()

    @property
    def room(self) -> Room:
        return Room(*self.size, self.app.palette)

    @property
    def text(self) -> str:
        return "\n".join(strip.text for strip in self._strips)

    def paint(self) -> None:
        self._drawn = room = self.room
        console, base, self._strips = self.app.console, self.rich_style, []
        lines = self._draw(room, *self._data)
        if self._captioned or isinstance(lines, Captioned):
            self._captioned = isinstance(lines, Captioned)
            self._set_subtitle(lines.caption if isinstance(lines, Captioned) else "")
        for line in lines[: room.height]:
            own = console.get_style(
                line.style
            )  # Text.render leaves it out where there are no spans
            strip = Strip(line.render(console)).apply_style(base + own)
            self._strips.append(strip.adjust_cell_length(room.width, base))

    def render_line(self, y: int) -> Strip:
        if self._drawn != self.room:
            if self._slow:
                self.app.easel.add(self)
            else:
                self.paint()
        if y < len(self._strips):
            return self._strips[y].adjust_cell_length(self.size.width, self.rich_style)
        return Strip.blank(self.size.width, self.rich_style)


class Easel:
    """Paints slow canvases one at a time, so that a screen full of plots never holds up a key."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self.waiting: dict[Canvas, None] = {}

    def add(self, canvas: Canvas) -> None:
        if not self.waiting:
            self._app.set_timer(_BREATH, self._paint_next)
        self.waiting[canvas] = None

    def _paint_next(self) -> None:
        canvas = next(iter(self.waiting))
        del self.waiting[canvas]
        if self.waiting:
            self._app.set_timer(_BREATH, self._paint_next)
        if canvas.size.area:
            canvas.paint()
        canvas.refresh()
