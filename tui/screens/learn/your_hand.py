"""The lesson on the student's own last hand."""

import math

from rich.text import Text

from engine.charts.chart import Chart
from engine.game.moves import MOVE_NAMES
from engine.game.states import state_name
from engine.lessons.your_hand import MoveLearned, beginner, changes_from, sample_hand
from tui.screens.learn.lesson import Lesson, LessonPage, Panel, Place, felt_panel
from tui.widgets.canvas import Room

_LINES = 3  # to a move


def _step_text(size: float) -> str:
    """1/n, where that is true or as good as true."""
    n = 1 / size
    return f"1/{n:,.0f}" if n > 100 or math.isclose(n, round(n)) else f"{size:.3g}"


def _working(change: MoveLearned, target: str, done: bool) -> tuple[str, str, str]:
    head = f"{state_name(change.state)}, {MOVE_NAMES[change.move]}: R {change.reward:+zg}"
    update = change.update
    moved = abs(update.after - update.before) if update else 0
    places = min(max(int(2 - math.log10(moved or 1)), 3), 7)  # enough to see it move
    n, q = f"n {change.visits:,}", f"Q {change.value:+.{places}f}"
    if not done:
        return head, n, q
    if not update:
        return head, "no update: this method takes", "nothing from this move"
    return (
        f"{head}, {target} {round(update.target, 3):+zg}",
        f"{n} → {update.visits:,}, step {_step_text(update.step_size)}",
        f"{q} → {update.after:+.{places}f}",
    )


def _your_hand(place: Place) -> LessonPage:
    played, live = place.last_hand or sample_hand(place.seed, Chart.stick(18)), place.action_values
    known = live if place.variant and live and live.settings.rules == played.rules else beginner()
    changes, forward = changes_from(played, known), known.method.bootstraps
    done = list(range(len(changes)))[:: 1 if forward else -1][: place.step]

    def updates(room: Room) -> list[Text]:
        palette, lines = room.palette, []
        for t, change in enumerate(changes):
            style = (
                palette.accent if t in done[-1:] else palette.text if t in done else palette.muted
            )
            head, *rest = _working(change, "target" if forward else "G", t in done)
            lines += [Text(f" {head}", f"bold {style}"), *(Text(f"   {x}", style) for x in rest)]
        at = done[-1] if done else 0 if forward else len(changes)
        return lines[max(min(_LINES * (at - 1), len(lines) - room.height), 0) :]

    whose = (
        f"The live agent's table: {known.method.name}" if known is live else "A beginner's table"
    )
    hand = "Your last hand" if place.last_hand else "A sample: play one on Play"
    return LessonPage(Panel(whose, updates), felt_panel(hand, played), len(changes))


YOUR_HAND = Lesson("Your last hand", _your_hand, 2)
