"""The rules of a table, from a preset, a TOML file or single settings."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import assets
from engine.common.errors import InputError, quote, unknown
from engine.common.parsing import parse_count, read_toml

DOUBLE_CHOICES = ("any", "9-11", "10-11", "none")
_PRESET_KEYS: dict[str, dict[str, Any]] = tomllib.loads(assets.read_text("presets.toml"))


@dataclass(frozen=True)
class Rules:
    """`game` is "casino" or the name of a Gymnasium preset, which ignores every other field."""

    game: str = "casino"
    decks: int | None = 6  # None is an infinite deck
    cut_card: int = 234
    hit_soft_17: bool = False
    blackjack_pays: Fraction = Fraction(3, 2)
    peek: bool = True
    double: str = "any"
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: bool = True
    insurance: bool = True
    preset: str = "vegas-strip"  # the casino preset that they were made from, and are named after

    @property
    def casino(self) -> bool:
        return self.game == "casino"

    @property
    def splits(self) -> bool:
        return self.casino and self.max_hands > 1

    @property
    def shoe_size(self) -> int:
        """Cards in the shoe, or 0 for an infinite deck."""
        return 52 * self.decks if self.casino and self.decks else 0

    def text_of(self, key: str) -> str:
        """A key's value as `--set` takes it."""
        value = getattr(self, key)
        if isinstance(value, Fraction):
            return f"{value.numerator}:{value.denominator}"
        return "infinite" if value is None else str(value).lower()

    def recipe(self) -> tuple[str, list[str]]:
        """The preset, and the settings that turn it into these rules."""
        if not self.casino:
            return self.game, []
        return self.preset, self._changes(PRESETS[self.preset])

    def _changes(self, base: "Rules") -> list[str]:
        if base.decks != self.decks:
            cut_card = _usual_cut_card(self.decks)
            base = replace(base, cut_card=cut_card)
        changed = [key for key in KEYS if getattr(self, key) != getattr(base, key)]
        return [f"{key}={self.text_of(key)}" for key in changed]

    @cached_property
    def name(self) -> str:
        """A short name that `rules_named` reads back."""
        preset, changes = self.recipe()
        return " ".join([preset, *changes])

    @cached_property
    def options(self) -> str:
        """The command-line options that select these rules."""
        preset, changes = self.recipe()
        return " --set ".join([f"--rules {preset}", *changes])


def _usual_cut_card(decks: int | None) -> int:
    return 39 * (decks or 0)


def _flag(text: str, name: str) -> bool:
    if text not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise InputError(f"{name} must be true or false, not {quote(text)}")
    return text in ("true", "yes", "on", "1")


def _decks(text: str, name: str) -> int | None:
    if text in ("infinite", "inf"):
        return None
    if not re.fullmatch("[1-8]", text):
        raise InputError(f"{name} must be 1 to 8 or infinite, not {quote(text)}")
    return int(text)


def _ratio(text: str, name: str) -> Fraction:
    match = re.fullmatch(r"(\d{1,4}(?:\.\d{1,2})?)(?: *(?::|/|to) *([1-9]\d{0,2}))?", text)
    ratio = Fraction(match[1]) / int(match[2] or 1) if match else Fraction(0)
    if 1 <= ratio <= 10 and ratio.denominator <= 100:
        return ratio
    raise InputError(f"{name} must be a ratio from 1:1 to 10:1, such as 3:2, not {quote(text)}")


def _double(text: str, name: str) -> str:
    if text not in DOUBLE_CHOICES:
        raise unknown(f"value for {name}", text, DOUBLE_CHOICES)
    return text


KEYS: dict[str, Callable[[str, str], object]] = {
    "decks": _decks,
    "cut_card": partial(parse_count, low=0, high=8 * 52 - 1),
    "hit_soft_17": _flag,
    "blackjack_pays": _ratio,
    "peek": _flag,
    "double": _double,
    "double_after_split": _flag,
    "max_hands": partial(parse_count, low=1, high=4),
    "resplit_aces": _flag,
    "hit_split_aces": _flag,
    "surrender": _flag,
    "insurance": _flag,
}


def _key(name: str) -> str:
    return name.strip().lower().replace("-", "_").replace(" ", "_")


def change_rules(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """Check and apply settings. A new number of decks moves the cut card unless it is given."""
    values: dict[str, Any] = {}
    for name, value in settings.items():
        key = _key(name)
        if key not in KEYS:
            raise unknown("rule", name, KEYS)
        if not rules.casino:
            raise InputError(
                f"{key} is a casino rule, and {rules.game} is Gymnasium's fixed game; "
                "start from a casino preset such as vegas-strip"
            )
        values[key] = KEYS[key](str(value).strip().lower(), key)
    if values.get("decks", rules.decks) != rules.decks:
        values.setdefault("cut_card", _usual_cut_card(values["decks"]))
    rules = replace(rules, **values)
    if rules.decks is None and rules.cut_card:
        raise InputError(f"cut_card={rules.cut_card} needs a finite shoe, but decks is infinite")
    if rules.decks and rules.cut_card >= 52 * rules.decks:
        raise InputError(f"cut_card={rules.cut_card} is not inside a {rules.shoe_size}-card shoe")
    if rules.resplit_aces and rules.max_hands < 3:
        raise InputError(f"resplit_aces needs max_hands of 3 or 4, not {rules.max_hands}")
    if rules.hit_split_aces and rules.max_hands < 2:
        raise InputError("hit_split_aces needs splitting, but max_hands is 1")
    return rules


PRESETS = {
    name: Rules(keys["game"]) if "game" in keys else change_rules(Rules(preset=name), keys)
    for name, keys in _PRESET_KEYS.items()
}
TEXTBOOK = PRESETS["textbook"]


def _read_file(path: Path) -> Rules:
    """Casino keys, at the top or under one heading, over `preset` (vegas-strip by default)."""
    keys = read_toml(path)
    if len(keys) == 1 and isinstance(only := next(iter(keys.values())), dict):
        keys = only
    settings = {_key(name): value for name, value in keys.items()}
    try:
        if not settings:
            raise InputError("it sets no rules")
        if len(settings) < len(keys):
            raise InputError("a rule is given twice, in different spellings")
        preset = str(settings.pop("preset", "vegas-strip")).strip().lower()
        if preset not in PRESETS:
            raise unknown("preset", preset, PRESETS)
        return change_rules(PRESETS[preset], settings)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def load_rules(
    source: Rules | str | Path = "textbook", settings: Iterable[str] | Mapping[str, object] = ()
) -> Rules:
    """A preset or a TOML file, changed by settings: a mapping, or `key=value` texts."""
    if isinstance(source, Rules):
        rules = source
    elif str(source).lower() in PRESETS:
        rules = PRESETS[str(source).lower()]
    elif re.search(r"[./\\]", str(source)):
        rules = _read_file(Path(source))
    else:
        raise unknown("rules", source, [*PRESETS, "a .toml file"])
    if isinstance(settings, Mapping):
        return change_rules(rules, settings)
    changes = {}
    for setting in settings.split() if isinstance(settings, str) else settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"a setting is key=value, such as decks=2, not {quote(setting)}")
        changes[_key(key)] = value
    return change_rules(rules, changes)


def rules_named(name: str) -> Rules:
    preset, *settings = name.split(" ")
    return load_rules(preset, settings)
