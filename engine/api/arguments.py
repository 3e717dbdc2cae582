"""Arguments from Python, which unlike typed text may be of any type."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from engine.common.errors import InputError, quote
from engine.game import rule_sources
from engine.game.rules import Rules


def wrong_type(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name} must be {wanted}, not the {type(value).__name__} {quote(value)}")


def is_collection(value: object) -> bool:
    is_scalar = isinstance(value, bytes) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar


def load_rules(
    source: Rules | str | Path = "textbook", settings: Iterable[str] | Mapping[str, object] = ()
) -> Rules:
    """A preset, saved table or TOML file, changed by settings: a mapping, or `key=value` texts.

    The presets are textbook, gym-v0, gym-natural, vegas-strip, downtown, european and single-deck.

        engine.load_rules("vegas-strip", {"decks": 2, "hit_soft_17": True})
    """
    if not isinstance(source, Rules | str | PathLike):
        raise wrong_type("rules", "a preset's name, a file or what load_rules returns", source)
    if is_collection(settings) and not isinstance(settings, str | Mapping):
        settings = list(settings)
    if not (is_collection(settings) and all(isinstance(each, str) for each in settings)):
        raise wrong_type("settings", "key=value texts, or a dict by rule name", settings)
    return rule_sources.load_rules(source, settings)


def list_text(name: str, wanted: str, value: Any, text: Callable[[Any], str] = str) -> str:
    """A list as it would be typed, from text or a sequence."""
    if not is_collection(value) or isinstance(value, Mapping):
        raise wrong_type(name, wanted, value)
    return value if isinstance(value, str) else ",".join(map(text, value))


def card_text(card: object) -> str:
    """The number 1 is Gymnasium's ace. Typed, it is more likely half of a 10."""
    return "A" if str(card) == "1" and not isinstance(card, str) else str(card)


def check_run(*, method: object = None, progress: object = None, **flags: object) -> None:
    if not (method is None or isinstance(method, str)):
        raise wrong_type("method", "a method's name", method)
    for name, flag in flags.items():
        if not (isinstance(flag, int | np.bool_ | np.integer) and flag in (0, 1)):
            raise wrong_type(name, "True or False", flag)
    if not (progress is None or callable(progress)):
        raise wrong_type("progress", "a function of the number of episodes played", progress)


def given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
