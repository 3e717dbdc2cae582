"""The options dialog: a page for the table's rules, and one for how the agent learns."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Checkbox, ContentSwitcher, Select, Static, Tab, Tabs

from engine.common.errors import InputError
from engine.game.rules import Rules
from engine.learning.methods import control_methods, prediction_methods
from engine.learning.settings import Settings
from tui.screens.dialog import Dialog, Tick, choice_field, text_field
from tui.screens.rules_form import RulesForm

_PAGES = {"table": "Table rules", "learning": "Learning"}
_ADVICE = (
    "ε: the chance of a random move, or a schedule: 1..0.1 or 1/n.\n"
    "α: a constant step size; empty keeps a running mean.\n"
    "γ: the discount on later reward.\nEach choice has its own agent."
)


class _PageTabs(Tabs, can_focus=False):
    pass


class SettingsDialog(Dialog[Settings]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left,right,pageup,pagedown", "turn_page")]
    AUTO_FOCUS = ""
    heading, accept_label = "Options", "Apply"
    hint = "← → or pgdn turns the page · tab moves · esc closes"

    def __init__(self, settings: Settings, page: str = "table") -> None:
        super().__init__()
        self._settings, self._first_page = settings, page

    def form(self) -> ComposeResult:
        settings = self._settings
        tabs = (Tab(title, id=f"to-{page}") for page, title in _PAGES.items())
        yield _PageTabs(*tabs, active=f"to-{self._first_page}")
        with ContentSwitcher(initial=self._first_page):
            yield RulesForm(settings.rules, id="table")
            with Vertical(id="learning"):
                yield choice_field("Method", "method", list(control_methods()), settings.method)
                yield choice_field(
                    "Prediction", "prediction", list(prediction_methods()), settings.prediction
                )
                yield text_field("ε epsilon", "epsilon", settings.epsilon)
                yield text_field("α alpha", "alpha", settings.alpha, "running mean")
                yield text_field("γ gamma", "gamma", f"{settings.gamma:g}")
                yield text_field("Seed", "seed", settings.seed, "a fresh one")
                yield Tick(
                    "Every-visit control", settings.every_visit, id="every_visit", compact=True
                )
                yield Static(_ADVICE, classes="advice")

    def action_turn_page(self) -> None:
        self.query_one(Tabs).action_next_tab()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        page = str(event.tab.id).removeprefix("to-")
        self.query_one(ContentSwitcher).current = page
        self.query_one(f"#{page}").query(Select).first().focus()

    def _chosen(self, id: str) -> str:
        return str(self.query_one(f"#{id}", Select).value)

    def _with_rules(self, rules: Rules) -> Settings:
        return Settings.checked(
            rules,
            method=self._chosen("method"),
            prediction=self._chosen("prediction"),
            epsilon=self.text("epsilon"),
            alpha=self.text("alpha") or None,
            gamma=self.text("gamma"),
            every_visit=self.query_one("#every_visit", Checkbox).value,
            seed=self.text("seed") or None,
        )

    def answer(self) -> Settings:
        page = "table"
        try:
            rules, page = self.query_one(RulesForm).rules(), "learning"
            return self._with_rules(rules)
        except InputError:
            self.query_one(Tabs).active = f"to-{page}"  # the page with the fault
            raise
