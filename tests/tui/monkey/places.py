"""Where the random user has been, so that a run shows what it has tried."""

import re
from pathlib import Path

from textual.widgets import Static

from engine.game.saved_tables import saved_tables
from engine.storage.counting import COUNT_DRILLS, INDICES, CountRecord
from engine.storage.drills import DECKS
from tui.keys import TABS
from tui.screens.dialog import Dialog
from tui.screens.learn.course import LESSONS

_VIEWS = {
    "play": ("policy", "bankrolls", "whole"),
    "train": ("policy", "values", "learning", "prediction", "counting", "stepping", "zoomed"),
    "lab": ("results", "zoomed"),
    "progress": ("overview", "habits", "history", "drills"),
    "casino": ("table", "counting"),
}
_FORMS = ("SettingsDialog", "RaceDialog", "MoneyDialog", "CountQuiz")
_FORMS += ("NameDialog", "ValueDialog", "CountDialog")
_EXPORTS = ("chart.csv", "count.toml", "race.csv", "hands.csv", "card.pdf", "picture.svg")
PLACES = [
    *(f"tab: {tab}" for tab in TABS),
    *(f"{tab}: {view}" for tab, views in _VIEWS.items() for view in views),
    *(f"drill: {deck}" for deck in (*DECKS, *COUNT_DRILLS, "habits", "differences")),
    *(f"answered: {kind}" for kind in COUNT_DRILLS),
    *(f"lesson: {number}" for number in range(1, len(LESSONS) + 1)),
    *(f"dialog: {name}" for name in (*_FORMS, "Confirm", "HelpScreen", "Commands")),
    *(f"accepted: {name}" for name in (*_FORMS, "Confirm")),
    *(f"refused: {name}" for name in _FORMS),
    *(f"exported: {name}" for name in _EXPORTS),
    *(f"saved table: {what}" for what in ("kept", "chosen")),
]


def places_in_sight(app):
    if app.screen is not app.main:
        name = type(app.screen).__name__
        problems = app.screen.query("#problem").results(Static)
        refused = any(problem.content for problem in problems)
        return [f"dialog: {name}", *[f"refused: {name}"] * refused]
    tab, pane = app.main.tab, app.main.pane
    views = [*pane.classes, *["zoomed"] * bool(app.main.maximized)]
    places = [f"tab: {tab}", *(f"{tab}: {view}" for view in views)]
    if tab == "drill":
        places.append(f"drill: {app.session.deck}")
    elif tab == "learn" and pane._page:
        places.append(f"lesson: {pane._lesson + 1}")
    elif tab == "lab" and pane.standings:
        places.append("lab: results")
    elif tab == "casino" and pane.choice.saved:
        places.append("saved table: chosen")
    return places


def watch_answers(patch, reached):
    """Count the forms that are accepted, and the answers in counting drills."""
    dismiss, answer, schedule = Dialog.dismiss, CountRecord.answer, CountRecord.schedule

    def dismissed(dialog, result=None):
        reached[f"accepted: {type(dialog).__name__}"] += bool(result)
        return dismiss(dialog, result)

    def answered(record, kind, *rest, **options):
        reached[f"answered: {kind}"] += kind != INDICES
        return answer(record, kind, *rest, **options)

    def scheduled(*given):  # an index that has just been told is not scored
        reached[f"answered: {INDICES}"] += 1
        return schedule(*given)

    patch.setattr(CountRecord, "schedule", scheduled)
    patch.setattr(Dialog, "dismiss", dismissed)
    patch.setattr(CountRecord, "answer", answered)


def places_left_behind(folder):
    for path in Path(folder).glob("blackjack-*"):
        kind = "picture" if path.suffix == ".svg" else re.split(r"\W", path.name)[1]
        yield f"exported: {kind}{path.suffix}"
    yield from ["saved table: kept"] * len(saved_tables())
