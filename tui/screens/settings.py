"""The options dialog: a page for the table's rules, and one for how the agent learns."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.events import Mount
from textual.widgets import Checkbox, ContentSwitcher, Select, Static, Tab, Tabs

from engine.common.errors import InputError
from engine.game.rules import Rules
from engine.learning.methods import control_methods, prediction_methods
from engine.learning.settings import Settings
from tui.screens.dialog import Dialog, Tick, choice_field, text_field
from tui.screens.rules_form import RulesForm

_PAGES = {"table": "Table rules", "learning": "Learning"}
_ADVICE = {
    "epsilon": "ε: the chance of a random move, or a schedule: 1..0.1 or 1/n.",
    "alpha": "α: a constant step size; empty keeps a running mean.",
    "gamma": "γ: the discount on later reward.",
}
_STEERED = {"epsilon": "ε: the first chance of a random move, which then falls."}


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
        self._optional = {  # the fields that only some methods take
            "epsilon": text_field("ε epsilon", "epsilon", settings.epsilon),
            "alpha": text_field("α alpha", "alpha", settings.alpha, "running mean"),
            "every_visit": Tick(
                "Every-visit control", settings.every_visit, id="every_visit", compact=True
            ),
        }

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
                yield self._optional["epsilon"]
                yield self._optional["alpha"]
                yield text_field("γ gamma", "gamma", f"{settings.gamma:g}")
                yield text_field("Seed", "seed", settings.seed, "a fresh one")
                yield self._optional["every_visit"]
                yield Static(id="terms", classes="advice")

    def action_turn_page(self) -> None:
        self.query_one(Tabs).action_next_tab()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        page = str(event.tab.id).removeprefix("to-")
        self.query_one(ContentSwitcher).current = page
        self.query_one(f"#{page}").query(Select).first().focus()

    def _chosen(self, id: str) -> str:
        return str(self.query_one(f"#{id}", Select).value)

    def _applies(self) -> dict[str, bool]:
        control = control_methods()[self._chosen("method")]
        prediction = prediction_methods()[self._chosen("prediction")]
        return {
            "epsilon": control.takes_epsilon or prediction.takes_epsilon,
            "alpha": control.takes_alpha and prediction.takes_alpha,
            "every_visit": control.every_visit is None,
        }

    @on(Mount)
    @on(Select.Changed, "#method, #prediction")
    def _show_what_applies(self) -> None:
        applies = self._applies()
        for id, field in self._optional.items():
            field.display = applies[id]
        advice = _ADVICE | _STEERED if control_methods()[self._chosen("method")].steer else _ADVICE
        terms = [line for id, line in advice.items() if applies.get(id, True)]
        self.query_one("#terms", Static).update(
            "\n".join([*terms, "Each choice has its own agent."])
        )

    def _with_rules(self, rules: Rules) -> Settings:
        """A field that is out of sight has its default."""
        applies = self._applies()
        return Settings.checked(
            rules,
            method=self._chosen("method"),
            prediction=self._chosen("prediction"),
            epsilon=self.text("epsilon") if applies["epsilon"] else None,
            alpha=(self.text("alpha") or None) if applies["alpha"] else None,
            gamma=self.text("gamma"),
            every_visit=applies["every_visit"] and self.query_one("#every_visit", Checkbox).value,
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
