"""The lessons on predicting a policy's values, and on the usual way to get that wrong."""

from collections.abc import Mapping

import numpy as np
from rich.text import Text

from engine.game.cards import value_name
from engine.game.hands import SOFT
from engine.game.holdings import Floats
from engine.game.states import cell_of
from engine.lessons.prediction import average_partial_returns, average_returns, exact_values
from tui.drawing.curves import TOTALS, value_curves
from tui.drawing.numbers import aligned, value_text
from tui.drawing.plot import Plot, Series
from tui.screens.learn.lesson import Lesson, LessonPage, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.layout import centred, plot_lines

_EPISODES = (1000, 10_000, 100_000, 500_000, 5_000_000)  # the book shows 10,000 and 500,000
_UP_CARDS = (10, 11, *range(2, 10))
_MISTAKEN_HANDS = ((10, False), (10, True), (6, False), (6, True))  # (up card, soft)


def _cells(up: int, soft: bool) -> list[int]:
    return [cell_of(SOFT * soft + total, up) for total in TOTALS]


def _by_total(title: str, columns: Mapping[str, Floats]) -> Panel:
    rows = [
        [str(total), *map(value_text, row)]
        for total, row in zip(TOTALS, np.transpose(list(columns.values())), strict=True)
    ]
    heading, *lines = aligned([["sum", *columns], *rows])
    return Panel(
        title,
        lambda room: [
            centred(line, room.width)
            for line in (Text(heading, room.palette.muted), *map(Text, lines))
        ],
    )


def _title(up: int, episodes: int) -> str:
    return f"V against {value_name(up)}, after {episodes:,} episodes"


def _prediction(place: Place) -> LessonPage:
    up, episodes = _UP_CARDS[place.variant], _EPISODES[place.step]
    learned, exact = average_returns(place.seed, episodes), exact_values()

    def curves(room: Room) -> list[Text]:
        return plot_lines(room, value_curves(learned.item, exact.item, up, room.palette))

    hard, soft = ((learned - exact)[_cells(up, soft)] for soft in (False, True))
    return LessonPage(
        Panel(_title(up, episodes), curves),
        _by_total("Estimate − exact", {"hard": hard, "soft": soft}),
        len(_EPISODES) - 1,
    )


def _mistake(place: Place) -> LessonPage:
    (up, soft), episodes = _MISTAKEN_HANDS[place.variant], _EPISODES[2 + place.step]
    cells = _cells(up, soft)
    wrong = average_partial_returns(place.seed, episodes)[cells]
    right, exact = average_returns(place.seed, episodes)[cells], exact_values()[cells]

    def curves(room: Room) -> list[Text]:
        series = [
            Series("exact", TOTALS, exact, room.palette.muted, faint=True),
            Series("wrong", TOTALS, wrong, room.palette.bad),
            Series("right", TOTALS, right, room.palette.lines[0]),
        ]
        return plot_lines(room, Plot(series, x_range=(TOTALS[0], TOTALS[-1]), y_range=(-1, 1)))

    columns = {"wrong": wrong, "right": right, "exact": exact}
    return LessonPage(
        Panel(_title(up, episodes), curves),
        _by_total(f"{'Soft' if soft else 'Hard'} hands", columns),
        len(_EPISODES[2:]) - 1,
    )


PREDICTION = Lesson("Blackjack prediction", _prediction, len(_UP_CARDS))
MISTAKE = Lesson("A common mistake", _mistake, len(_MISTAKEN_HANDS))
