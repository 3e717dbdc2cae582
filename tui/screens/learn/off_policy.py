"""The lessons on off-policy learning."""

import numpy as np
from rich.text import Text

from tui.drawing.curves import guide, importance_plot
from tui.drawing.plot import Plot, Series
from tui.screens.learn.lesson import Lesson, Page, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.layout import plot_lines

_RUNS_SHOWN = 10


def _off_policy(place: Place) -> Page:
    from engine.analysis.importance import ESTIMATORS, RUNS, trace_estimators  # loads numba

    episodes = 10 ** (place.step + 1)
    traces, counts = trace_estimators(place.seed, episodes=episodes), np.arange(1, episodes + 1)

    def one_run(room: Room) -> list[Text]:
        named = zip(
            ESTIMATORS, traces.estimates[:, place.variant], room.palette.lines, strict=False
        )
        series = [Series(name, counts, ys, colour) for name, ys, colour in named]
        exact = guide("exact", (1, episodes), traces.exact, room.palette)
        return plot_lines(room, Plot([exact, *series], log_x=True))

    def errors(room: Room) -> list[Text]:
        return plot_lines(room, importance_plot(traces.squared_errors, room.palette))

    title = f"Run {place.variant + 1}: estimates of {traces.exact:+.4f}, by episodes"
    return Page(Panel(title, one_run), Panel(f"Square error, {RUNS} runs", errors), 3)


OFF_POLICY = Lesson("Off-policy learning", _off_policy, _RUNS_SHOWN)
