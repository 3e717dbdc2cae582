"""A canvas for a chart's grid, whose cells can be clicked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rich.text import Text
from textual import events
from textual.message import Message

from engine.game.rules import Rules
from engine.game.states import hand_and_up
from tui.drawing.grid import (
    CellStyler,
    Grid,
    block_names,
    blocks_of,
    cell_height,
    draw_grid,
    readable_blocks,
)
from tui.widgets.canvas import Canvas, Room
from tui.widgets.layout import draw_notice

POLICY_LEGEND = Text.assemble("h unsure  H sure  ", ("H", "underline italic"), " too close to call")


class GridCanvas(Canvas):
    @dataclass
    class Picked(Message):
        cell: int

    def __init__(self, id: str, *, slow: bool = False, follows: bool = False) -> None:
        """Where the blocks are too many to read, one that `follows` shows the marked cell's."""
        self._follows, self._row = follows, 0
        self._grid = Grid()
        self._heading = ""
        self._listed = ("", "")  # the title's list of blocks, and what to show in its place
        super().__init__(id, slow=slow)

    def label(self, title: str, subtitle: str | Text = "") -> None:
        """Where the title lists the blocks, one that is shown alone is put in brackets.

        The list is left out if the grid names them all itself.
        """
        self._heading = title
        super().label(self._title, subtitle)
        self._name_blocks()

    def _name_blocks(self) -> None:
        title, (listed, shown) = self._heading, self._listed
        if title.endswith(listed):
            title = title.removesuffix(listed) + shown
        super().label(title, self._subtitle)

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
        blocks = blocks_of(rules)
        if marked is not None:
            self._row = hand_and_up(marked)[0]
        if self._follows:
            blocks = readable_blocks(rules, room.width, self._row)
        tall = cell_height(room.width, room.height, blocks)
        styled = styler(*data, room.palette)
        grid = draw_grid(rules, styled, *room, marked, blocks, widest=5 * tall, tall=tall)
        listed, first = f": {block_names(rules)}", blocks[0][0]
        if len(blocks) == 1:
            self._listed = listed, listed.replace(first, f"[{first}]")
        else:
            self._listed = listed, "" if grid.titled else listed
        self._grid = grid
        self._name_blocks()
        return grid.lines or draw_notice(room, "The grid needs a larger window.")

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (cell := self._grid.cell_at(*offset)) is not None:
            self.post_message(self.Picked(cell))
