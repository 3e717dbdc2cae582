"""The Train tab: the whole dashboard, or on a small screen one view of it at a time."""

from textual.app import ComposeResult

from engine.charts.files import chart_text
from engine.game.cards import VALUES, value_name
from engine.game.states import INSURANCE_STATE, cell_in, cell_of, hand_and_up, state_name
from engine.learning.watching import WatchedEpisode
from tui.drawing.cell_styles import heat_scale
from tui.drawing.grid import block_names, blocks_of
from tui.exports import export
from tui.keys import TRAINING_KEYS, Keymap, bindings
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

_VIEWS = ("policy", "values", "learning", "prediction")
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

    def compose(self) -> ComposeResult:
        yield from (self._grid, self._heat, self._inspector, self._episode, *self._plots.values())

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
        if action == "export":
            return bool(self.session.report) or None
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
        """On the whole dashboard only the heat map has another view."""
        last = len(_VIEWS) - 1
        whole = self._grid.display and self._heat.display
        self._view = 0 if self._view == last else last if whole else self._view + 1
        self.changed()

    def action_mark_wrong(self) -> None:
        self._mark_wrong = not self._mark_wrong
        self.changed()

    def action_export(self) -> None:
        if report := self.session.report:
            text = chart_text(report.control.chart, report.settings.rules)
            export(self, "blackjack-chart", {".csv": text})
