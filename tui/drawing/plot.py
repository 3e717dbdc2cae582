"""Line plots as styled text. The only module that imports plotext.

plotext has one global figure, raises on infinities and empty series, and hangs on points far
outside the limits. So call this from one thread; it cleans, clamps and thins what it is given.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import plotext
from numpy.typing import ArrayLike
from rich.text import Text

from engine.game.holdings import Floats
from tui.drawing.numbers import count_text
from tui.drawing.palette import Palette

_MAX_POINTS = 200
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


@dataclass(frozen=True)
class Plot:
    series: Sequence[Series]
    log_x: bool = False
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    x_text: Callable[[float], str] = count_text
    y_text: Callable[[float], str] = "{:zg}".format
    whole_y: bool = False


class _Layer(NamedTuple):
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    colour: str
    marker: str
    joined: bool


_Axis = tuple[tuple[float, ...], tuple[str, ...]]  # where the ticks are, and their labels


def _ticks(low: float, high: float, most: int, whole: bool) -> list[float]:
    rough = (high - low) / max(most, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    step = max(next(m * power for m in (1, 2, 5, 10) if m * power >= rough * 0.999), whole)
    ticks = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    if len(ticks) < 2 and most < 12 and step > whole:
        return _ticks(low, high, most + 1, whole)
    return [round(tick * step, 12) for tick in ticks]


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
    left, right = plot.x_range or _span([xs for xs, _ in points], 1.0)
    bottom, top = plot.y_range or _span([ys for _, ys in points], 1.0 if plot.whole_y else 0.1)
    # Few ticks: plotext drops crowded labels in an order that changes from run to run.
    x_count = min((width - 6) // (7 if plot.log_x else 5), 10)
    x_ticks = _ticks(left, right, x_count, whole=right - left >= 1)
    y_ticks = _ticks(bottom, top, min((height - 1) // 2, 5), plot.whole_y)

    def across(xs: ArrayLike) -> tuple[float, ...]:
        return _snapped(xs, left, right, 2 * width)

    def up(ys: ArrayLike) -> tuple[float, ...]:
        return _snapped(ys, bottom, top, 4 * height)

    layers = tuple(
        _Layer(across(xs), up(ys), series.colour, marker, joined=not series.marker)
        for series, (xs, ys), marker in zip(
            plot.series, points, _markers(plot, palette), strict=True
        )
    )
    solid = [
        layer
        for layer, series in zip(layers, plot.series, strict=True)
        if layer.joined and not series.faint
    ]
    x_axis = (across(x_ticks), tuple(plot.x_text(10**x if plot.log_x else x) for x in x_ticks))
    y_axis = (up(y_ticks), tuple(map(plot.y_text, y_ticks)))
    lines = _render(
        (*layers, *_showing_through(solid, width)), x_axis, y_axis, width, height, palette.muted
    )
    return [line.copy() for line in lines]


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
    plotext.xaxes(height > 9, False)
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
