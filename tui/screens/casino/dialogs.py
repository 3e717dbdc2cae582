"""What the tab asks to have typed: a table's name, a rule's value, and a count with its money."""

import re
from dataclasses import replace
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input, Select, Static

from engine.analysis.outlook import Stakes
from engine.charts.named_systems import NAMED_TAGS
from engine.charts.system_files import load_system
from engine.charts.system_parts import MAX_BET, parse_bets
from engine.charts.systems import Bets, System
from engine.common.errors import InputError, quote
from engine.common.parsing import parse_amount, parse_count
from engine.game.rule_steps import shown_value
from engine.game.rules import RULES, Rules, change_rules
from engine.game.saved_tables import save_table, saved_tables
from engine.game.tables_file import find_name
from engine.play.chosen_count import ChosenCount
from tui.drawing.words import rule_phrases
from tui.screens.dialog import Dialog, field, text_field
from tui.widgets.lists import SteadySelect

_OWN, _LEARNED = "tags or a file", "the agent's own"
_ADVICE = (
    "Bets are in units. One number is a spread, such as 12: the best ramp up to it is found. "
    "A ramp, such as 1,2,4,8,12, has the bets at true counts of 0 or less, 1, 2 and so on; "
    "0 sits out. The coach teaches this system and ramp."
)


class NameDialog(Dialog[str]):
    """Saves the table, and answers with its name."""

    heading, accept_label = "Save this table", "Save"

    def __init__(self, rules: Rules, name: str) -> None:
        super().__init__()
        self._rules, self._own_name, self._replaces = rules, name, name

    def form(self) -> ComposeResult:
        yield text_field("Name", "name", self._own_name, "such as your casino's")
        yield Static(", ".join(rule_phrases(self._rules)), classes="advice", markup=False)

    def answer(self) -> str:
        taken = find_name(self.text("name"), saved_tables())
        if taken and taken not in (self._own_name, self._replaces):
            self._replaces = taken
            raise InputError(f"There is a table called {quote(taken)}. Save again to replace it.")
        return save_table(self.text("name"), self._rules)


class ValueDialog(Dialog[Rules]):
    def __init__(self, rules: Rules, key: str) -> None:
        super().__init__()
        self._rules, self._key, self.heading = rules, key, RULES[key].label
        self._shown = shown_value(rules, key)

    def form(self) -> ComposeResult:
        examples = ", ".join(RULES[self._key].choices)
        examples += ", or the decks cut off: 1.5 decks" * (self._key == "cut_card")
        yield text_field(self.heading, "value", self._shown)
        yield Static(f"Such as {examples}.", classes="advice", markup=False)

    def answer(self) -> Rules:
        if (text := self.text("value")) == self._shown:  # which may be rounded
            return self._rules
        return change_rules(self._rules, {self._key: text})


def _listed(bets: Bets) -> str:
    """A flat bet is written twice, since one number is a spread."""
    return ",".join(f"{bet:g}" for bet in (bets if len(bets) > 1 else bets * 2))


class CountDialog(Dialog[ChosenCount]):
    heading, accept_label = "Count and bets", "Apply"

    def __init__(self, chosen: ChosenCount, stakes: Stakes, learned: System | None) -> None:
        super().__init__()
        self._chosen, self._stakes, system = chosen, stakes, chosen.system
        self._systems = {name: System(name, tags) for name, tags in NAMED_TAGS.items()}
        self._picked = system.name
        if self._systems.get(system.name) != replace(system, bets=None):
            self._picked = f"yours: {system.name}"
            self._systems[self._picked] = replace(system, bets=None)
        if learned:
            self._systems[_LEARNED] = learned
        self._bets = str(stakes.spread or _listed(chosen.bets))

    def form(self) -> ComposeResult:
        stakes = self._stakes
        names = [(Text(name), name) for name in (*self._systems, _OWN)]
        yield field(
            "System",
            SteadySelect(names, value=self._picked, allow_blank=False, id="system", compact=True),
        )
        own = text_field("Tags or file", "own", "", "1,1,1,1,1,0,0,0,-1,-1 or mine.toml", 1000)
        own.id, own.display = "own-row", False
        yield own
        yield text_field("Spread or ramp", "bets", self._bets, "12, or 1,2,4,8,12", 1000)
        yield text_field("Unit", "unit", self._chosen.unit, "the table's usual bet")
        yield text_field("Bankroll", "bankroll", self._chosen.bankroll, "what you buy in for")
        yield text_field("Rounds an hour", "pace", stakes.rounds_per_hour)
        yield Static(_ADVICE, classes="advice")

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.value == self._picked:
            return
        self._picked = str(event.value)
        self.query_one("#own-row").display = self._picked == _OWN
        self.query_one("#own" if self._picked == _OWN else "#bets").focus()
        if (system := self._systems.get(self._picked)) and system.bets:
            self._bets = self.query_one("#bets", Input).value = _listed(system.bets)

    def _system(self) -> System:
        if self._picked != _OWN:
            return self._systems[self._picked]
        if not (text := self.text("own")):
            raise InputError("type ten tags, for 2 to 9, tens and aces, or a file's name")
        return load_system(Path.home() / text[2:] if text.startswith("~/") else text)

    def _amount(self, id: str) -> float | None:
        return parse_amount(self.text(id), id) if self.text(id) else None

    def answer(self) -> ChosenCount:
        system, text, spread = self._system(), self.text("bets"), None
        if not (system.bets and text == self._bets):  # a file's ramp stands unless one is typed
            if ends := re.fullmatch(r"(?:1 *(?:-|–|to) *)?(\d+)", text):
                spread = parse_count(ends[1], "the spread", high=MAX_BET)
            # Until the best ramp is known, the coach goes by the last.
            system = replace(system, bets=self._chosen.bets if spread else parse_bets(text))
        pace = parse_amount(self.text("pace"), "rounds an hour", high=10_000)
        return ChosenCount(system, self._amount("unit"), spread, self._amount("bankroll"), pace)
