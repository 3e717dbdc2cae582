"""Grids and plots on standard output, in colour where the terminal shows it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from rich.console import Console
from rich.text import Text

from engine.api.results.rows import AnyRow
from engine.api.results.tabulated import Tabulated
from engine.charts.chart import cells_of
from engine.game.rules import Rules
from engine.learning.verdicts import Certainty
from tui.drawing.cell_styles import heat_scale, move_cell, value_styler
from tui.drawing.grid import Block, CellStyler, StyledCell, blocks_of, draw_grid
from tui.drawing.palette import DARK
from tui.drawing.plot import Plot, draw_plot, legend


class Printer:
    def __init__(self) -> None:
        self._console = Console(highlight=False)
        mono = self._console.no_color or not self._console.color_system
        # The terminal's own colours are unknown, so plain text keeps them.
        self.palette = replace(DARK, mono=mono)
        self._plain = replace(self.palette, text="default")
        self.width = max(self._console.width, 60)

    def _print(self, lines: Iterable[Text]) -> None:
        with self._console.capture() as capture:
            for line in lines:
                self._console.print(line, soft_wrap=True)
        print("\n".join(line.rstrip() for line in capture.get().splitlines()))

    def plot(self, title: str, plot: Plot, height: int = 15) -> None:
        print(f"\n{title}")
        self._print(
            [*draw_plot(plot, min(self.width, 100), height, self._plain), legend(plot, self._plain)]
        )

    def grid(
        self, rules: Rules, styler: CellStyler, size: int, blocks: Sequence[Block] = ()
    ) -> None:
        """As many blocks side by side as the terminal holds."""
        blocks, block_width = blocks or blocks_of(rules), 10 * size + 6
        across = max(self.width // block_width, 1)
        for first in range(0, len(blocks), across):
            some = blocks[first : first + across]
            width = len(some) * block_width - 1
            print()
            self._print(draw_grid(rules, styler, width, 99, self._plain, None, some, size).lines)

    def values(
        self, rules: Rules, value_of: Callable[[int], float], blocks: Sequence[Block] = ()
    ) -> None:
        self.grid(rules, value_styler(value_of, self.palette), 6, blocks)
        if not self.palette.mono:
            self._print([heat_scale(self._plain)])

    def policy(
        self, rules: Rules, entries: dict[int, AnyRow], blocks: Sequence[Block] = ()
    ) -> None:
        def certainty(entry: AnyRow) -> Certainty:
            if entry["code"] is None:
                return Certainty.UNVISITED
            if entry.get("too_close"):
                return Certainty.TOO_CLOSE
            return Certainty.DECIDED if entry.get("decided", True) else Certainty.LEARNING

        def styler(cell: int, size: int) -> StyledCell:
            entry = entries[cell]
            wrong = not entry.get("optimal", True)
            return move_cell(self.palette, entry["code"] or "S", certainty(entry), wrong, size)

        self.grid(rules, styler, 3, blocks)


def rows_by_cell(result: Tabulated[Any], rules: Rules) -> dict[int, AnyRow]:
    return dict(zip(cells_of(rules).tolist(), result.states, strict=True))


def numbers(entries: dict[int, AnyRow], key: str) -> Callable[[int], float]:
    return lambda cell: np.nan if entries[cell][key] is None else float(entries[cell][key])
