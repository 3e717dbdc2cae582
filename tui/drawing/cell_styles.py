"""How a grid's cells look: as moves, or as values."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from rich.style import Style
from rich.text import Text

from engine.charts.chart import CODES
from engine.learning.verdicts import Certainty
from tui.drawing.grid import CellStyler, StyledCell
from tui.drawing.palette import Palette, blend, on

if TYPE_CHECKING:  # `solve` draws its chart without loading the learners
    from engine.learning.estimates import ActionValues


@lru_cache(maxsize=1024)
def move_cell(palette: Palette, code: str, certainty: int, wrong: bool, size: int) -> StyledCell:
    """Capitals are decided, and underlined if too close to call; small letters are still open."""
    if certainty == Certainty.UNVISITED:
        return StyledCell("·", Style(color=palette.border), 1)
    colour, text = palette.moves[CODES[code][0]], code if size > 2 else code[0]
    if certainty == Certainty.LEARNING:
        text, style = text.lower(), Style(color=colour)
    else:
        tint = blend(palette.background, colour, 0.3 if palette.dark else 0.24)
        style = on(blend(colour, palette.text, 0.45), tint, True)
        style += Style(underline=True, italic=True) if certainty == Certainty.TOO_CLOSE else None
    if wrong:
        return StyledCell(text, on(palette.background, palette.bad, True), 9, "!")
    return StyledCell(text, style, (Certainty.DECIDED - certainty) * 2)


def learned_styler(
    action_values: "ActionValues | None", palette: Palette, wrong: NDArray[np.bool_] | None = None
) -> CellStyler:
    if action_values is None:
        return lambda _, size: move_cell(palette, "S", Certainty.UNVISITED, False, size)
    chart, certainty = action_values.chart, action_values.certainty.tolist()
    return lambda cell, size: move_cell(
        palette, chart.code(cell), certainty[cell], wrong is not None and bool(wrong[cell]), size
    )


def heat_scale(palette: Palette, low: str = "lose −1", high: str = "+1 win") -> Text:
    """The key to a heat map: its colours in order, between the values of its ends."""
    shades = ((" ", palette.heat(share)) for share in np.linspace(0, 1, 15))
    return Text.assemble((f"{low} ", palette.muted), *shades, (f" {high}", palette.muted))


def value_styler(value_of: Callable[[int], float], palette: Palette) -> CellStyler:
    """A heat map from −1 to +1, with as many digits as fit."""

    def styled(cell: int, size: int) -> StyledCell:
        value = value_of(cell)
        if math.isnan(value):
            return StyledCell("·", Style(color=palette.border), -9)
        text = f"{value:+z.{2 if size > 4 else 1}f}".replace("0.", ".")[: size - 1]
        return StyledCell(text if size > 3 else "", palette.heat((value + 1) / 2))

    return styled
