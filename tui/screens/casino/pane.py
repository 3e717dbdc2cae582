"""The Casino tab: any table's rules, chart and edge, and what counting is worth there."""

import re
from collections.abc import Sequence
from pathlib import Path

from textual import on
from textual.app import ComposeResult

from engine.charts.systems import System
from engine.common.errors import InputError
from engine.game.rules import Rules
from engine.game.saved_tables import delete_table
from engine.live.count_report import LearnedSystem
from engine.play.chosen_count import ChosenCount
from tui.background import work
from tui.drawing.words import rules_shorthand
from tui.exports import export_in_background
from tui.keys import Key, Keymap, bindings
from tui.notices import tell
from tui.screens.casino import jobs
from tui.screens.casino.choice import TableChoice
from tui.screens.casino.count_view import CountView
from tui.screens.casino.dialogs import CountDialog, NameDialog, ValueDialog
from tui.screens.casino.jobs import Figures, TableFigures
from tui.screens.casino.rule_list import rows_of
from tui.screens.casino.stepping import Stepping
from tui.screens.casino.table_view import ChartCanvas, TableView
from tui.screens.dialog import Confirm
from tui.screens.pane import COMPILING, Pane
from tui.session import HandedDeck, Session
from tui.widgets.canvas import Canvas


class CasinoPane(Pane):
    BINDINGS = bindings("casino")

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self.choice, self._seat = TableChoice(), session.rules
        self._counting, self._drawing_card, self._remark = False, False, ""
        self._drill_waits = False  # for the differences to be found
        self._worker: Stepping[Figures] = Stepping(self, self._found)
        self.table = TableView(self.choice, keymap, self._worker)
        self.count = CountView(self.choice, session, self._worker)
        self._learned: System | None = None  # by the agent, at the table being played
        self._read_tables()
        if session.rules.casino:
            self.choice.look_at(session.rules)

    def compose(self) -> ComposeResult:
        yield from (*self.table.panels, *self.count.panels)

    def _read_tables(self) -> None:
        self.choice.read_tables()
        self._remark = self.choice.problem

    def opened(self) -> None:
        self._read_tables()
        self._worker.go_on()
        work(self, self.session.learned_system, self._offer)

    def closed(self) -> None:
        if self._drill_waits:
            self._remark_on()

    def _offer(self, learned: LearnedSystem | None) -> None:
        self._learned = learned.system if learned else None

    @on(ChartCanvas.Resized)
    def _refit(self) -> None:
        self.call_after_refresh(self.changed)  # the chart may now fit whole

    def show(self) -> None:
        choice = self.choice
        if self.session.rules != self._seat:
            self._seat = self.session.rules
            if self._seat.casino and self._seat != choice.rules:
                self._read_tables()
                choice.look_at(self._seat)
        self._counting &= choice.rules.shoe_size > 0
        self.set_view("counting" if self._counting else "table")
        self.count.show() if self._counting else self.table.show(self.session.settings.seed)

    def _found(self, figures: Figures) -> None:
        if isinstance(figures, TableFigures):
            self.table.found(figures)
            if self._drill_waits:
                self.action_drill_differences()
        else:
            self.count.figures = figures
        self.changed()

    def swallows(self, key: str) -> bool:
        """Space ticks a box everywhere else, so on one it does not pause training."""
        on_a_tick = not self._counting and self.table.rule_is_tick()
        if ticks := on_a_tick and key == "space" and key in self.keymap.all_for("pause"):
            self._remark_on(self.table.step())
        return ticks

    def status(self) -> Sequence[str]:
        rules, keys = self.choice.rules, self.keymap
        if self._remark or self._drawing_card:
            return [self._remark or "Drawing the pocket card…"]
        if self.session.compiling:
            return [COMPILING, rules_shorthand(rules)]
        if rules == self.session.rules:
            seat = "You are sitting at this table"
        else:
            seat = f"You are not at this table: {keys['sit_down']} sits down"
        if self._counting:
            pace = f"{self.session.chosen_count.rounds_per_hour:,} rounds an hour"
            return [seat, pace, rules_shorthand(rules)]
        return [seat, rules_shorthand(rules)]

    def key_label(self, key: Key) -> str:
        if key.action == "view":
            return "Rules" if self._counting else "Count"
        if key.action == "change":
            return "System and bets" * self._counting
        if key.action == "drill_differences" and not self.table.differing_states():
            return ""
        return super().key_label(key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        choice, at_rules = self.choice, not self._counting
        return {
            "view": choice.rules.shoe_size > 0,
            "sit_down": choice.rules != self.session.rules,
            "next_block": at_rules and self.table.lone_block() is not None,
            "save_as": at_rules,
            "card": not self._drawing_card or None,  # matplotlib draws one figure at a time
            "delete_saved": at_rules and choice.saved,
            "drill_differences": at_rules,
        }.get(action, True)

    def _remark_on(self, remark: str = "") -> None:
        self._remark, self._drill_waits = remark, False
        self.changed()

    def action_arrow(self, direction: str) -> None:
        down, remark = {"up": -1, "down": 1}.get(direction, 0), ""
        if self._counting:
            self.count.scroll(down)
        elif down:
            self.table.move_cursor(down)
        else:
            remark = self.table.step(back=direction == "left")
        self._remark_on(remark)

    def on_canvas_chosen(self, chosen: Canvas.Chosen) -> None:
        if chosen.value in rows_of(self.choice.rules):
            self.table.cursor = chosen.value
            self._remark_on(self.table.step())

    def action_change(self) -> None:
        def typed(rules: Rules | None) -> None:
            self.choice.rules = rules or self.choice.rules
            self._remark_on()

        if self._counting:
            self._ask_for_count()
        elif self.table.rule_is_typed():
            self.app.push_screen(ValueDialog(self.choice.rules, self.table.cursor), typed)
        else:
            self._remark_on(self.table.step())

    def _ask_for_count(self) -> None:
        def choose(chosen: ChosenCount | None) -> None:
            if chosen:
                self.session.choose_count(chosen)
                self._remark_on()

        self.app.push_screen(
            CountDialog(self.session.chosen_count, self.count.stakes(), self._learned), choose
        )

    def action_view(self) -> None:
        self._counting = not self._counting
        self._remark_on()

    def action_next_block(self) -> None:
        self.table.next_block()
        self.changed()

    def action_save_as(self) -> None:
        choice = self.choice

        def saved(name: str | None) -> None:
            if name:
                choice.name = name
                choice.read_tables()
                self._remark_on(f"Saved as {name}. --rules takes that name too.")

        self.app.push_screen(NameDialog(choice.rules, choice.name * choice.saved), saved)

    def action_delete_saved(self) -> None:
        name = self.choice.name

        def answered(sure: bool | None) -> None:
            try:
                if sure:
                    delete_table(name)
            except InputError as error:
                tell(self, str(error), problem=True)
            self._read_tables()
            self.changed()

        question = f"Delete {name}? Your record under its rules is kept."
        self.app.push_screen(Confirm("Delete a saved table", question, "Delete"), answered)

    def action_sit_down(self, deck: HandedDeck | None = None) -> None:
        self.count.take_best_ramp(self.choice.rules)
        self.post_message(self.SitDown(self.choice.rules, deck))

    def action_drill_differences(self) -> None:
        states = self.table.differing_states()
        if states is None:
            self._remark_on("Finding the cells that differ, and then drilling them…")
            self._drill_waits = True
        elif states:
            self._remark_on()
            self.action_sit_down(HandedDeck("differences", states))
        else:
            self._remark_on(f"Nothing to drill: {self.choice.other_name} has the same chart.")

    def action_card(self) -> None:
        choice = self.choice
        rules, name = choice.rules, choice.name * (choice.saved and not choice.edited)
        words = re.findall(r"[^\W_]+", (name or rules_shorthand(rules)).lower())
        stem = "-".join(["blackjack-card", *words])

        def done(paths: Sequence[Path]) -> None:
            self._drawing_card = False
            self._remark_on(
                f"Print at actual size, from this folder: {paths[0].name}" if paths else ""
            )

        def card() -> bytes:
            return jobs.card_pdf(rules, name, lambda warning: tell(self, warning))

        self._drawing_card = True
        self._remark_on()
        export_in_background(self, f"{stem}.pdf", card, done)
