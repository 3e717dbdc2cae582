"""Panels that show a player's record."""

from collections import Counter, defaultdict

from rich.style import Style
from rich.text import Text

from engine.game.states import INSURANCE_STATE, cell_in
from engine.storage.progress import Progress
from tui.drawing.grid import CellStyler, StyledCell
from tui.drawing.numbers import aligned, percent_text
from tui.drawing.palette import Palette, blend, on
from tui.drawing.plot import Plot, Series
from tui.drawing.words import habit_text
from tui.widgets.canvas import Room
from tui.widgets.estimates import MOVE_LETTERS
from tui.widgets.layout import draw_notice, plot_lines, spaced, wrapped


def draw_summary(room: Room, progress: Progress) -> list[Text]:
    totals = progress.totals
    edge, skill, luck, result = (
        f"{x:+z,.2f}" for x in (totals.edge, totals.skill, totals.luck, totals.result)
    )
    rows = [
        ["Hands", f"{totals.hands:,}"],
        ["Mistakes", f"{totals.mistakes:,} in {totals.decisions:,}"],
        ["Accuracy", percent_text(totals.accuracy)],
        ["Cost per 100 hands", f"{totals.cost_per_100:.2f} bets"],
        ["Result", result],
        ["  edge of the cards", edge],
        ["  your skill", skill],
        ["  luck", luck],
    ]
    return spaced(room, rows, heading=False)


def draw_accuracy(room: Room, progress: Progress) -> list[Text]:
    hands, form = zip(*progress.recent_form(), strict=True)
    shares = [100 * each.accuracy for each in form]
    lowest = min([90, *(share // 10 * 10 for share in shares if share <= 100)])
    series = Series("", hands, shares, room.palette.good)
    return plot_lines(room, Plot([series], y_range=(lowest, 100), y_text="{:g}%".format))


def draw_cost(room: Room, progress: Progress) -> list[Text]:
    hands, form = zip(*progress.recent_form(), strict=True)
    costs = [each.cost_per_100 for each in form]
    return plot_lines(
        room, Plot([Series("", hands, costs, room.palette.bad)], y_range=(0, max(*costs, 1)))
    )


def error_styler(progress: Progress, palette: Palette) -> CellStyler:
    """Each cell shows the move made most often there, coloured by the share of mistakes."""
    moves: defaultdict[int, Counter[int]] = defaultdict(Counter)
    mistakes: Counter[int] = Counter()
    for habit in progress.habits:
        if habit.state != INSURANCE_STATE:
            moves[cell_in(habit.state)][habit.move] += habit.times
            mistakes[cell_in(habit.state)] += habit.times * (habit.move != habit.best)

    def styled(cell: int, _size: int) -> StyledCell:
        if cell not in moves:
            return StyledCell("·", Style(color=palette.border), -1)
        letter = MOVE_LETTERS[moves[cell].most_common(1)[0][0]]
        share = mistakes[cell] / moves[cell].total()
        if not share:
            return StyledCell(
                letter, on(palette.text, blend(palette.background, palette.good, 0.3))
            )
        colour = blend(palette.accent, palette.bad, round(share, 1))
        return StyledCell(letter, on(palette.background, colour, True), share, "!")

    return styled


def draw_habits(room: Room, progress: Progress) -> list[Text]:
    if not progress.costliest:
        return draw_notice(room, "No mistakes so far.")
    rows = [[habit_text(h), f"×{h.times:,}", f"{h.cost:.3f} bets"] for h in progress.costliest]
    return [Text()] * (room.height > 6) + [Text(f" {line}") for line in aligned(rows)]


def draw_command(room: Room, command: str) -> list[Text]:
    return wrapped(room.width, Text(command))
