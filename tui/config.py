"""The config file, which remaps keys."""

import re
from pathlib import Path

from textual.binding import Binding
from textual.keys import Keys, key_to_character

from engine.errors import InputError, quote, unknown
from engine.parsing import read_toml
from tui.keys import DEFAULT_KEYS, KEYS, Keymap

_RESERVED = {"ctrl+c": "quitting", "ctrl+q": "quitting", "ctrl+p": "the command palette"}
_NAMED_KEYS = {key.value for key in Keys} | {"space"}


def _key_name(action: str, typed: object) -> str:
    text = str(typed).strip() or "space" * (typed == " ")
    if len(text) == 1 and text.isprintable():
        return "comma" if text == "," else next(iter(Binding.make_bindings([(text, "")]))).key
    name = text.lower().replace(" ", "")
    if name in _NAMED_KEYS or (re.fullmatch("[a-z_]{2,40}", name) and key_to_character(name)):
        return name
    raise InputError(f"keys.{action}: {quote(typed)} is not a key, such as j, ctrl+j, enter or f2")


def _key_names(action: str, value: object) -> str:
    typed = value if isinstance(value, list) else [value] if value == "," else str(value).split(",")
    if not typed:
        raise InputError(f"keys.{action} has no key")
    return ",".join(_key_name(action, each) for each in typed)


def _check_clashes(keymap: Keymap) -> None:
    for scope in KEYS:
        taken = dict(_RESERVED)
        for action in dict.fromkeys(key.action for key in KEYS["app"] + KEYS[scope]):
            for key in keymap.all_for(action):
                if taken.setdefault(key, action) != action:
                    raise InputError(f"the key {quote(key)} is for both {taken[key]} and {action}")


def read_keymap(path: Path) -> Keymap:
    try:
        if not path.is_file():
            return Keymap()
    except OSError:  # an unreadable data folder is reported once, by the database
        return Keymap()
    changes: dict[str, str] = {}
    sections = read_toml(path)
    try:
        for section, keys in sections.items():
            if section.lower() != "keys" or not isinstance(keys, dict):
                raise InputError(f"{quote(section)} is not known here; keys go under [keys]")
            for name, value in keys.items():
                action = name.strip().lower().replace("-", "_")
                if action not in DEFAULT_KEYS:
                    raise unknown("action", name, DEFAULT_KEYS)
                changes[action] = _key_names(action, value)
        _check_clashes(keymap := Keymap(changes))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return keymap
