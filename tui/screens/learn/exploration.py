"""The lessons on exploration and on off-policy learning."""

import numpy as np
from rich.text import Text

from engine.game.moves import HIT, STAND
from engine.game.rules import TEXTBOOK
from engine.game.states import cell_of, state_name
from engine.learning.settings import Settings
from engine.learning.verdicts import SURE_ERRORS
from engine.lessons.exploration import Trial
from tui.drawing.cell_styles import learned_styler
from tui.drawing.curves import guide, importance_plot
from tui.drawing.grid import blocks_of, draw_grid
from tui.drawing.numbers import count_text, error_text, percent_text, value_text
from tui.drawing.plot import Plot, Series
from tui.screens.learn.lesson import Lesson, Page, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.layout import plot_lines, spaced

_WAYS = {
    "greedy": ("epsilon-soft", 0.0),
    "epsilon-soft": ("epsilon-soft", 0.1),
    "exploring starts": ("exploring-starts", 0.0),
    "adaptive": ("adaptive", 0.1),
    "limits": ("exploring-starts", 0.0),
}
_EPISODES = (10_000, 100_000, 1_000_000, 10_000_000, 50_000_000)
_CLOSEST_CALL = cell_of(12, 4)
_RUNS_SHOWN = 10


def _closest_call(room: Room, trial: Trial) -> list[Text]:
    action_values, exact = trial.action_values, trial.optimal_q[_CLOSEST_CALL]
    rows = [
        [
            name,
            value_text(action_values.values[_CLOSEST_CALL, move]),
            error_text(1.96 * action_values.errors[_CLOSEST_CALL, move]),
        ]
        for name, move in (("hit", HIT), ("stand", STAND))
    ]
    gap = abs(exact[HIT] - exact[STAND])
    needed = SURE_ERRORS**2 * (1 - exact[[HIT, STAND]] ** 2).sum() / gap**2  # returns are about ±1
    tries = count_text(action_values.visits[_CLOSEST_CALL, HIT])
    note = (
        f"The true gap is {gap:.4f}. To be sure takes about {count_text(needed)} tries of each;"
        f" it has had {tries}."
    )
    return spaced(room, [[state_name(_CLOSEST_CALL), "Q", "95%"], *rows], note)


def _exploration(place: Place) -> Page:
    way = list(_WAYS)[place.variant]
    method, epsilon = _WAYS[way]
    trial = Trial.run(
        Settings(method=method, epsilon=epsilon, seed=place.seed), _EPISODES[place.step]
    )

    def grid(room: Room) -> list[Text]:
        styler = learned_styler(trial.action_values, room.palette, trial.wrong)
        from_12 = [(name, rows[:10]) for name, rows in blocks_of(TEXTBOOK)]
        return draw_grid(TEXTBOOK, styler, *room, blocks=from_12 * (room.height < 12)).lines

    def figures(room: Room) -> list[Text]:
        if way == "limits":
            return _closest_call(room, trial)
        rows = [
            ["Episodes", count_text(trial.action_values.episodes)],
            ["Wrong cells", str(trial.wrong.sum())],
            ["Moves never tried", str(trial.untried)],
            ["Return lost", percent_text(trial.return_lost, 3)],
        ]
        note = "It has settled." * (way == "adaptive" and trial.action_values.settled)
        if trial.wrong_forever:
            cells = ", ".join(map(state_name, trial.wrong_forever))
            note = f"By the solver, ε = {epsilon:g} ends up wrong on: {cells}."
        return spaced(room, rows, note, heading=False)

    title = f"{place.variant + 1} of {len(_WAYS)}: {way} (hard | soft)"
    return Page(way, Panel(title, grid), Panel("How it did", figures), len(_EPISODES) - 1)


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
    return Page("off-policy", Panel(title, one_run), Panel(f"Square error, {RUNS} runs", errors), 3)


EXPLORATION = Lesson("Exploration", _exploration, len(_WAYS))
OFF_POLICY = Lesson("Off-policy learning", _off_policy, _RUNS_SHOWN)
