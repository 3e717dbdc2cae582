"""The heat map, and the plots of a run's course."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from rich.text import Text

from engine.game.moves import MOVE_NAMES, moves_in
from engine.live.report import Report
from tui.drawing.cell_styles import value_styler
from tui.drawing.curves import guide
from tui.drawing.grid import CellStyler
from tui.drawing.palette import Palette
from tui.drawing.plot import Plot, Series
from tui.widgets.canvas import Room
from tui.widgets.estimates import MOVE_LETTERS
from tui.widgets.layout import draw_notice, plot_lines
from tui.widgets.learning import fixed_values, learned_values


def heat_styler(report: Report | None, predicted: bool, palette: Palette) -> CellStyler:
    values = fixed_values if predicted else learned_values
    return value_styler(values(report)[0] if report else lambda _: np.nan, palette)


def _history(
    room: Room, report: Report | None, plot: Callable[[Report, list[int]], Plot]
) -> list[Text]:
    if not (report and report.milestones):
        return draw_notice(room, "No episodes yet")
    drawn = plot(report, [each.episodes for each in report.milestones])
    if max(report.control.episodes, report.prediction.episodes) < 10:
        drawn = replace(drawn, x_range=(0, 1))  # 1 to 10, or ticks would fall between episodes
    return plot_lines(room, drawn)


def _percent(share: float) -> str:
    return f"{100 * share:zg}%"


def draw_rates(room: Room, report: Report | None) -> list[Text]:
    colours = {"win": room.palette.good, "draw": room.palette.muted, "loss": room.palette.bad}

    def plot(report: Report, xs: list[int]) -> Plot:
        rates = np.array([each.rates for each in report.milestones]).T[::-1]
        series = [
            Series(name, xs, ys, colours[name]) for name, ys in zip(colours, rates, strict=True)
        ]
        return Plot(series, log_x=True, y_range=(0, 0.8), y_text=_percent)

    if report and not all(each.rates for each in report.milestones):
        return draw_notice(room, "Test hands are dealt once the game is compiled")
    return _history(room, report, plot)


def draw_return(room: Room, report: Report | None) -> list[Text]:
    def plot(report: Report, xs: list[int]) -> Plot:
        ys = [each.expected_return for each in report.milestones]
        optimum = guide(
            f"best {report.optimal_return:+.3f}", xs, report.optimal_return, room.palette
        )
        return Plot([optimum, Series(f"{ys[-1]:+.3f}", xs, ys, room.palette.lines[0])], log_x=True)

    return _history(room, report, plot)


def draw_error(room: Room, report: Report | None) -> list[Text]:
    def plot(report: Report, _: list[int]) -> Plot:
        xs, ys = np.array(report.prediction_errors).T
        series = Series(f"now {ys[-1]:.4f}", xs, np.log10(ys), room.palette.lines[1])
        return Plot(
            [series], log_x=True, y_range=(-3, 0), y_text=lambda y: f"{10**y:g}", whole_y=True
        )

    return _history(room, report, plot)


def draw_wrong_cells(room: Room, report: Report | None) -> list[Text]:
    def plot(report: Report, xs: list[int]) -> Plot:
        xs = [*xs, report.control.episodes]
        ys = [*(each.wrong_cells for each in report.milestones), int(report.wrong_cells.sum())]
        series = Series(f"now {ys[-1]}", xs, ys, room.palette.lines[3])
        return Plot([series], log_x=True, y_range=(0, max(*ys, 1)), whole_y=True)

    return _history(room, report, plot)


def draw_cell_history(room: Room, report: Report | None, cell: int) -> list[Text]:
    def plot(report: Report, xs: list[int]) -> Plot:
        state, legal = report.control.cell_moves(cell)
        q, moves = np.array([each.q[state] for each in report.milestones]), moves_in(legal)
        exact = [
            guide("exact" * (move == moves[0]), xs, report.limit.q[state, move], room.palette)
            for move in moves
        ]
        names = MOVE_NAMES if room.width > 11 * len(moves) else MOVE_LETTERS
        lines = [Series(names[move], xs, q[:, move], room.palette.moves[move]) for move in moves]
        low, high = np.nanmin(report.limit.q[state, moves]), np.nanmax(report.limit.q[state, moves])
        return Plot(exact + lines, log_x=True, y_range=(low - 0.3, high + 0.3))

    return _history(room, report, plot)
