"""The lessons on averaging and on step sizes."""

import math

import numpy as np
from rich.text import Text

from engine.lessons.averages import Averages, Darts
from tui.drawing.numbers import value_text
from tui.drawing.plot import Plot, Series
from tui.screens.learn.lesson import Lesson, LessonPage, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.layout import plot_lines, spaced

_DARTS = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000)
_STREAMS = ((False, 0.1), (True, 0.1), (True, 0.02), (False, 0.02))  # (shifts, α)


def _averaging(place: Place) -> LessonPage:
    darts = Darts.thrown(place.seed, _DARTS[place.step])
    count, estimate = len(darts.points), darts.estimates[-1]

    def scatter(room: Room) -> list[Text]:
        width, palette = min(room.width, 2 * room.height + 3), room.palette
        shown = slice(-width * room.height, None)  # more would fill the square in
        (xs, ys), inside = darts.points[shown].T, darts.inside[shown].astype(bool)
        turn = np.linspace(0, 2 * math.pi, 200)
        series = [
            Series("", np.cos(turn), np.sin(turn), palette.border, faint=True),
            Series(
                "outside",
                xs[~inside],
                ys[~inside],
                palette.lines[1],
                "x" if palette.mono else "braille",
            ),
            Series("inside", xs[inside], ys[inside], palette.lines[0], "braille"),
        ]
        plot = Plot(series, x_range=(-1, 1), y_range=(-1, 1), x_text="{:zg}".format)
        drawn, margin = plot_lines(room._replace(width=width), plot), (room.width - width) // 2
        for line in drawn:
            line.pad_left(margin)
        return drawn

    def error(room: Room) -> list[Text]:
        counts, marks = np.arange(1, count + 1), np.geomspace(1, count, 24)
        typical = math.sqrt(math.pi * (4 - math.pi)) / np.sqrt(marks)
        series = [
            Series("1.6/√N", marks, np.log10(typical), room.palette.muted, faint=True),
            Series(
                "error", counts, np.log10(abs(darts.estimates - math.pi)), room.palette.lines[0]
            ),
        ]
        plot = Plot(
            series, log_x=True, y_range=(-3, 0.5), y_text=lambda y: f"{10**y:g}", whole_y=True
        )
        return plot_lines(room, plot)

    title = f"{count:,} darts, {int(darts.inside.sum()):,} inside: π ≈ {estimate:.4f}"
    off_by = f"Off by {abs(estimate - math.pi):.4f}"
    return LessonPage(Panel(title, scatter), Panel(off_by, error), len(_DARTS) - 1)


def _step_size(place: Place) -> LessonPage:
    shifts, alpha = _STREAMS[place.variant]
    count = 100 * (place.step + 1)
    stream, counts = Averages.of_stream(place.seed, count, shifts, alpha), np.arange(1, count + 1)

    def curves(room: Room) -> list[Text]:
        colours = room.palette.lines
        series = [
            Series("truth", counts, stream.truth, room.palette.muted, faint=True),
            Series(f"α = {alpha:g}", counts, stream.constant, colours[1]),
            Series("mean (both kinds)", counts, stream.incremental, colours[0]),
        ]
        return plot_lines(room, Plot(series, y_range=(-1, 1)))

    def figures(room: Room) -> list[Text]:
        rows = [
            ["", "value", "keeps"],
            ["truth", value_text(stream.truth[-1]), ""],
            ["stored list", value_text(stream.stored[-1]), f"{count:,}"],
            ["incremental", value_text(stream.incremental[-1]), "2"],
            [f"α = {alpha:g}", value_text(stream.constant[-1]), "1"],
        ]
        gap = float(abs(stream.stored - stream.incremental).max())
        places = min(int(-math.log10(gap + 1e-99)), 12)
        return spaced(
            room,
            rows,
            f"The two means have agreed to {places} decimals all along.",
        )

    title = f"{count:,} returns of ±1 from a {'shifting' if shifts else 'steady'} game"
    return LessonPage(Panel(title, curves), Panel("Three averages", figures), 9)


AVERAGING = Lesson("Averaging", _averaging)
STEP_SIZE = Lesson("Step size", _step_size, len(_STREAMS))
