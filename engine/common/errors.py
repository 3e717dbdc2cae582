"""The one error that is shown to users without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user typed or supplied is wrong; the message names the cause."""


def quote(text: object) -> str:
    """Quote user input for a message, cut short and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    known = list(choices)
    close = get_close_matches(str(name)[:60].lower(), known, n=1)
    hint = f" (did you mean {close[0]}?)" if close else ""
    return InputError(f"unknown {kind} {quote(name)}{hint}; choose from {', '.join(known)}")
