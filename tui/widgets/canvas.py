"""A widget that shows what a drawing function makes of some data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, cast

from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from tui.drawing.palette import Palette
from tui.widgets.paint_queue import PaintQueue
from tui.widgets.still import Still

Data = ParamSpec("Data")


class Room(NamedTuple):
    width: int
    height: int
    palette: Palette


class Captioned(list[Text]):
    """Lines with a caption for the bottom border, which saves a row."""

    def __init__(self, lines: Sequence[Text], caption: Text) -> None:
        super().__init__(lines)
        self.caption = caption


class Host(Protocol):
    """All that a canvas needs of the app that it is in."""

    paint_queue: PaintQueue

    @property
    def palette(self) -> Palette: ...


class Canvas(Still):
    """It draws when the data, the size or the theme changes, and sends only the lines that did."""

    ALLOW_MAXIMIZE = True

    @dataclass
    class Chosen(Message):
        """Text that was made clickable with the action choose(value) has been clicked."""

        value: Any

    def __init__(
        self, id: str, title: str = "", *, slow: bool = False, classes: str = "panel"
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._slow = slow
        self._draw: Callable[..., Sequence[Text]] = lambda _: []
        self._data: tuple[Any, ...] = ()
        self._drawn: tuple[Room, Style] | None = None
        self._lines: Sequence[Text] = ()
        self._strips: list[Strip] = []
        self._title = ""
        self._subtitle: str | Text = ""
        self.label(title)

    @property
    def host(self) -> Host:
        return cast(Host, self.app)

    def action_choose(self, value: object) -> None:
        self.post_message(self.Chosen(value))

    def label(self, title: str, subtitle: str | Text = "") -> None:
        if title != self._title:
            with self.only_row(0):
                self._title, self.border_title = title, Text(title)
        if not isinstance(self._lines, Captioned):
            self._set_subtitle(subtitle)

    def _set_subtitle(self, subtitle: str | Text) -> None:
        if subtitle != self._subtitle:
            with self.only_row(self.outer_size.height - 1):
                self._subtitle, self.border_subtitle = subtitle, Text.assemble(subtitle)

    def show(
        self,
        draw: Callable[Concatenate[Room, Data], Sequence[Text]],
        *data: Data.args,
        **_: Data.kwargs,
    ) -> None:
        if (draw, data) != (self._draw, self._data):
            self._draw, self._data = draw, data
            if not self._drawn:  # it has been out of sight, and is drawn when next rendered
                return
            if self._slow:
                self.host.paint_queue.add(self.repaint)
            else:
                self.repaint()

    def repaint(self) -> None:
        """A canvas that is out of sight waits until it is next rendered."""
        if self._drawn and self.is_on_screen and self.size.area:
            changed = self.paint()
            if changed:
                self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))
        else:
            self._drawn = None
            self.refresh()

    @property
    def text(self) -> str:
        return "\n".join(strip.text for strip in self._strips)

    def _surface(self) -> tuple[Room, Style]:
        return Room(*self.size, self.host.palette), self.base_style

    def paint(self) -> list[int]:
        """Returns the rows that have changed."""
        surface, console = self._surface(), self.app.console
        (room, base), same = surface, surface == self._drawn
        lines = self._draw(room, *self._data)
        if isinstance(lines, Captioned) or isinstance(self._lines, Captioned):
            self._set_subtitle(lines.caption if isinstance(lines, Captioned) else "")
        if not same:
            self._strips = [Strip.blank(room.width, base)] * room.height
        changed = []
        for y, (line, old) in enumerate(zip_longest(lines, self._lines if same else ())):
            if y < room.height and (line != old or (line and line.style != old.style)):
                own = console.get_style(line.style) if line else None  # render leaves it out
                strip = Strip(line.render(console) if line else ()).apply_style(base + own)
                self._strips[y] = strip.adjust_cell_length(room.width, base)
                changed.append(y)
        self._drawn, self._lines = surface, lines
        return changed if same else list(range(room.height))

    def render_afresh(self, crop: Region) -> list[Strip]:
        if self._drawn != self._surface() and self.size.area:
            if self._slow:
                self._drawn = self._drawn or (
                    Room(0, 0, self.host.palette),
                    self.base_style,
                )
                self.host.paint_queue.add(self.repaint)
            else:
                self.paint()
        return super().render_afresh(crop)

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        if y < len(self._strips):
            strip = self._strips[y]
            return (
                strip
                if strip.cell_length == width
                else strip.adjust_cell_length(width, self.base_style)
            )
        return Strip.blank(width, self.base_style)
