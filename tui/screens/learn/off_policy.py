"""The lessons on off-policy learning."""

import numpy as np
from rich.text import Text

from engine.analysis.importance import ESTIMATORS, RUNS, trace_estimators
from engine.game.moves import MOVE_NAMES
from engine.game.states import state_name
from engine.lessons.ratio import WorkedRatio
from tui.drawing.curves import guide, importance_plot
from tui.drawing.numbers import aligned
from tui.drawing.plot import Plot, Series
from tui.screens.learn.lesson import Lesson, LessonPage, Panel, Place, felt_panel
from tui.widgets.canvas import Room
from tui.widgets.layout import plot_lines, wrapped

_RUNS_SHOWN = 10


def _working(worked: WorkedRatio, t: int) -> list[str]:
    """Step t's sum, and at the first step what each estimator makes of the episode."""
    factors, g = worked.factors, float(worked.played.result)
    if t == len(factors):
        return ["After the last move, ρ = 1."]
    _, _, pi, b, rho = factors[t]
    later = factors[t + 1].rho if t + 1 < len(factors) else 1
    lines = [f"ρ ← {later:g} × {pi:g}/{b:g} = {rho:g}"]
    if t == 0:
        lines += [
            f"Ordinary averages in ρG = {rho:g} × {g:+g} = {rho * g:+zg}.",
            f"Weighted gives G = {g:+g} a weight of {rho:g}.",
        ]
    return lines


def _ratio(place: Place) -> LessonPage:
    strays = bool(place.variant)
    worked = WorkedRatio.find(place.seed, strays)
    reached = max(len(worked.factors) - place.step, 0)  # the other hand may have been longer

    def steps(room: Room) -> list[Text]:
        palette = room.palette
        rows = [
            [state_name(state), MOVE_NAMES[move], f"{pi:g}", f"{b:g}", f"{rho:g}" * (t >= reached)]
            for t, (state, move, pi, b, rho) in enumerate(worked.factors)
        ]
        heading, *moves = aligned([["state", "move", "π", "b", " ρ"], *rows], left=2, gap=3)
        sum_now, *uses = _working(worked, reached)
        lines = [
            Text(heading, palette.muted),
            *(Text(row, palette.accent * (t == reached)) for t, row in enumerate(moves)),
            Text(),
            Text(sum_now, palette.accent),
            *wrapped(room.width - 2, *map(Text, uses)),
            *[Text()] * (2 - len(uses)),  # so that nothing moves when they come
        ]
        return [Text()] * (len(lines) < room.height) + [Text(" ") + line for line in lines]

    title = "A hand that strays from π" if strays else "A hand that π would have played"
    return LessonPage(
        Panel(title, steps), felt_panel("Played by b", worked.played), len(worked.factors)
    )


def _off_policy(place: Place) -> LessonPage:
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
    return LessonPage(Panel(title, one_run), Panel(f"Square error, {RUNS} runs", errors), 3)


RATIO = Lesson("One episode's ρ", _ratio, 2)
OFF_POLICY = Lesson("Ordinary or weighted", _off_policy, _RUNS_SHOWN)
