"""A canvas for a chart's grid, whose cells can be clicked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rich.text import Text
from textual import events
from textual.message import Message

from engine.game.rules import Rules
from tui.drawing.grid import CellStyler, draw_grid
from tui.widgets.canvas import Canvas, Room
from tui.widgets.layout import draw_notice

POLICY_LEGEND = Text.assemble("h unsure  H sure  ", ("H", "underline italic"), " too close to call")


class GridCanvas(Canvas):
    @dataclass
    class Picked(Message):
        cell: int

    _cells: dict[tuple[int, int], int] | None = None

    def show_grid(
        self, rules: Rules, marked: int | None, styler: Callable[..., CellStyler], *data: Any
    ) -> None:
        """`styler(*data, palette)` says how each cell looks."""
        self.show(self._draw_grid, rules, marked, styler, data)

    def _draw_grid(
        self,
        room: Room,
        rules: Rules,
        marked: int | None,
        styler: Callable[..., CellStyler],
        data: tuple[Any, ...],
    ) -> list[Text]:
        grid = draw_grid(rules, styler(*data, room.palette), *room, marked, widest=5)
        self._cells = grid.cells
        return grid.lines or draw_notice(room, "The grid needs a larger window.")

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and self._cells and (offset.x, offset.y) in self._cells:
            self.post_message(self.Picked(self._cells[offset.x, offset.y]))
