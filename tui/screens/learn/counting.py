"""The lesson on counting cards."""

from rich.text import Text

from engine.charts.systems import USUAL_BETS, correlation
from engine.lessons.counting import PLAYERS, PLAYERS_ROUNDS, Count, count_from, with_a_shoe
from tui.drawing.numbers import count_text, error_text, value_text
from tui.screens.learn.lesson import Lesson, LessonPage, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.counting import CardWorth, draw_card_values, draw_winnings, system_name
from tui.widgets.layout import spaced

_ROUNDS = (80_000, 400_000, 2_000_000, 10_000_000, 30_000_000)


def _figures(room: Room, count: Count) -> list[Text]:
    worth = count.worth
    win, error = worth.mean.times(100)
    rows = [
        ["Tags", system_name(count.tags) or "its own"],
        ["Fit to exact", f"{correlation(count.tags, count.exact):.2f}"],
        ["In 100 rounds", ""],
        ["  win", f"{value_text(win, 1)} {error_text(error, 1)}"],
        ["  swing", f"{10 * worth.sd.value:.0f}"],
    ]
    if worth.n0:
        note = f"The win takes about {count_text(worth.n0.value)} rounds to equal the swing."
    elif worth.verdict == "loses":
        note = "Even with these bets, it loses."
    else:
        note = "Too few rounds to tell whether it wins at all."
    return spaced(room, rows, note, heading=False)


def _counting(place: Place) -> LessonPage:
    rules, rounds = with_a_shoe(place.rules), _ROUNDS[place.step]
    count = count_from(rules, place.seed, rounds)
    cards = CardWorth(count.effects, count.errors, count.exact, count.tags)
    views = (
        Panel(
            f"w after {count_text(rounds)} rounds of {rules.recipe()[0]}",
            lambda room: draw_card_values(room, cards),
        ),
        Panel(
            f"{PLAYERS} counters, {PLAYERS_ROUNDS:,} rounds each",
            lambda room: draw_winnings(room, count.players, PLAYERS_ROUNDS, count.worth, None),
        ),
    )
    bets = f"Betting {USUAL_BETS[0]} to {USUAL_BETS[-1]} units"
    figures = Panel(bets, lambda room: _figures(room, count))
    return LessonPage(views[place.variant], figures, len(_ROUNDS) - 1)


COUNTING = Lesson("Counting cards", _counting, 2)
