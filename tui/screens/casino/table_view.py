"""The view of a table: its rules, to pick and change, with its chart and edge."""

from contextlib import suppress

from textual.message import Message

from engine.common.errors import InputError
from engine.game.rule_steps import refusal, step_rule
from engine.game.rules import RULES
from tui.drawing.grid import blocks_of
from tui.keys import Keymap
from tui.screens.casino import chart, jobs
from tui.screens.casino.choice import TABLE, TableChoice
from tui.screens.casino.jobs import Figures, TableFigures, TableRequest
from tui.screens.casino.rule_list import Listed, draw_rules, rows_of
from tui.screens.casino.stepping import STALE, Stepping
from tui.widgets.canvas import Canvas


class ChartCanvas(Canvas):
    class Resized(Message):
        """By the window, or by coming back into sight, which the pane does not notice."""

    def on_resize(self) -> None:
        self.post_message(self.Resized())


class TableView:
    def __init__(self, choice: TableChoice, keymap: Keymap, worker: Stepping[Figures]) -> None:
        self._choice, self._keymap, self._worker = choice, keymap, worker
        self._rules, self._chart = Canvas("rules"), ChartCanvas("chart")
        self._edge, self._differences = Canvas("edge"), Canvas("differences", "Differences")
        self.panels = self._rules, self._chart, self._edge, self._differences
        self.cursor, self._block = TABLE, "hard"
        self.figures: TableFigures | None = None  # they may be of an earlier request

    def found(self, figures: TableFigures) -> None:
        if not self.figures or figures.differences != self.figures.differences:
            marks = chart.differences_by_block(figures)
            if not marks.get(self._block):  # turn to where the change is
                self._block = next((name for name in marks if marks[name]), self._block)
        self.figures = figures

    def differing_states(self) -> list[int] | None:
        """None until this table has been solved."""
        if not self.figures or self.figures.request != self._worker.request:
            return None
        return [state for difference in self.figures.differences for state in difference.states]

    def lone_block(self) -> str | None:
        """The one that is shown, or None if all are."""
        if chart.fits_whole(self._chart.size.width):
            return None
        rules = self.figures.request.rules if self.figures else self._choice.rules
        return self._block if self._block in dict(blocks_of(rules)) else "hard"

    def next_block(self) -> None:
        names = [name for name, _ in blocks_of(self._choice.rules)]
        place = names.index(self._block) if self._block in names else 0
        self._block = names[(place + 1) % len(names)]

    def rule_is_typed(self) -> bool:
        return self.cursor in RULES and RULES[self.cursor].typed

    def rule_is_tick(self) -> bool:
        return self.cursor in RULES and RULES[self.cursor].is_tick

    def move_cursor(self, down: int) -> None:
        rows = rows_of(self._choice.rules)
        self.cursor = rows[(rows.index(self.cursor) + down) % len(rows)]

    def step(self, *, back: bool = False) -> str:
        """Change the row under the cursor. Returns what there is to remark on."""
        choice, key = self._choice, self.cursor
        if key not in RULES:
            choice.step(key, back=back)
            return ""
        with suppress(InputError):
            choice.rules = step_rule(choice.rules, key, back=back)
        # Say why a choice was passed over, or nobody would learn of early surrender.
        refusals = (refusal(choice.rules, key, text) for text in reversed([*RULES[key].choices]))
        return next(filter(None, refusals), "")

    def _list_keys(self) -> str:
        keys = self._keymap
        hint = f"{keys['up']}{keys['down']} pick · {keys['left']}{keys['right']} change"
        verb = "ticks" if self.rule_is_tick() else "types" * self.rule_is_typed()
        return f"{hint} · {keys['change']} {verb}" if verb else hint

    def show(self, seed: int) -> None:
        choice, figures, block = self._choice, self.figures, self.lone_block()
        request = TableRequest(choice.rules, choice.other, seed)
        if request != self._worker.request:
            self._worker.start(request, jobs.table_figures(request))
        stale = figures is not None and figures.request != request
        if self.cursor not in rows_of(choice.rules):
            self.cursor = TABLE
        listed = Listed(choice.rules, choice.title, choice.other_name, self.cursor)
        self._rules.label("Rules", self._list_keys())
        self._rules.show(draw_rules, listed, None if stale else figures)
        marks = "* differs · " * bool(figures and figures.differences)
        self._chart.label(
            chart.chart_title(figures, block), STALE if stale else f"{marks}Ds: D, else stand"
        )
        self._chart.show(chart.draw_chart, figures, block, stale)
        self._edge.label("House edge", STALE * stale)
        self._edge.show(chart.draw_edge, figures, choice.other_name, stale)
        self._differences.show(
            chart.draw_differences, None if stale else figures, choice.other_name
        )
