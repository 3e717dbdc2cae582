"""The table being looked at, the one that it is compared with, and the lists they come from."""

from engine.common.errors import InputError
from engine.game.rules import PRESETS, Rules
from engine.game.saved_tables import saved_tables

TABLE, OTHER = "table", "other"  # the list's first two rows; the rest are rules
_CASINOS = {name: rules for name, rules in PRESETS.items() if rules.casino}


class TableChoice:
    def __init__(self) -> None:
        self.tables, self.problem = dict(_CASINOS), ""
        self.name = self.other_name = Rules.preset  # the table picked, before any change to it
        self.rules = self.tables[self.name]

    @property
    def other(self) -> Rules:
        return self.tables[self.other_name]

    @property
    def edited(self) -> bool:
        return self.rules != self.tables[self.name]

    @property
    def saved(self) -> bool:
        return self.name not in PRESETS

    @property
    def title(self) -> str:
        return self.name + "*" * self.edited

    def read_tables(self) -> None:
        """Another app, or a dialog, may have saved or deleted one."""
        try:
            self.tables, self.problem = _CASINOS | saved_tables(), ""
        except InputError as error:
            self.tables, self.problem = dict(_CASINOS), str(error)
        if self.name not in self.tables:
            self.name = self.rules.preset
        if self.other_name not in self.tables:
            self.other_name = Rules.preset

    def look_at(self, rules: Rules) -> None:
        """Under the name that they are saved by, if there is one."""
        names = [name for name in (self.name, *self.tables) if self.tables[name] == rules]
        self.rules, self.name = rules, names[0] if names else rules.preset

    def step(self, row: str, *, back: bool) -> None:
        names = list(self.tables)
        place = names.index(self.name if row == TABLE else self.other_name)
        name = names[(place + (-1 if back else 1)) % len(names)]
        if row == TABLE:
            self.name, self.rules = name, self.tables[name]
        else:
            self.other_name = name
