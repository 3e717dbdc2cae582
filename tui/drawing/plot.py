"""Line plots as styled text. The only module that imports plotext.

plotext has one global figure, raises on infinities and empty series, and hangs on points far
outside the limits. So call this from one thread; it cleans, clamps and thins what it is given.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import plotext
from numpy.typing import ArrayLike
from rich.style import Style
from rich.text import Text

from engine.game.holdings import Floats
from tui.drawing.axes import Axis, even_axis, round_steps
from tui.drawing.numbers import count_text
from tui.drawing.palette import Palette, blend

_MAX_POINTS = 200
_NOTHING = 1e-9  # on a log scale, anything smaller is rounding error
_LOW_PLOT = 9  # a plot of no more rows than this does without the x axis's line
_LOG_STEPS = (0.5, 1, 2, 3, 5, 10, 20)  # in powers of ten
_SHADE = 0.16
_FIRST_COLOUR = 20  # plotext's colour numbers only say which of our colours a character has
_MONO_MARKERS = ("braille", "+", "x", "o")
_COLOURED_RUN = re.compile(r"\x1b\[38;5;(\d+)m([^\x1b]*)|\x1b\[[\d;]*m|([^\x1b]+)")


@dataclass(frozen=True)
class Series:
    label: str  # one with no label is left out of the legend
    xs: ArrayLike
    ys: ArrayLike
    colour: str
    marker: str | None = None  # a character, to draw points instead of a line
    faint: bool = False  # a reference behind the lines
    front: bool = False  # drawn over the others, wherever it is in the legend
    spread: ArrayLike | None = None  # shaded this far to either side, behind every line


@dataclass(frozen=True)
class Plot:
    series: Sequence[Series]
    log_x: bool = False
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    x_text: Callable[[float], str] = count_text
    y_text: Callable[[float], str] = "{:zg}".format
    whole_y: bool = False
    log_y: bool = False  # it finds its own range, and 0 has a place at the bottom


class _Layer(NamedTuple):
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    colour: str
    marker: str
    joined: bool


_Axis = tuple[tuple[float, ...], tuple[str, ...]]  # where the ticks are, and their labels


def _points(series: Series, log_x: bool) -> tuple[Floats, Floats]:
    xs, ys = np.asarray(series.xs, np.float64), np.asarray(series.ys, np.float64)
    usable = np.isfinite(xs) & np.isfinite(ys) & ((xs > 0) | (not log_x))
    xs, ys = np.log10(xs[usable]) if log_x else xs[usable], ys[usable]
    if len(xs) > _MAX_POINTS and not series.marker:
        kept = np.unique(np.searchsorted(xs, np.linspace(xs[0], xs[-1], _MAX_POINTS)))
        xs, ys = xs[kept], ys[kept]
    return xs, ys


def _span(values: list[Floats], least: float) -> tuple[float, float]:
    joined = np.concatenate([np.empty(0), *values])
    low, high = (float(joined.min()), float(joined.max())) if len(joined) else (0.0, 0.0)
    return (low, high) if high - low > 1e-9 else (low, low + least)


class _Scale(NamedTuple):
    """The y axis."""

    bottom: float
    top: float
    ticks: list[float]
    height_of: Callable[[ArrayLike], Floats]


def _row_gap(rows: int) -> int:
    return 1 + (rows > 4)


def _linear_scale(plot: Plot, values: list[Floats], rows: int) -> _Scale:
    low, high = plot.y_range or _span(values, 1.0 if plot.whole_y else 0.1)
    steps = round_steps(high - low, plot.whole_y)
    return _Scale(*even_axis(low, high, rows, steps, _row_gap(rows), 7), np.asarray)


def _log_scale(values: list[Floats], rows: int) -> _Scale:
    """A learner can be exactly right, so 0 is set one tick under the least of the others."""
    low, high = _span([np.log10(ys[ys > _NOTHING]) for ys in values], 0.5)
    zero = any((ys <= _NOTHING).any() for ys in values)
    gap = 1 + (rows > 8)
    bottom, top, powers = even_axis(low, high, rows, _LOG_STEPS, gap, 9, ticks_under=1 + zero)
    # Half a power of ten is 3.16, which lies in the same row as 3.
    ticks = [(3 if power % 1 else 1) * 10.0 ** math.floor(power) for power in powers]
    ticks = [0, *ticks[1:]] if zero else ticks
    return _Scale(bottom, top, ticks, lambda ys: np.log10(np.maximum(ys, 10**bottom)))


def _x_axis(plot: Plot, values: list[Floats], columns: int) -> tuple[Axis, tuple[str, ...]]:
    """With room between the labels: plotext drops crowded ones in an order that varies."""
    low, high = plot.x_range or _span(values, 1.0)
    steps, gap = round_steps(high - low, least=high - low >= 1), 4
    while True:
        axis = even_axis(low, high, columns, steps, gap, 11)
        labels = tuple(plot.x_text(10**x if plot.log_x else x) for x in axis.ticks)
        longest = max(map(len, labels), default=0)
        needed = longest + longest // 2 + 1  # the last label is moved inward
        if gap >= needed:
            return axis, labels
        gap = needed


def _markers(plot: Plot, palette: Palette) -> list[str]:
    markers, lines = [], 0
    for series in plot.series:
        own = palette.mono and not series.marker and not series.faint
        usual = "·" if palette.mono and series.faint else series.marker or "braille"
        markers.append(_MONO_MARKERS[lines % 4] if own else usual)
        lines += own
    return markers


def legend(plot: Plot, palette: Palette) -> Text:
    """Drawn apart from the plot, because plotext's own covers the data."""
    entries = [
        Text.assemble(
            (marker.replace("braille", "┄" if series.faint else "━"), series.colour),
            " ",
            series.label,
        )
        for series, marker in zip(plot.series, _markers(plot, palette), strict=True)
        if series.label
    ]
    return Text("  ", palette.muted).join(sorted(entries, key=lambda entry: entry.plain[0] in "·┄"))


def draw_plot(plot: Plot, width: int, height: int, palette: Palette) -> list[Text]:
    if width < 14 or height < 4:
        return []
    points = [_points(series, plot.log_x) for series in plot.series]
    values, rows = [ys for _, ys in points], height - 1 - (height > _LOW_PLOT)
    scale = _log_scale(values, rows) if plot.log_y else _linear_scale(plot, values, rows)
    y_labels = tuple(map(plot.y_text, scale.ticks))
    margin = max(map(len, y_labels), default=0) + 1
    (left, right, x_ticks), x_labels = _x_axis(plot, [xs for xs, _ in points], width - margin)

    def across(xs: ArrayLike) -> tuple[float, ...]:
        return _snapped(xs, left, right, 2 * width)

    def up(ys: ArrayLike) -> tuple[float, ...]:
        return _snapped(scale.height_of(ys), scale.bottom, scale.top, 4 * height)

    ordered = sorted(
        zip(plot.series, points, _markers(plot, palette), strict=True),
        key=lambda each: each[0].front,
    )
    layers = [
        _Layer(across(xs), up(ys), series.colour, marker, joined=not series.marker)
        for series, (xs, ys), marker in ordered
    ]
    solid = [
        layer
        for layer, (series, _, _) in zip(layers, ordered, strict=True)
        if layer.joined and not series.faint
    ]
    x_axis, y_axis = (across(x_ticks), x_labels), (up(scale.ticks), y_labels)
    lines = _render(
        (*layers, *_showing_through(solid, width)), x_axis, y_axis, width, height, palette.muted
    )
    lines = [line.copy() for line in lines]
    for series in plot.series:
        if series.spread is not None:
            (xs, lows), (_, highs) = (_points(edge, plot.log_x) for edge in _edges(series))
            band = across(xs), up(lows), up(highs)
            _shade(lines[:rows], range(margin, width), band, series.colour, palette)
    return lines


def _edges(series: Series) -> list[Series]:
    middle, spread = np.asarray(series.ys), np.asarray(series.spread)
    return [replace(series, ys=middle + side * spread) for side in (-1, 1)]


def _shade(
    rows: list[Text],
    columns: range,
    band: tuple[tuple[float, ...], ...],
    colour: str,
    palette: Palette,
) -> None:
    """Tints the background, which takes no character from any line."""
    xs, lows, highs = band
    if not xs or lows == highs:
        return
    tint = Style(bgcolor=blend(palette.background, colour, _SHADE))
    for column, x in zip(columns, np.linspace(0, 1, len(columns)), strict=True):
        if xs[0] <= x <= xs[-1]:
            low, high = (
                min(int(np.interp(x, xs, edge) * len(rows)), len(rows) - 1)
                for edge in (lows, highs)
            )
            for row in rows[len(rows) - 1 - high : len(rows) - low]:
                row.pad_right(max(column + 1 - len(row), 0))
                row.stylize(tint, column, column + 1)


def _snapped(values: ArrayLike, low: float, high: float, dots: int) -> tuple[float, ...]:
    """From 0 to 1, in half dots: changes too small to see then leave a plot the same."""
    shares = ((np.asarray(values) - low) / (high - low)).clip(0, 1)
    return tuple((np.round(shares * 2 * dots) / (2 * dots)).tolist())


def _showing_through(lines: list[_Layer], width: int) -> Iterator[_Layer]:
    """A character has one colour, so lines that run together take turns to have it."""
    for turn, line in enumerate(lines[:-1]):
        if line.xs:
            own = np.linspace(0, 1, width)[turn :: len(lines) + 1]
            own = own[(own >= line.xs[0]) & (own <= line.xs[-1])]
            heights = np.interp(own, line.xs, line.ys)
            yield line._replace(xs=tuple(own.tolist()), ys=tuple(heights.tolist()), joined=False)


@lru_cache(maxsize=24)
def _render(
    layers: tuple[_Layer, ...], x_axis: _Axis, y_axis: _Axis, width: int, height: int, plain: str
) -> list[Text]:
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)
    plotext.theme("clear")
    plotext.xaxes(height > _LOW_PLOT, False)
    plotext.yaxes(True, False)
    plotext.scatter([0], [0], marker=" ")  # an empty plot would have no axes
    colours = list(dict.fromkeys(layer.colour for layer in layers))
    for xs, ys, colour, marker, joined in layers:
        if xs:
            draw = plotext.plot if joined else plotext.scatter
            draw(list(xs), list(ys), marker=marker, color=_FIRST_COLOUR + colours.index(colour))
    plotext.xlim(0, 1)
    plotext.ylim(0, 1)
    plotext.xticks(*map(list, x_axis))
    plotext.yticks(*map(list, y_axis))
    return [
        Text.assemble(
            *(
                (coloured or other, colours[int(number) - _FIRST_COLOUR] if number else plain)
                for number, coloured, other in _COLOURED_RUN.findall(line)
                if coloured or other
            )
        )
        for line in plotext.build().split("\n")[:height]
    ]
