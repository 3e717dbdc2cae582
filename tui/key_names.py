"""From a key as people write it to the names under which terminals report it."""

import re
from string import ascii_lowercase

from textual.binding import Binding
from textual.keys import Keys, key_to_character

_NEVER_SENT = {"return", "ctrl-at", "<any>", "<ignore>"}
_NAMED = {key.value for key in Keys} - _NEVER_SENT
_MODIFIED = re.compile(r"((?:(?:alt|ctrl|hyper|meta|shift|super)\+)+)(.+)")
# What only terminals with the Kitty keyboard protocol report.
_EXTENDED = re.compile(
    r"f(2[5-9]|3[0-5])|add|subtract|multiply|divide|decimal|equal|separator|kp_begin|menu|pause"
    r"|print_screen|(caps|num|scroll)_lock|(lower|raise|mute)_volume|iso_level[35]_shift"
    r"|(left|right)_(alt|control|hyper|meta|shift|super)"
    r"|media_(fast_forward|pause|play|play_pause|record|reverse|rewind|stop|track_(next|previous))"
)
_SPELLINGS = {"return": "enter", "del": "delete", "newline": "ctrl+j", "ctrl-at": "ctrl+@"}
_SPELLINGS |= {"pgup": "pageup", "pgdn": "pagedown", "left_square_brace": "left_square_bracket"}
_FRIENDLY = {"plus", "minus", "slash", "backslash", "at", "underscore"}
# Most terminals send one code for both of these.
_SENT_AS = {"ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter", "ctrl+space": "ctrl+@"}
_SENT_AS |= {"ctrl+at": "ctrl+@", "ctrl+left_square_bracket": "escape"}
_SENT_AS |= {"ctrl+slash": "ctrl+underscore"}
_SENT_AS |= {f"shift+{letter}": letter.upper() for letter in ascii_lowercase}
_CONTROL = ["@", *ascii_lowercase, "[", "\\", "]", "^", "_"]


def _of_character(character: str) -> str | None:
    if character.isprintable() and character not in " ,":
        return next(iter(Binding.make_bindings([(character, "")]))).key
    if character < " ":
        name = key_name(f"ctrl+{_CONTROL[ord(character)]}") or ""
        return _SENT_AS.get(name, name)
    return {" ": "space", ",": "comma"}.get(character)


def key_name(typed: str) -> str | None:
    """Textual's name for a key, or None if no terminal sends such a key."""
    if len(typed) == 1:
        return _of_character(typed)
    name = typed.lower().replace(" ", "")
    name = _SPELLINGS.get(name, name)
    if name in _NAMED or name in _FRIENDLY or _EXTENDED.fullmatch(name):
        return name
    if modified := _MODIFIED.fullmatch(name):
        key, modifiers = key_name(modified[2]), sorted(set(modified[1].split("+")[:-1]))
        return "+".join([*modifiers, key]) if key and "+" not in key else None
    character = key_to_character(name) if re.fullmatch("[a-z_]{2,40}", name) else None
    return _of_character(character) if character and len(character) == 1 else None


def sent_as(name: str) -> str:
    """The name that the key has in a terminal that cannot tell it from another."""
    return _SENT_AS.get(name, name)
