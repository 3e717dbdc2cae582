"""Line plots as styled text. The only module that imports plotext.

plotext has one global figure, raises on infinities and empty series, and hangs on points far
outside the limits. So call this from one thread; it cleans, clamps and thins what it is given.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import plotext
from numpy.typing import ArrayLike
from rich.text import Text

from engine.game.holdings import Floats
from tui.drawing.numbers import count_text
from tui.drawing.palette import Palette

_MAX_POINTS = 200
_FIRST_COLOUR = 20  # plotext's colour numbers only say which series a character belongs to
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
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)
    plotext.theme("clear")
    plotext.xaxes(height > 9, False)
    plotext.yaxes(True, False)
    plotext.scatter([left], [bottom], marker=" ")  # an empty plot would have no axes
    markers = _markers(plot, palette)
    for index, ((xs, ys), marker) in enumerate(zip(points, markers, strict=True)):
        if len(xs):
            draw = plotext.scatter if plot.series[index].marker else plotext.plot
            xs, ys = xs.clip(left, right), ys.clip(bottom, top)
            draw(xs.tolist(), ys.tolist(), marker=marker, color=_FIRST_COLOUR + index)
    _show_through(plot, points, markers, np.linspace(left, right, width), (bottom, top))
    plotext.xlim(left, right)
    plotext.ylim(bottom, top)
    # Crowded labels would be dropped by plotext in an order that changes from run to run.
    x_ticks = _ticks(
        left, right, min((width - 6) // (7 if plot.log_x else 5), 10), right - left >= 1
    )
    plotext.xticks(x_ticks, [plot.x_text(10**x if plot.log_x else x) for x in x_ticks])
    y_ticks = _ticks(bottom, top, min((height - 1) // 2, 5), plot.whole_y)
    plotext.yticks(y_ticks, [plot.y_text(y) for y in y_ticks])
    return [_styled(line, plot, palette) for line in plotext.build().split("\n")[:height]]


def _show_through(
    plot: Plot,
    points: list[tuple[Floats, Floats]],
    markers: list[str],
    columns: Floats,
    limits: tuple[float, float],
) -> None:
    """A character has one colour, so lines that run together take turns to have it."""
    lines = [i for i, series in enumerate(plot.series) if not (series.marker or series.faint)]
    for turn, index in enumerate(lines[:-1]):
        (xs, ys), own = points[index], columns[turn :: len(lines) + 1]
        if len(xs) and len(own := own[(own >= xs[0]) & (own <= xs[-1])]):
            heights = np.interp(own, xs, ys.clip(*limits)).tolist()
            plotext.scatter(
                own.tolist(), heights, marker=markers[index], color=_FIRST_COLOUR + index
            )


def _styled(line: str, plot: Plot, palette: Palette) -> Text:
    text = Text()
    for index, coloured, plain in _COLOURED_RUN.findall(line):
        if coloured or plain:
            text.append(
                coloured or plain,
                plot.series[int(index) - _FIRST_COLOUR].colour if index else palette.muted,
            )
    return text
