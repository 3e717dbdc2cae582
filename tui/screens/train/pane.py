"""The Train tab: the whole dashboard, or on a small screen one view of it at a time."""

from textual.app import ComposeResult

from engine.charts.files import chart_text
from engine.charts.system_files import system_text
from engine.game.cards import VALUES, value_name
from engine.game.states import INSURANCE_STATE, cell_in, cell_of, hand_and_up, state_name
from engine.learning.watching import WatchedEpisode
from engine.live.count_report import LearnedSystem
from tui.drawing.cell_styles import heat_scale
from tui.drawing.grid import block_names, blocks_of
from tui.exports import export
from tui.keys import TRAINING_KEYS, Keymap, bindings
from tui.screens.train.counting.view import CountingView
from tui.screens.train.episode import draw_episode, episode_key
from tui.screens.train.inspector import draw_inspector
from tui.screens.train.plots import (
    draw_cell_history,
    draw_error,
    draw_rates,
    draw_return,
    draw_wrong_cells,
    heat_styler,
)
from tui.screens.zooming import ZoomingPane
from tui.session import Session
from tui.widgets.canvas import Canvas
from tui.widgets.grid_canvas import POLICY_LEGEND, GridCanvas
from tui.widgets.learning import draw_values, policy_styler

_VIEWS = ("policy", "values", "learning", "prediction", "counting")
_PREDICTION, _COUNTING = map(_VIEWS.index, ("prediction", "counting"))
_COURSE = ("rates", "return", "error", "wrong")  # the plots of the learning view
_FIRST_CELL = cell_of(16, 10)


class TrainPane(ZoomingPane):
    BINDINGS = bindings("train")
    training_keys = TRAINING_KEYS

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(session, keymap)
        self._grid = GridCanvas("grid", follows=True)
        self._heat = GridCanvas("heat", slow=True, follows=True)
        self._inspector, self._episode = Canvas("inspector"), Canvas("episode")
        self._stepped: WatchedEpisode | None = None
        plots = ("fixed", "learned", "cell", *_COURSE)
        self._plots = {name: Canvas(name, slow=True) for name in plots}
        self._view, self._mark_wrong, self.cell = 0, False, _FIRST_CELL
        self._counting, self._view_before = CountingView(), 0

    def compose(self) -> ComposeResult:
        yield from (self._grid, self._heat, self._inspector, self._episode, *self._plots.values())
        yield self._counting

    def closed(self) -> None:
        self.session.watch_counting(False)

    def show(self) -> None:
        if all(hand_and_up(self.cell)[0] not in rows for _, rows in blocks_of(self.session.rules)):
            self.cell = _FIRST_CELL
        self.show_training()

    def _follow_step(self) -> None:
        """A stepped episode brings up the grid, with the first cell that it changed picked."""
        report = self.session.report
        episode = report.episode if report else None
        if episode and episode is not self._stepped:
            taught = [s.state for s in episode.steps if s.update and s.state != INSURANCE_STATE]
            self._view, self.cell = 0, cell_in(taught[0]) if taught else self.cell
            if not self.screen.maximized:
                self._panel = self._episode  # the one to zoom
        self._stepped = episode
        if episode:
            target = "target" if self.session.settings.control_method.bootstraps else "G"
            self._episode.label(f"Episode {episode.number:,}", episode_key(episode, target))
            self._episode.show(draw_episode, episode, target)

    def show_training(self) -> None:
        self._follow_step()
        if self._view == _COUNTING and not self.session.rules.shoe_size:
            self._view = 0
        self.session.watch_counting(self._view == _COUNTING and self.display)
        if self._view == _COUNTING:
            self.set_view("counting")
            self._counting.show(self.session.counter.status)
        else:
            self._show_control()

    def _show_control(self) -> None:
        stepping = self._stepped is not None
        self.set_view(_VIEWS[self._view], pairs=self.session.rules.splits, stepping=stepping)
        report, rules, plots, cell = self.session.report, self.session.rules, self._plots, self.cell
        up, marked = hand_and_up(cell)[1], "red, or !: differs from optimal"
        blocks = block_names(rules)
        self._grid.label(f"Learned policy: {blocks}", marked if self._mark_wrong else POLICY_LEGEND)
        self._grid.show_grid(rules, cell, policy_styler, report, self._mark_wrong)
        predicts = _VIEWS[self._view] == "prediction"
        values = "V(s), stick on 20" if predicts else "Learned values"
        self._heat.label(f"{values}: {blocks}", heat_scale(self._heat.host.palette))
        self._heat.show_grid(rules, cell, heat_styler, report, predicts)
        self._inspector.label(f"Cell: {state_name(cell)}", "arrows or a click")
        self._inspector.show(draw_inspector, report, cell, predicts)
        starts = self.session.settings.control_method.exploring_starts
        hands = "test hands" if starts else "training hands"
        titles = {
            "fixed": f"V(s), stick on 20, v {value_name(up)}",
            "learned": f"V(s), learned, v {value_name(up)}",
            "cell": f"Q of {state_name(cell)}, by episodes",
            "rates": hands.capitalize(),
            "return": "Exact return, greedy",
            "error": "Prediction RMS error",
            "wrong": "Wrong cells",
        }
        for name, title in titles.items():
            short = name not in _COURSE or self.screen.has_class("cols-120")
            plots[name].label(title if short else f"{title}, by episodes")
        plots["fixed"].show(draw_values, report, up, False)
        plots["learned"].show(draw_values, report, up, True)
        plots["cell"].show(draw_cell_history, report, cell)
        plots["rates"].show(draw_rates, report)
        plots["return"].show(draw_return, report)
        plots["error"].show(draw_error, report)
        plots["wrong"].show(draw_wrong_cells, report)

    def status(self) -> None:
        """Training's."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        counting = self._view == _COUNTING
        if action == "export":
            return bool(self._learned()) if counting else bool(self.session.report) or None
        if action == "counting":
            return bool(self.session.rules.shoe_size)
        if action in ("level", "mark_wrong", "arrow"):
            return counting == (action == "level")
        return super().check_action(action, parameters)

    def on_grid_canvas_picked(self, picked: GridCanvas.Picked) -> None:
        self.cell = picked.cell
        self.changed()

    def action_arrow(self, direction: str) -> None:
        """Left and right run on into the neighbouring block."""
        blocks = [rows for _, rows in blocks_of(self.session.rules)]
        row, up = hand_and_up(self.cell)
        block = next(index for index, rows in enumerate(blocks) if row in rows)
        y = blocks[block].index(row) + {"up": -1, "down": 1}.get(direction, 0)
        x = block * len(VALUES) + VALUES.index(up) + {"left": -1, "right": 1}.get(direction, 0)
        block, column = divmod(x % (len(blocks) * len(VALUES)), len(VALUES))
        self.cell = cell_of(blocks[block][min(max(y, 0), len(blocks[block]) - 1)], VALUES[column])
        self.changed()

    def action_view(self) -> None:
        """The whole dashboard has all the views before prediction's. Counting needs a shoe."""
        last = _COUNTING if self.session.rules.shoe_size else _PREDICTION
        whole = self._grid.display and self._heat.display
        following = max(self._view + 1, _PREDICTION * whole)
        self._view, self._view_before = following % (last + 1), 0
        self.changed()

    def action_counting(self) -> None:
        if self._view == _COUNTING:
            self._view = self._view_before
        else:
            self._view, self._view_before = _COUNTING, self._view
        self.changed()

    def action_level(self) -> None:
        self.session.next_level()

    def action_mark_wrong(self) -> None:
        """The marks are on the policy's grid, so that is brought up if it is out of sight."""
        if self._grid.display and self.screen.maximized in (None, self._grid):
            self._mark_wrong = not self._mark_wrong
        else:
            self._mark_wrong, self._view, self._panel = True, 0, self._grid
        self.changed()

    def _learned(self) -> LearnedSystem | None:
        report = self.session.counter.status.report
        return LearnedSystem.of(report.known) if report else None

    def action_export(self) -> None:
        if self._view == _COUNTING:
            if learned := self._learned():
                export(self, "blackjack-count", {".toml": system_text(learned.system)})
        elif report := self.session.report:
            text = chart_text(report.control.chart, report.settings.rules)
            export(self, "blackjack-chart", {".csv": text})
