"""A table's rules as a form, with a field for each declared rule that applies."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Input, Select, Static

from engine.common.errors import InputError
from engine.game.rule_steps import refusal, shown_value
from engine.game.rules import PRESETS, RULES, Rules, change_rules
from engine.game.saved_tables import saved_tables
from tui.drawing.words import rule_phrases
from tui.screens.dialog import Tick, choice_field, text_field

_CUT_CARD = "Cut card: 75% dealt, 1.5 decks cut off, or 234 cards dealt."


def _value(rules: Rules, key: str) -> str | bool:
    """What the rule's field holds: for a typed one, the list's words if they are exact."""
    if RULES[key].is_tick:
        return bool(getattr(rules, key))
    if RULES[key].typed and rules.casino:
        shown = shown_value(rules, key)
        if not refusal(rules, key, shown) and change_rules(rules, {key: shown}) == rules:
            return shown
    return rules.text_of(key)


def _field(rules: Rules, key: str) -> Widget:
    rule, value = RULES[key], _value(rules, key)
    if isinstance(value, bool):
        return Tick(rule.label, value, id=key, compact=True)
    if rule.typed:
        return text_field(rule.label, key, value)
    return choice_field(rule.label, key, rule.choices, value)


class RulesForm(Vertical):
    def __init__(self, rules: Rules, id: str) -> None:
        super().__init__(id=id)
        try:
            saved, self._trouble = saved_tables(), ""
        except InputError as error:
            saved, self._trouble = {}, str(error)
        self._tables, self._decks = PRESETS | saved, rules.text_of("decks")
        self._chosen = next((name for name in saved if saved[name] == rules), rules.recipe()[0])
        self._fields = {key: _field(rules, key) for key in RULES}

    def compose(self) -> ComposeResult:
        yield choice_field("Table", "preset", list(self._tables), self._chosen)
        with Horizontal(id="halves"):
            for id, ticks in (("values", False), ("ticks", True)):
                own = (each for key, each in self._fields.items() if RULES[key].is_tick == ticks)
                yield Vertical(*own, id=id)
        yield Static(classes="advice", markup=False)

    def on_mount(self) -> None:
        self._show_what_applies()

    def _entry(self, key: str) -> Any:
        return self.query_one(f"#{key}")

    def _text(self, key: str) -> str:
        return str(self._entry(key).value).strip().lower()

    def _draft(self) -> Rules:
        """The rules so far as they can be read, whether or not they go together."""
        rules = self._tables[self._chosen]
        for key, rule in RULES.items():
            with suppress(InputError):
                value: dict[str, Any] = {key: rule.parse(self._text(key), key, rules)}
                rules = replace(rules, **value)
        return rules

    def _show_what_applies(self) -> None:
        draft = self._draft()
        self.query_one("#halves").display = draft.casino
        for key, field in self._fields.items():
            field.display = RULES[key].applies(draft)
        advice = _CUT_CARD * bool(draft.decks)
        if not draft.casino:
            advice = (
                f"Gymnasium's fixed game: {', '.join(rule_phrases(draft))}.\n\n"
                "Choose a casino's table, such as vegas-strip, to bet, double and split,"
                " and to change its rules."
            )
        self.query_one(".advice", Static).update(self._trouble or advice)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select.id == "preset" and event.value != self._chosen:
            self._chosen = str(event.value)
            rules = self._tables[self._chosen]
            self._decks = rules.text_of("decks")
            for key in RULES:
                self._entry(key).value = _value(rules, key)
        self._show_what_applies()

    def on_checkbox_changed(self) -> None:
        self._show_what_applies()

    def on_input_changed(self, event: Input.Changed) -> None:
        """Another number of decks moves the cut card to its usual place."""
        if event.input.id == "decks" and event.value != self._decks:
            self._decks = event.value
            with suppress(InputError):
                usual = change_rules(Rules(), {"decks": event.value})
                self._entry("cut_card").value = _value(usual, "cut_card")
        self._show_what_applies()

    def rules(self) -> Rules:
        """Raises InputError, but never over a field that is out of sight: that one is off."""
        table, draft, texts = self._tables[self._chosen], self._draft(), {}
        for key, rule in RULES.items():
            stands = rule.applies(draft) or (rule.is_tick and not rule.conflict(draft))
            texts[key] = self._text(key) if stands else next(iter(rule.choices))
        return change_rules(table, texts) if table.casino else table
