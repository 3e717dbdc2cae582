"""The Lab tab: a race between settings, drawn as each seed finishes."""

import threading
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from engine.analysis.race import (
    DEFAULT_ENTRANTS,
    MAX_ENTRANTS,
    MEASURES,
    Race,
    Runner,
    Standings,
    entrant_text,
)
from engine.common.cores import thread_count
from engine.common.parsing import parse_seed
from engine.common.writing import csv_text, json_text
from engine.learning.settings import DEFAULT_EPISODES
from tui.drawing.curves import MEASURE_TITLES, race_plot, race_rows
from tui.drawing.numbers import MISSING, aligned, count_text, counted
from tui.drawing.plot import draw_plot
from tui.keys import bindings
from tui.screens.dialog import Dialog, text_field
from tui.screens.pane import Pane
from tui.widgets.canvas import Canvas, Captioned, Room
from tui.widgets.layout import centred, draw_notice

_ADVICE = (
    "A method (adaptive, epsilon-soft, exploring-starts or off-policy), and any of epsilon=, "
    "alpha=, gamma= and every-visit. For example: epsilon-soft, epsilon=0.05, alpha=0.01"
)
_MEANINGS = {
    "wrong_cells": "In how many cells the learned chart differs from the best one.",
    "return_lost": "How much less the learned chart wins, as a share of the bet.",
    "rms_error": "How far the learned values are from the optimal ones.",
}


class RaceDialog(Dialog[Race]):
    heading, accept_label = "Set up a race", "Race"

    def __init__(self, race: Race) -> None:
        super().__init__()
        self._race = race

    def form(self) -> ComposeResult:
        for index, text in zip_longest(range(MAX_ENTRANTS), map(entrant_text, self._race.entrants)):
            yield text_field(f"Settings {index + 1}", f"entrant{index}", text, "none")
        yield Static(_ADVICE, classes="advice")
        yield text_field("Episodes", "episodes", f"{self._race.episodes:,}")
        yield text_field("Seeds", "seeds", len(self._race.seeds))
        yield text_field("First seed", "seed", self._race.seeds[0], "a fresh one")

    def answer(self) -> Race:
        entrants = [text for index in range(MAX_ENTRANTS) if (text := self.text(f"entrant{index}"))]
        rules, seed = self._race.entrants[0].rules, parse_seed(self.text("seed") or None)
        return Race.checked(rules, entrants, self.text("seeds"), self.text("episodes"), seed)


def _draw_standings(room: Room, race: Race, standings: Standings | None) -> list[Text]:
    waiting = [[entrant_text(each), *[MISSING] * len(MEASURES)] for each in race.entrants]
    rows = race_rows(standings) if standings else [["Settings", *MEASURE_TITLES], *waiting]
    spare = room.width - 4 - len(aligned([row[1:] for row in rows], 0)[0]) - 2
    rows = [
        [name if len(name) <= spare else "…" + name[-max(spare - 1, 1) :], *rest]
        for name, *rest in rows
    ]
    heading, *lines = aligned(rows, gap=2 if room.width < 100 else 6)
    marks = "━+xo" if room.palette.mono else "━" * MAX_ENTRANTS
    entrants = [
        Text.assemble((f"{mark} ", colour), line)
        for line, mark, colour in zip(lines, marks, room.palette.lines, strict=False)
    ]
    return [
        centred(line, room.width) for line in [Text(f"  {heading}", room.palette.muted), *entrants]
    ]


def _draw_measure(room: Room, standings: Standings, measure: str) -> list[Text]:
    plot = race_plot(standings, measure, room.palette)
    return Captioned(draw_plot(plot, *room), Text("by episodes"))


class LabPane(Pane):
    BINDINGS = bindings("lab")

    def __init__(self) -> None:
        super().__init__()
        self._results = Canvas("standings")
        self._plots = [Canvas(measure, slow=True) for measure in MEASURES]
        self._race: Race | None = None
        self.standings: Standings | None = None
        self._cancel: threading.Event | None = None  # while a race is on
        self._state = ""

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
        seeds = len(standings.runs) if standings else 0
        done = f"{self._state}: {seeds} of {len(race.seeds)} seeds, mean ± sd"
        idle = f"Which learns fastest? {self.app.keymap['race']} starts the race"
        self._results.label(
            f"Race on {race.entrants[0].rules.name}: {size}", done if self._state else idle
        )
        self._results.show(_draw_standings, race, standings)
        for plot, measure, title in zip(self._plots, MEASURES, MEASURE_TITLES, strict=True):
            plot.label(title)
            if standings:
                plot.show(_draw_measure, standings, measure)
            else:
                plot.show(draw_notice, _MEANINGS[measure])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        racing = self._cancel is not None
        possible = {
            "race": not racing,
            "set_up": not racing,
            "cancel": racing,
            "export": bool(self.standings),
        }
        return possible.get(action, True) or None

    def _start(self, race: Race | None) -> None:
        if race and not self._cancel:
            self._race, self.standings, self._state = race, None, "racing"
            self._cancel = threading.Event()
            self.app.main.work(
                partial(self._run, race, self._cancel), self._ended, partial(self._ended, "failed")
            )
            self.changed()

    def _run(self, race: Race, cancel: threading.Event) -> str:
        finished = 0
        for standings in Runner(race, cancel).standings(thread_count()):
            finished = len(standings.runs)
            self.app.main.call_later(self._update, standings)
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
            self.app.export(
                "blackjack-race",
                {".csv": csv_text(rows), ".json": json_text(summary | {"runs": rows})},
            )
