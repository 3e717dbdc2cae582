"""The Casino tab: any table's rules, chart and edge, and what counting is worth there."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.message import Message

from engine.analysis.outlook import Stakes
from engine.charts.systems import System
from engine.common.errors import InputError
from engine.game.rule_steps import refusal, step_rule
from engine.game.rules import RULES, Rules
from engine.game.saved_tables import delete_table
from engine.live.count_report import LearnedSystem
from engine.play.chosen_count import ChosenCount
from tui.background import work
from tui.drawing.grid import blocks_of
from tui.drawing.numbers import count_text
from tui.drawing.words import rules_shorthand
from tui.exports import export_in_background
from tui.keys import Key, Keymap, bindings
from tui.notices import tell
from tui.screens.casino import chart, counting, jobs
from tui.screens.casino.choice import TABLE, Choice
from tui.screens.casino.dialogs import CountDialog, NameDialog, ValueDialog
from tui.screens.casino.jobs import CountFigures, CountRequest, TableFigures, TableRequest
from tui.screens.casino.rule_list import Listed, draw_rules, rows_of
from tui.screens.casino.stepping import Stepping
from tui.screens.dialog import Confirm
from tui.screens.pane import COMPILING, Pane
from tui.session import HandedDeck, Session
from tui.widgets.canvas import Canvas

_STALE = "out of date: updating…"
_INDICES_A_KEY = 5


class _ChartCanvas(Canvas):
    class Resized(Message):
        """By the window, or by coming back into sight, which the pane does not notice."""

    def on_resize(self) -> None:
        self.post_message(self.Resized())


class CasinoPane(Pane):
    BINDINGS = bindings("casino")

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self._rules, self._chart = Canvas("rules"), _ChartCanvas("chart")
        self._edge, self._differences = Canvas("edge"), Canvas("differences", "Differences")
        self._system, self._money = Canvas("system"), Canvas("money")
        self._fan = Canvas("fan", "Likely bankrolls, by hours", slow=True)
        self.choice, self._seat = Choice(), session.rules
        self._cursor, self._block, self._first_index = TABLE, "hard", 0
        self._counting, self._drawing_card, self._remark = False, False, ""
        self._drill_waits = False  # for the differences to be found
        self._worker: Stepping[TableFigures | CountFigures] = Stepping(self, self._found)
        self._request: TableRequest | CountRequest | None = None
        self.table: TableFigures | None = None  # these two may be of an earlier request
        self.count: CountFigures | None = None
        self._learned: System | None = None  # by the agent, at the table being played
        self._read_tables()
        if session.rules.casino:
            self.choice.look_at(session.rules)

    def compose(self) -> ComposeResult:
        yield from (self._rules, self._chart, self._edge, self._differences)
        yield from (self._system, self._money, self._fan)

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

    @on(_ChartCanvas.Resized)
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
        self._show_counting() if self._counting else self._show_table()

    def _found(self, figures: TableFigures | CountFigures) -> None:
        if isinstance(figures, TableFigures):
            if not self.table or figures.differences != self.table.differences:
                marks = chart.differences_by_block(figures)
                if not marks.get(self._block):  # turn to where the change is
                    self._block = next((name for name in marks if marks[name]), self._block)
            self.table = figures
            if self._drill_waits:
                self.action_drill_differences()
        else:
            self.count = figures
        self.changed()

    def _lone_block(self) -> str | None:
        """The one that is shown, or None if all are."""
        if chart.fits_whole(self._chart.size.width):
            return None
        rules = self.table.request.rules if self.table else self.choice.rules
        return self._block if self._block in dict(blocks_of(rules)) else "hard"

    def _typed(self) -> bool:
        return self._cursor in RULES and RULES[self._cursor].typed

    def _ticks(self) -> bool:
        return not self._counting and self._cursor in RULES and RULES[self._cursor].is_tick

    def swallows(self, key: str) -> bool:
        """Space ticks a box everywhere else, so on one it does not pause training."""
        if ticks := key == "space" and key in self.keymap.all_for("pause") and self._ticks():
            self._step()
        return ticks

    def _list_keys(self) -> str:
        keys = self.keymap
        hint = f"{keys['up']}{keys['down']} pick · {keys['left']}{keys['right']} change"
        verb = "ticks" if self._ticks() else "types" * self._typed()
        return f"{hint} · {keys['change']} {verb}" if verb else hint

    def _show_table(self) -> None:
        choice, figures, block = self.choice, self.table, self._lone_block()
        request = TableRequest(choice.rules, choice.other, self.session.settings.seed)
        if request != self._request:
            self._request = request
            self._worker.start(jobs.table_figures(request))
        stale = figures is not None and figures.request != request
        if self._cursor not in rows_of(choice.rules):
            self._cursor = TABLE
        listed = Listed(choice.rules, choice.title, choice.other_name, self._cursor)
        self._rules.label("Rules", self._list_keys())
        self._rules.show(draw_rules, listed, None if stale else figures)
        marks = "* differs · " * bool(figures and figures.differences)
        self._chart.label(
            chart.chart_title(figures, block), _STALE if stale else f"{marks}Ds: D, else stand"
        )
        self._chart.show(chart.draw_chart, figures, block, stale)
        self._edge.label("House edge", _STALE * stale)
        self._edge.show(chart.draw_edge, figures, choice.other_name, stale)
        self._differences.show(
            chart.draw_differences, None if stale else figures, choice.other_name
        )

    def _stakes(self) -> Stakes:
        chosen, limits = self.session.chosen_count, self.session.game.table.limits
        unit, bankroll = chosen.unit or limits.unit, chosen.bankroll or limits.buy_in
        return Stakes(unit, bankroll, chosen.rounds_per_hour, chosen.spread)

    def _count_request(self, rules: Rules) -> CountRequest:
        chosen, stakes = self.session.chosen_count, self._stakes()
        system = replace(chosen.system, bets=None if stakes.spread else chosen.bets)
        return CountRequest(rules, system, stakes, self.session.settings.seed)

    def _take_best_ramp(self, seat: Rules) -> None:
        """The coach goes by a spread's best ramp at your own table, not at one that you look at."""
        chosen, figures = self.session.chosen_count, self.count
        outlook = figures and figures.request == self._count_request(seat) and figures.outlook
        if outlook and chosen.spread and outlook.bets != chosen.bets:
            self.session.choose_count(chosen.with_bets(outlook.bets))

    def _show_counting(self) -> None:
        self._take_best_ramp(self.session.rules)
        request, figures = self._count_request(self.choice.rules), self.count
        system, stakes = request.system, request.stakes
        if request != self._request:
            self._request, self._first_index = request, 0
            self._worker.start(jobs.count_figures(request))
        fresh = figures if figures and figures.request == request else None
        stale, outlook = figures is not fresh, fresh.outlook if fresh else None
        self._system.label(f"{system.name} at {self.choice.title}", "↑ ↓ more indices")
        self._system.show(
            counting.draw_system,
            system.tags,
            outlook.bets if outlook else system.bets,
            stakes.unit,
            fresh.indices if fresh else None,
            self._first_index,
        )
        rounds = ""
        if fresh and outlook:
            rounds = f"{count_text(outlook.worth.rounds)} rounds" + "…" * (not fresh.finished)
        money = f"Unit {stakes.unit:,}, bankroll {stakes.bankroll:,}"
        self._money.label(money, _STALE if stale else rounds)
        self._money.show(counting.draw_money, figures, stale)
        self._fan.show(counting.draw_fan, figures, stale)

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
        if key.action == "drill_differences" and not self._differing_states():
            return ""
        return super().key_label(key)

    def _differing_states(self) -> list[int] | None:
        """None until this table has been solved."""
        if not self.table or self.table.request != self._request:
            return None
        return [state for difference in self.table.differences for state in difference.states]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        choice, at_rules = self.choice, not self._counting
        return {
            "view": choice.rules.shoe_size > 0,
            "sit_down": choice.rules != self.session.rules,
            "next_block": at_rules and self._lone_block() is not None,
            "save_as": at_rules,
            "card": not self._drawing_card or None,  # matplotlib draws one figure at a time
            "delete_saved": at_rules and choice.saved,
            "drill_differences": at_rules,
        }.get(action, True)

    def _remark_on(self, remark: str = "") -> None:
        self._remark, self._drill_waits = remark, False
        self.changed()

    def _step(self, *, back: bool = False) -> None:
        choice, key = self.choice, self._cursor
        if key not in RULES:
            choice.step(key, back=back)
            self._remark_on()
            return
        with suppress(InputError):
            choice.rules = step_rule(choice.rules, key, back=back)
        # Say why a choice was passed over, or nobody would learn of early surrender.
        refusals = (refusal(choice.rules, key, text) for text in reversed([*RULES[key].choices]))
        self._remark_on(next(filter(None, refusals), ""))

    def action_arrow(self, direction: str) -> None:
        down = {"up": -1, "down": 1}.get(direction, 0)
        if self._counting:
            first = self._first_index + down * _INDICES_A_KEY
            if self.count and 0 <= first < len(self.count.indices):
                self._first_index = first
        elif down:
            rows = rows_of(self.choice.rules)
            self._cursor = rows[(rows.index(self._cursor) + down) % len(rows)]
        else:
            self._step(back=direction == "left")
            return
        self._remark_on()

    def on_canvas_chosen(self, chosen: Canvas.Chosen) -> None:
        if chosen.value in rows_of(self.choice.rules):
            self._cursor = chosen.value
            self._step()

    def action_change(self) -> None:
        def typed(rules: Rules | None) -> None:
            self.choice.rules = rules or self.choice.rules
            self._remark_on()

        if self._counting:
            self._ask_for_count()
        elif self._typed():
            self.app.push_screen(ValueDialog(self.choice.rules, self._cursor), typed)
        else:
            self._step()

    def _ask_for_count(self) -> None:
        def choose(chosen: ChosenCount | None) -> None:
            if chosen:
                self.session.choose_count(chosen)
                self._remark_on()

        self.app.push_screen(
            CountDialog(self.session.chosen_count, self._stakes(), self._learned), choose
        )

    def action_view(self) -> None:
        self._counting = not self._counting
        self._remark_on()

    def action_next_block(self) -> None:
        names = [name for name, _ in blocks_of(self.choice.rules)]
        place = names.index(self._block) if self._block in names else 0
        self._block = names[(place + 1) % len(names)]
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
        self._take_best_ramp(self.choice.rules)
        self.post_message(self.SitDown(self.choice.rules, deck))

    def action_drill_differences(self) -> None:
        states = self._differing_states()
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

        self._drawing_card = True
        self._remark_on()
        export_in_background(self, f"{stem}.pdf", lambda: jobs.card_pdf(rules, name), done)
