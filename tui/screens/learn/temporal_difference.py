"""The lesson on Monte Carlo against temporal-difference learning."""

from rich.text import Text

from engine.game.states import state_name
from engine.lessons.temporal_difference import RUNS, Rivalry
from tui.drawing.numbers import count_text, value_text
from tui.drawing.plot import Plot, Series
from tui.screens.learn.lesson import Lesson, LessonPage, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.layout import plot_lines, spaced

_NAMES = ("MC", "TD")
_EPISODES = (10_000, 100_000, 1_000_000)
_ALPHAS = (None, 0.1, 0.01)


def _rivalry(place: Place) -> LessonPage:
    alpha, episodes = _ALPHAS[place.variant], _EPISODES[place.step]
    rivalry = Rivalry.run(place.seed, episodes, alpha)

    def curves(room: Room) -> list[Text]:
        named = zip(_NAMES, rivalry.errors, room.palette.lines, strict=False)
        series = [Series(name, rivalry.marks, ys, colour) for name, ys, colour in named]
        return plot_lines(room, Plot(series, log_x=True, y_range=(0, 0.6)))

    def targets(room: Room) -> list[Text]:
        rows = [
            [state_name(state), *(value_text(each.target if each else None, 2) for each in updates)]
            for state, *updates in zip(
                rivalry.hand.episode["state"].tolist(), *rivalry.updates, strict=True
            )
        ]
        mc, td = rivalry.errors[:, -1]
        note = f"After {count_text(episodes)} episodes, MC is off by {mc:.3f} and TD by {td:.3f}."
        return spaced(room, [["", *_NAMES], *rows], note)

    title = f"RMS error of V, α = {alpha or '1/n'}, {RUNS} runs"
    return LessonPage(
        Panel(title, curves), Panel("One hand's targets", targets), len(_EPISODES) - 1
    )


AGAINST_TD = Lesson("Monte Carlo against TD", _rivalry, len(_ALPHAS))
