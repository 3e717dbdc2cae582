"""Rules that the user has saved by name. `load_rules` takes those names too.

Each function reads the small file afresh, and raises InputError if it is damaged.
"""

from contextlib import suppress

from engine.common.errors import InputError, quote
from engine.game.rules import PRESETS, Rules, rules_named
from engine.game.tables_file import find_name, read_tables, tidy_name, write_tables

LONGEST_NAME = 40


def saved_tables() -> dict[str, Rules]:
    """By name, in alphabetical order. Names are the user's text: never put one in markup."""
    tables = {}
    for name, rules in sorted(read_tables().items(), key=lambda each: each[0].casefold()):
        with suppress(InputError):  # it stays in the file, and `load_rules` says what is wrong
            tables[name] = rules_named(rules)
    return tables


def save_table(name: str, rules: Rules) -> str:
    """Replaces any table of that name, in any letter case. Returns the name as it is listed."""
    name = tidy_name(name)
    if not name:
        raise InputError("a table needs a name")
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(
            f"a table's name is up to {LONGEST_NAME} printable characters, not {quote(name)}"
        )
    if find_name(name, PRESETS):
        raise InputError(f"{quote(name)} is a preset; give your table another name")
    if name.lower().endswith(".toml") or name.startswith("-"):
        raise InputError(f"{quote(name)} would be taken for a file or an option after --rules")
    tables = read_tables()
    tables.pop(find_name(name, tables) or name, None)
    write_tables(tables | {name: rules.name})
    return name


def delete_table(name: str) -> None:
    """Records of play are filed by the rules themselves, and stay."""
    tables = read_tables()
    if not (found := find_name(name, tables)):
        raise InputError(f"there is no saved table called {quote(name)}")
    del tables[found]
    write_tables(tables)
