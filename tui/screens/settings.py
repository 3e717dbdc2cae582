"""The options dialog: how the agent learns, and the rules of the game."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Checkbox, Input, Select, Static

from engine.common.errors import InputError
from engine.game.rules import PRESETS, RULES, Rules, change_rules
from engine.learning.methods import control_methods, prediction_methods
from engine.learning.settings import Settings
from tui.screens.dialog import Dialog, field, text_field

_TEXTS = {
    "decks": "Decks",
    "cut_card": "Cut card",
    "blackjack_pays": "Blackjack pays",
    "max_hands": "Split to hands",
}
_FLAGS = {
    "hit_soft_17": "Dealer hits soft 17",
    "peek": "Dealer peeks for blackjack",
    "double_after_split": "Double after a split",
    "resplit_aces": "Resplit aces",
    "hit_split_aces": "Hit split aces",
    "surrender": "Late surrender",
    "insurance": "Insurance",
}
_ADVICE = (
    "ε: the chance of a random move,\n   or a schedule: 1..0.1 or 1/n.\n"
    "α: a constant step size; empty\n   keeps a running mean.\n"
    "γ: the discount on later reward.\nEach choice has its own agent."
)


class _Tick(Checkbox):
    """Textual's own shows an X either way, and only its colour tells which."""

    def on_mount(self) -> None:
        self.watch(self, "value", self._mark)

    def _mark(self) -> None:
        self.BUTTON_INNER = "✓" if self.value else " "
        self.refresh()


def _choice(id: str, choices: Iterable[str], value: str) -> Select[str]:
    return Select(
        [(each, each) for each in choices], value=value, allow_blank=False, id=id, compact=True
    )


class SettingsDialog(Dialog[Settings]):
    heading, accept_label = "Options", "Apply"

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._preset = settings, settings.rules.recipe()[0]
        self._decks = settings.rules.text_of("decks")

    def form(self) -> ComposeResult:
        settings, rules = self._settings, self._settings.rules
        with Horizontal(id="halves"):
            with Vertical():
                yield field("Rules", _choice("preset", PRESETS, self._preset))
                with Vertical(id="casino", disabled=not rules.casino):
                    for key, label in _TEXTS.items():
                        yield text_field(label, key, rules.text_of(key))
                    yield field(
                        "Double on", _choice("double", RULES["double"].choices, rules.double)
                    )
                    for key, label in _FLAGS.items():
                        yield _Tick(label, getattr(rules, key), id=key, compact=True)
            with Vertical(id="learning"):
                yield field("Method", _choice("method", control_methods(), settings.method))
                yield field(
                    "Prediction", _choice("prediction", prediction_methods(), settings.prediction)
                )
                yield text_field("ε epsilon", "epsilon", settings.epsilon)
                yield text_field("α alpha", "alpha", settings.alpha, "running mean")
                yield text_field("γ gamma", "gamma", f"{settings.gamma:g}")
                yield text_field("Seed", "seed", settings.seed, "a fresh one")
                yield _Tick(
                    "Every-visit control", settings.every_visit, id="every_visit", compact=True
                )
                yield Static(_ADVICE, classes="advice")

    def _chosen(self, id: str) -> str:
        return str(self.query_one(f"#{id}", Select).value)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select.id != "preset" or event.value == self._preset:
            return
        self._preset = str(event.value)
        rules = PRESETS[self._preset]
        self._decks = rules.text_of("decks")
        self.query_one("#casino").disabled = not rules.casino
        self.query_one("#double", Select).value = rules.double
        for key in _TEXTS:
            self.query_one(f"#{key}", Input).value = rules.text_of(key)
        for key in _FLAGS:
            self.query_one(f"#{key}", Checkbox).value = getattr(rules, key)

    def on_input_changed(self, event: Input.Changed) -> None:
        """Another number of decks moves the cut card to its usual place."""
        if event.input.id == "decks" and event.value != self._decks:
            self._decks = event.value
            try:
                usual = change_rules(Rules(), {"decks": event.value})
            except InputError:
                return
            self.query_one("#cut_card", Input).value = usual.text_of("cut_card")

    def _rules(self) -> Rules:
        preset = PRESETS[self._preset]
        values: dict[str, object] = {key: self.text(key) for key in _TEXTS}
        values |= {key: self.query_one(f"#{key}", Checkbox).value for key in _FLAGS}
        values["double"] = self._chosen("double")
        return change_rules(preset, values) if preset.casino else preset

    def answer(self) -> Settings:
        return Settings.checked(
            self._rules(),
            method=self._chosen("method"),
            prediction=self._chosen("prediction"),
            epsilon=self.text("epsilon"),
            alpha=self.text("alpha") or None,
            gamma=self.text("gamma"),
            every_visit=self.query_one("#every_visit", Checkbox).value,
            seed=self.text("seed") or None,
        )
