"""Ticks are round and evenly spaced as drawn, and a heat map has a scale."""

import random

import numpy as np
import pytest

from tui.drawing.axes import even_axis, round_steps
from tui.drawing.cell_styles import heat_scale, value_styler
from tui.drawing.palette import DARK
from tui.drawing.plot import Plot, Series, draw_plot


def test_an_axis_holds_its_data_and_wastes_little():
    luck = random.Random(1)
    for _ in range(500):
        low, span, cells = luck.uniform(-9, 9), 10 ** luck.uniform(-3, 4), luck.randrange(8, 60)
        axis = even_axis(low, low + span, cells, round_steps(span), 2, 7)
        assert axis.low <= low + 1e-9 and axis.high >= low + span - 1e-9
        assert len(axis.ticks) > 1 and span / (axis.high - axis.low) > 0.55
        assert f"{axis.ticks[1] - axis.ticks[0]:.4e}"[:6] in ("1.0000", "2.0000", "5.0000")


@pytest.mark.parametrize("log_y", [False, True])
@pytest.mark.parametrize("size", [(30, 11), (47, 14), (61, 19), (98, 27)])
def test_ticks_are_the_same_number_of_characters_apart(size, log_y):
    plot = Plot([Series("", [4, 21], [0.013, 0.97], "red")], log_y=log_y)
    lines = [line.plain for line in draw_plot(plot, *size, DARK)]
    rows = [y for y, line in enumerate(lines) if "┤" in line]
    columns = [x for x, mark in enumerate(lines[-2]) if mark == "┬"]
    for places in (rows, columns):
        assert len(places) > 2 and len(set(np.diff(places))) == 1
    assert len(lines[-1].split()) == len(columns)


def test_the_scale_runs_between_the_colours_of_a_loss_and_a_win():
    shades = [span.style for span in heat_scale(DARK).spans[1:-1]]  # between its two words
    ends = [value_styler(float, DARK)(value, 5).style for value in (-1, 0, 1)]
    assert [shades[0], shades[len(shades) // 2], shades[-1]] == ends
