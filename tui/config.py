"""The config file, which remaps keys."""

from pathlib import Path

from engine.common.errors import InputError, quote, unknown
from engine.common.parsing import read_toml
from tui.key_names import key_name, sent_as
from tui.keys import DEFAULT_KEYS, KEYS, NO_KEY, YIELDING, Keymap

_RESERVED = {"ctrl+c": "quitting", "ctrl+q": "quitting", "ctrl+p": "the command palette"}

Chosen = dict[str, bool]  # an action's keys: whether each was named, or only stands for one


def _chosen(action: str, value: object) -> Chosen:
    listed = (
        value if isinstance(value, list) else [value] if value == "," else str(value).split(",")
    )
    if not listed:
        raise InputError(f"keys.{action} has no key")
    chosen: Chosen = {}
    for typed in listed:
        text = str(typed).strip() or "space" * (typed == " ")
        if not (name := key_name(text)):
            raise InputError(
                f"keys.{action}: {quote(typed)} is not a key, such as j, ctrl+j, enter or f2"
            )
        named = len(text) == 1 or name == text.lower().replace(" ", "")
        chosen[name] = named or chosen.get(name, False)
        chosen.setdefault(sent_as(name), False)
    return chosen


def _clash(key: str, holder: str, action: str) -> InputError:
    return InputError(f"the key {quote(key)} is for both {holder} and {action}")


def _check_named(keys: dict[str, Chosen]) -> None:
    for scope in KEYS:
        taken = dict(_RESERVED)
        for action in dict.fromkeys(key.action for key in KEYS["app"] + KEYS[scope]):
            for key, named in keys[action].items():
                if named and taken.setdefault(key, action) != action:
                    raise _clash(key, taken[key], action)


def _drop_stand_ins(keys: dict[str, Chosen]) -> None:
    """A key such as `return` yields to an action of its own tab that was given `enter`."""
    for scope in KEYS.values():
        actions = [key.action for key in scope]
        taken = _RESERVED | {key: a for a in actions for key, named in keys[a].items() if named}
        for action in actions:
            for key in list(keys[action]):
                if taken.setdefault(key, action) != action:
                    del keys[action][key]
                    if not keys[action]:
                        raise _clash(key, taken[key], action)


def _rivals(action: str) -> set[str]:
    """The actions that can be in force together with this one."""
    homes = [name for name, scope in KEYS.items() if any(key.action == action for key in scope)]
    scopes = KEYS if "app" in homes else ["app", *homes]
    return {key.action for scope in scopes for key in KEYS[scope]}


def _keymap(changes: dict[str, Chosen]) -> Keymap:
    keys = dict(changes)
    for action in DEFAULT_KEYS.keys() - changes.keys():
        first, *spares = DEFAULT_KEYS[action].split(",")
        wanted = {key for rival in _rivals(action) for key in changes.get(rival, ())}
        kept = [] if action in YIELDING and first in wanted else [first]
        keys[action] = dict.fromkeys([*kept, *(key for key in spares if key not in wanted)], True)
    _check_named(keys)
    _drop_stand_ins(keys)
    joined = {action: ",".join(chosen) or NO_KEY for action, chosen in keys.items()}
    return Keymap({action: each for action, each in joined.items() if each != DEFAULT_KEYS[action]})


def read_keymap(path: Path) -> Keymap:
    try:
        if not path.is_file():
            return Keymap()
    except OSError:  # an unreadable data folder is reported once, by the database
        return Keymap()
    changes: dict[str, Chosen] = {}
    sections = read_toml(path)
    try:
        for section, keys in sections.items():
            if section.lower() != "keys" or not isinstance(keys, dict):
                raise InputError(f"{quote(section)} is not known here; keys go under [keys]")
            for name, value in keys.items():
                action = name.strip().lower().replace("-", "_")
                if action not in DEFAULT_KEYS:
                    raise unknown("action", name, DEFAULT_KEYS)
                changes[action] = _chosen(action, value)
        return _keymap(changes)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
