"""The lessons on ways to explore, and on what none of them cures."""

from collections.abc import Callable
from dataclasses import replace

from rich.text import Text

from engine.game.moves import HIT, STAND
from engine.game.rules import TEXTBOOK
from engine.game.states import cell_of, state_name
from engine.learning.settings import Settings
from engine.learning.verdicts import SURE_ERRORS
from engine.lessons.exploration import Experiment
from tui.drawing.cell_styles import learned_styler
from tui.drawing.grid import blocks_of, cell_height, draw_grid
from tui.drawing.numbers import count_text, error_text, percent_text, value_text
from tui.screens.learn.lesson import Lesson, LessonPage, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.layout import spaced

_EPISODES = (10_000, 100_000, 1_000_000, 10_000_000, 50_000_000)
_CLOSEST_CALL = cell_of(12, 4)


def _closest_call(room: Room, experiment: Experiment) -> list[Text]:
    action_values, exact = experiment.action_values, experiment.optimal_q[_CLOSEST_CALL]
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


def _how_it_did(room: Room, experiment: Experiment) -> list[Text]:
    known = experiment.action_values
    rows = [
        ["Episodes", count_text(known.episodes)],
        ["Wrong cells", str(experiment.wrong.sum())],
        ["Moves never tried", str(experiment.untried)],
        ["Return lost", percent_text(experiment.return_lost, 3)],
    ]
    note = "It has settled." if known.method.settles and known.settled else ""
    if experiment.wrong_forever:
        cells = ", ".join(map(state_name, experiment.wrong_forever))
        note = f"By the solver, ε = {known.epsilon:g} ends up wrong on: {cells}."
    return spaced(room, rows, note, heading=False)


def _grid(room: Room, experiment: Experiment) -> list[Text]:
    styler = learned_styler(experiment.action_values, room.palette, experiment.wrong)
    blocks = [(name, rows[:10] if room.height < 12 else rows) for name, rows in blocks_of(TEXTBOOK)]
    tall = cell_height(room.width, room.height, blocks)
    return draw_grid(TEXTBOOK, styler, *room, blocks=blocks, widest=4 * tall, tall=tall).lines


def _lesson(
    title: str,
    settings: Settings,
    heading: str = "How it did",
    figures: Callable[[Room, Experiment], list[Text]] = _how_it_did,
) -> Lesson:
    def page(place: Place) -> LessonPage:
        experiment = Experiment.run(replace(settings, seed=place.seed), _EPISODES[place.step])
        return LessonPage(
            Panel("Its policy (hard | soft)", lambda room: _grid(room, experiment)),
            Panel(heading, lambda room: figures(room, experiment)),
            len(_EPISODES) - 1,
        )

    return Lesson(title, page)


_FROM_STARTS = Settings(method="exploring-starts")

GREEDY = _lesson("Greedy gets stuck", Settings(method="epsilon-soft", epsilon=0.0))
EXPLORING_STARTS = _lesson("Exploring starts", _FROM_STARTS)
EPSILON_SOFT = _lesson("ε-greedy and ε-soft", Settings(method="epsilon-soft", epsilon=0.1))
ADAPTIVE = _lesson("Adaptive", Settings(method="adaptive"))
LIMITS = _lesson("The limits of Monte Carlo", _FROM_STARTS, "The closest call", _closest_call)
