"""Finding the rules that a user names: a preset, a saved table or a TOML file."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from engine.common.errors import InputError, quote, unknown
from engine.common.parsing import read_toml
from engine.game.rules import (
    PRESETS,
    USUAL_CASINO,
    Rules,
    change_rules,
    parse_settings,
    preset_named,
    rule_key,
    rules_named,
)
from engine.game.tables_file import find_name, read_tables


def _read_file(path: Path) -> Rules:
    """Casino keys, at the top or under one heading, over `preset` (vegas-strip by default)."""
    keys = read_toml(path)
    if len(keys) == 1 and isinstance(only := next(iter(keys.values())), dict):
        keys = only
    settings = {rule_key(name): value for name, value in keys.items()}
    try:
        if not settings:
            raise InputError("it sets no rules")
        if len(settings) < len(keys):
            raise InputError("a rule is given twice, in different spellings")
        return change_rules(preset_named(str(settings.pop("preset", USUAL_CASINO))), settings)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _find(source: str | Path) -> Rules:
    text = str(source)
    if text.lower() in PRESETS:
        return PRESETS[text.lower()]
    like_a_path = re.search(r"[./\\]", text)
    # A saved table may be called "St. Louis", but it never hides a file.
    if like_a_path and (text.lower().endswith(".toml") or os.path.lexists(text)):
        return _read_file(Path(text))
    saved = read_tables()
    if name := find_name(text, saved):
        try:
            return rules_named(saved[name])
        except InputError as error:
            raise InputError(f"the saved table {quote(name)}: {error}") from None
    if like_a_path:
        return _read_file(Path(text))
    raise unknown("rules", source, [*PRESETS, *saved, "a .toml file"])


def load_rules(
    source: Rules | str | Path = "textbook", settings: Iterable[str] | Mapping[str, object] = ()
) -> Rules:
    """A preset, saved table or TOML file, changed by settings: a mapping, or `key=value` texts."""
    rules = source if isinstance(source, Rules) else _find(source)
    changes = settings if isinstance(settings, Mapping) else parse_settings(settings)
    return change_rules(rules, changes)
