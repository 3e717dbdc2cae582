"""The Lab tab: a race between settings, drawn as each seed finishes."""

import threading
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from engine.analysis.race import DEFAULT_ENTRANTS, Race
from engine.analysis.race_runner import RaceRunner
from engine.analysis.standings import MEASURES, Standings
from engine.common.cores import spare_cores
from engine.common.errors import InputError
from engine.common.writing import csv_text, json_text
from engine.learning.settings import DEFAULT_EPISODES
from tui.background import work
from tui.drawing.curves import MEASURE_TITLES
from tui.drawing.numbers import count_text, counted
from tui.exports import export
from tui.keys import Keymap, bindings
from tui.notices import tell
from tui.screens.lab.race_dialog import RaceDialog
from tui.screens.lab.standings import draw_measure, draw_standings
from tui.screens.pane import COMPILING
from tui.screens.zooming import ZoomingPane
from tui.session import Session
from tui.widgets.canvas import Canvas
from tui.widgets.layout import draw_notice

_MEANINGS = {
    "wrong_cells": "In how many cells the learned chart differs from the best one.",
    "return_lost": "How much less the learned chart wins, as a share of the bet.",
    "rms_error": "How far the learned values are from the optimal ones.",
}


class LabPane(ZoomingPane):
    BINDINGS = bindings("lab")

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self._results = Canvas("standings")
        self._plots = [Canvas(measure, slow=True) for measure in MEASURES]
        self._panel = self._plots[0]
        self._race: Race | None = None
        self.standings: Standings | None = None
        self._cancel: threading.Event | None = None  # while a race is on
        self._state = ""
        self._picked: int | None = None
        self._log_y = True

    def compose(self) -> ComposeResult:
        yield from (self._results, *self._plots)

    def on_unmount(self) -> None:
        if self._cancel:
            self._cancel.set()

    def _next_race(self) -> Race:
        """The last race again, under the rules now in force."""
        rules = self.session.rules
        if not self._race:
            return Race.checked(
                rules, DEFAULT_ENTRANTS, 20, DEFAULT_EPISODES, self.session.settings.seed % 10**9
            )
        return replace(
            self._race, entrants=tuple(replace(each, rules=rules) for each in self._race.entrants)
        )

    def show(self) -> None:
        race, standings = self._race or self._next_race(), self.standings
        size = f"{counted(len(race.seeds), 'seed')} × {count_text(race.episodes)} episodes"
        idle = f"Which learns fastest? {self.keymap['race']} starts the race"
        self._results.label(
            f"Race on {race.entrants[0].rules.name}: {size}", "mean ± sd" if self._state else idle
        )
        self._results.show(draw_standings, race, standings, self._picked)
        for plot, measure, title in zip(self._plots, MEASURES, MEASURE_TITLES, strict=True):
            plot.label(title)
            if standings:
                picked = 0 if len(race.entrants) == 1 else self._picked
                plot.show(draw_measure, standings, measure, picked, self._log_y, plot.is_maximized)
            else:
                plot.show(draw_notice, _MEANINGS[measure])

    def status(self) -> list[str]:
        if not (self._race and self._state):
            return ["No race yet", "every entrant starts from nothing, on the same seeds"]
        done = len(self.standings.runs) if self.standings else 0
        return [
            COMPILING if self._cancel and self.session.compiling else self._state.capitalize(),
            f"{done} of {counted(len(self._race.seeds), 'seed')}",
            "lower is better",
            f"{'log' if self._log_y else 'linear'} scale",
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        racing, results = self._cancel is not None, self.standings is not None
        possible = {
            "race": not racing,
            "set_up": not racing,
            "cancel": racing,
            "pick": results,
            "scale": results,
            "export": results,
        }
        return possible.get(action, super().check_action(action, parameters))

    def _start(self, race: Race | None) -> None:
        if race and not self._cancel:
            self._race, self.standings, self._state = race, None, "racing"
            self._cancel, self._picked = threading.Event(), None
            work(
                self,
                partial(self._run, race, self._cancel),
                self._ended,
                partial(self._ended, "failed"),
            )
            self.changed()

    def _run(self, race: Race, cancel: threading.Event) -> str:
        finished = 0
        try:
            for standings in RaceRunner(race, cancel, quiet=True).standings(spare_cores()):
                finished = len(standings.runs)
                self.call_later(self._update, standings)
                if finished == 1 and standings.notes:
                    tell(self, "\n".join(standings.notes))
        except InputError as error:  # from a user's own learner
            tell(self, str(error), problem=True)
            return "failed"
        return "finished" if finished == len(race.seeds) else "cancelled"

    def _update(self, standings: Standings) -> None:
        self.standings = standings
        self.changed()

    def _ended(self, state: str) -> None:
        self._cancel, self._state = None, state
        self.changed()

    def action_race(self) -> None:
        self._start(self._next_race())

    def action_set_up(self) -> None:
        self.app.push_screen(RaceDialog(self._next_race()), self._start)

    def action_cancel(self) -> None:
        if self._cancel:
            self._cancel.set()

    def action_export(self) -> None:
        if self.standings:
            rows, summary = self.standings.rows(), self.standings.summary()
            export(
                self,
                "blackjack-race",
                {".csv": csv_text(rows), ".json": json_text(summary | {"runs": rows})},
            )

    def action_pick(self) -> None:
        """Each entrant in turn, and then none."""
        if self._race:
            turns = [None, *range(len(self._race.entrants)), None]
            self._picked = turns[turns.index(self._picked) + 1]
            self.changed()

    def on_canvas_chosen(self, chosen: Canvas.Chosen) -> None:
        if self._race and self.standings and chosen.value < len(self._race.entrants):
            self._picked = None if chosen.value == self._picked else chosen.value
            self.changed()

    def action_scale(self) -> None:
        self._log_y = not self._log_y
        self.changed()
