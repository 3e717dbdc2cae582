"""The policy grid and the value curves, which Play and Train both show."""

from collections.abc import Callable

import numpy as np
from rich.text import Text

from engine.charts.chart import shown_state, stands_by_itself
from engine.live.report import Report
from tui.drawing.cell_styles import learned_styler
from tui.drawing.curves import value_curves
from tui.drawing.grid import CellStyler
from tui.drawing.palette import Palette
from tui.widgets.canvas import Room
from tui.widgets.layout import plot_lines

ValueOf = Callable[[int], float]


def policy_styler(report: Report | None, mark_wrong: bool, palette: Palette) -> CellStyler:
    wrong = report.wrong_cells if report and mark_wrong else None
    return learned_styler(report.control if report else None, palette, wrong)


def fixed_values(report: Report) -> tuple[ValueOf, ValueOf]:
    rules = report.settings.rules
    return (
        lambda cell: float(report.prediction.values[shown_state(rules, cell), 0]),
        lambda cell: (
            np.nan
            if stands_by_itself(rules, cell)
            else float(report.prediction_truth[shown_state(rules, cell)])
        ),
    )


def learned_values(report: Report) -> tuple[ValueOf, ValueOf]:
    """The value of the best move: as estimated, and as the estimate tends to."""
    rules = report.settings.rules
    learned, exact = (
        np.fmax.reduce(report.control.values, axis=1),
        np.fmax.reduce(report.limit.q, axis=1),
    )
    return (
        lambda cell: float(learned[shown_state(rules, cell)]),
        lambda cell: (
            np.nan if stands_by_itself(rules, cell) else float(exact[shown_state(rules, cell)])
        ),
    )


def draw_values(room: Room, report: Report | None, up: int, learned: bool) -> list[Text]:
    nothing: tuple[ValueOf, ValueOf] = (lambda _: np.nan, lambda _: np.nan)
    values = (learned_values if learned else fixed_values)(report) if report else nothing
    totals = range(4 if room.width >= 50 else 12, 22)
    return plot_lines(room, value_curves(*values, up, room.palette, totals))
