"""Bars that stand on, or hang from, a row of names.

A bar is solid as far as its estimate is sure, and pale from there to its tip. So it is seen to grow
as its error shrinks. Behind it stands the exact value, in grey.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from tui.drawing.palette import Palette, blend, on

EIGHTHS = " ▁▂▃▄▅▆▇█"
_MONO = "█▒░ "  # sure, a guess, exact, nothing
_SURE, _GUESS, _EXACT, _NOTHING = range(4)
_GUTTER = 7  # for the rows' headings and the scale


class Column(NamedTuple):
    name: Text
    value: float = 0.0
    doubt: float = 0.0  # this much of the value may be luck
    exact: float = 0.0


class Slots(NamedTuple):
    """Where the columns go across a panel."""

    gutter: int
    margin: int
    width: int  # of each, with the gap that follows it

    @classmethod
    def across(cls, width: int, columns: int, most: int = 12) -> "Slots":
        each = min(max((width - _GUTTER + 1) // columns, 2), most)
        spare = max(width + 1 - each * columns, 0)
        gutter = min(spare, _GUTTER)
        return cls(gutter, (spare - gutter) // 2, each)

    def row(self, heading: str, cells: Sequence[Text], palette: Palette) -> Text:
        line = Text.assemble(" " * self.margin, (f"{heading:>6} "[-self.gutter :], palette.muted))
        for cell in cells:
            left = max(self.width - cell.cell_len - 1, 0) // 2
            line.append(" " * left).append_text(cell).append(
                " " * (self.width - left - cell.cell_len)
            )
        return line


def colour_of(value: float, palette: Palette) -> str:
    return palette.good if value > 0 else palette.bad


def _cell(reaches: Sequence[int], upward: bool, colours: Sequence[str] | None) -> tuple[str, Style]:
    """`reaches` says how many eighths of this cell each layer covers, from the front one back."""
    layers = [
        next((layer for layer, reach in enumerate(reaches) if reach > eighth), _NOTHING)
        for eighth in range(8)
    ]
    if colours is None:
        return _MONO[layers[3]], Style()
    # A cell has two colours. The bar's tip matters more than where its sure part ends.
    near, far = layers[0], layers[-1]
    filled = sum(layer <= max(near, _GUESS) and layer != far for layer in layers)
    if near == far:
        return (" ", Style()) if near == _NOTHING else ("█", on(colours[near], colours[near]))
    if upward:
        return EIGHTHS[filled], on(colours[near], colours[far])
    return EIGHTHS[8 - filled], on(colours[far], colours[near])


def _slice(column: Column, row: int, unit: float, width: int, palette: Palette) -> Text:
    """One row of a bar, counted from its foot. The unit is a row's worth, negative downward."""
    heights = (
        column.value / unit - column.doubt / abs(unit),
        column.value / unit,
        column.exact / unit,
    )
    reaches = [round(8 * (height - row)) for height in heights]
    solid, ground = colour_of(unit, palette), palette.background
    colours = (solid, blend(ground, solid, 0.4), blend(ground, palette.muted, 0.4), ground)
    (bar, style), (flank, grey) = (
        _cell(layers, unit > 0, None if palette.mono else colours)
        for layers in (reaches, (0, 0, reaches[_EXACT]))
    )
    left, right = (int(width > least and bool(column.exact)) for least in (3, 1))
    return Text.assemble(
        (flank * left, grey), (bar * (width - left - right), style), (flank * right, grey)
    )


def draw_columns(
    columns: Sequence[Column],
    span: tuple[float, float],
    heading: str,
    slots: Slots,
    height: int,
    palette: Palette,
) -> list[Text]:
    """The span is that of the values, which are shares of a bet. Longer bars are cut short."""
    low, high, rows = min(span[0], -1e-9), max(span[1], 1e-9), max(height - 1, 2)
    above = min(range(1, rows), key=lambda up: max(high / up, -low / (rows - up)))
    unit = max(high / above, -low / (rows - above))

    def side(count: int, unit: float) -> list[Text]:
        reach = f"{count * unit:+.{1 if abs(count * unit) > 0.005 else 2}%}"
        return [
            slots.row(
                reach * (row == count - 1 and any(each.value or each.exact for each in columns)),
                [_slice(each, row, unit, slots.width - 1, palette) for each in columns],
                palette,
            )
            for row in range(count)
        ]

    names = slots.row(heading, [column.name for column in columns], palette)
    return [*side(above, unit)[::-1], names, *side(rows - above, -unit)]


def chip(text: str, width: int, style: Style | str) -> Text:
    return Text.assemble((text.rjust((width + len(text) + 1) // 2).ljust(width), style))


def columns_legend(palette: Palette, *, exact: bool) -> Text:
    colours = [palette.good, blend(palette.background, palette.good, 0.4)]
    colours += [blend(palette.background, palette.muted, 0.4)] * exact
    return Text("  ", palette.muted).join(
        Text.assemble((mark if palette.mono else "■", colour), f" {name}")
        for mark, colour, name in zip(_MONO, colours, ("sure", "a guess", "exact"), strict=False)
    )
