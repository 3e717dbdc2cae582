"""The rules of a table: a preset, changed by settings.

Each casino rule is declared once, as a field of `Rules`. `RULES` lists the declarations, from which
parsing, names, descriptions and every list of rules on the screen follow.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import assets
from engine.common.errors import InputError, quote, unknown
from engine.common.parsing import parse_count
from engine.game.rule_values import (
    parse_cut_card,
    parse_decks,
    parse_flag,
    parse_ratio,
    parse_surrender,
)

_PRESET_KEYS: dict[str, dict[str, Any]] = tomllib.loads(assets.read_text("presets.toml"))
USUAL_CASINO = "vegas-strip"
_NO_OR_YES = {"false": "no", "true": "yes"}
_DOUBLES = {"any": "any two", "9-11": "9-11", "9-10": "9-10", "10-11": "10-11", "none": "none"}
_SURRENDERS = {
    False: ("", ""),
    True: ("surrender", "LS"),
    "early-10": ("early surrender except against an ace", "ES10"),
    "early": ("early surrender", "ES"),
}


@dataclass(frozen=True)
class Rule:
    """All that is known of one casino rule, apart from what it does (engine.game.house)."""

    label: str  # in a list or a form
    # The values to step through: each as `--set` takes it, and as a list shows it.
    choices: Mapping[str, str] = field(default_factory=_NO_OR_YES.copy)
    # (text, key, the rules declared before it) -> the value, or InputError
    parse: Callable[[str, str, "Rules"], object] = lambda text, key, _: parse_flag(text, key)
    typed: bool = False  # it takes other values than its choices, so a form asks for text
    phrase: Callable[["Rules"], str] = lambda _: ""  # in a description; "" goes without saying
    shorthand: Callable[["Rules"], str] = lambda _: ""  # as casino guides write it
    applies: Callable[["Rules"], bool] = lambda _: True  # if not, its value changes nothing
    conflict: Callable[["Rules"], str] = lambda _: ""  # why the other rules refuse its value

    @property
    def is_tick(self) -> bool:
        return self.choices == _NO_OR_YES


def _declared(default: object, rule: Rule) -> Any:
    return field(default=default, metadata={"rule": rule})


def _as_typed(*texts: str) -> dict[str, str]:
    return {text: text for text in texts}


def _parse_double(text: str, key: str, _: "Rules") -> str:
    if text not in _DOUBLES:
        raise unknown(f"value for {key}", text, _DOUBLES)
    return text


def _without_peek(setting: str, rules: "Rules") -> str:
    return f"{setting} needs a dealer who does not peek (peek=false)" * rules.peek


def _cut_card_conflict(rules: "Rules") -> str:
    if not rules.cut_card or rules.cut_card < rules.shoe_size:
        return ""
    if rules.decks is None:
        return f"cut_card={rules.cut_card} needs a finite shoe, but decks is infinite"
    return f"cut_card={rules.cut_card} is not inside a {rules.shoe_size}-card shoe"


@dataclass(frozen=True)
class Rules:
    """`game` is "casino" or the name of a Gymnasium preset, which ignores every other field."""

    game: str = "casino"
    decks: int | None = _declared(  # None is an infinite deck
        6,
        Rule(
            "Decks",
            _as_typed(*"12345678", "infinite"),
            lambda text, key, _: parse_decks(text, key),
            typed=True,
            phrase=lambda r: f"{r.text_of('decks')} deck" + "s" * (r.decks not in (1, None)),
            shorthand=lambda r: f"{r.decks or '∞'}D",
        ),
    )
    cut_card: int = _declared(
        234,
        Rule(
            "Cut card",
            {"0": "none"} | _as_typed("50%", "60%", "67%", "75%", "83%", "90%"),
            lambda text, key, r: parse_cut_card(text, key, r.shoe_size),
            typed=True,
            applies=lambda r: r.decks is not None,
            conflict=_cut_card_conflict,
        ),
    )
    hit_soft_17: bool = _declared(
        False,
        Rule(
            "Dealer hits soft 17",
            phrase=lambda r: f"dealer {'hits' if r.hit_soft_17 else 'stands on'} soft 17",
            shorthand=lambda r: "H17" if r.hit_soft_17 else "S17",
        ),
    )
    blackjack_pays: Fraction = _declared(  # noqa: RUF009 (a Fraction is immutable)
        Fraction(3, 2),
        Rule(
            "Blackjack pays",
            _as_typed("3:2", "7:5", "6:5", "1:1", "2:1"),
            lambda text, key, _: parse_ratio(text, key),
            typed=True,
            phrase=lambda r: f"pays {r.text_of('blackjack_pays')}",
            shorthand=lambda r: r.text_of("blackjack_pays"),
        ),
    )
    peek: bool = _declared(
        True,
        Rule(
            "Dealer peeks",
            phrase=lambda r: "no peek" * (not r.peek),
            shorthand=lambda r: "NP" * (not r.peek),
        ),
    )
    original_bets_only: bool = _declared(
        False,
        Rule(
            "Original bets only",
            phrase=lambda r: "original bets only" * r.original_bets_only,
            shorthand=lambda r: "OBO" * r.original_bets_only,
            applies=lambda r: not r.peek,
            conflict=lambda r: _without_peek("original_bets_only", r) * r.original_bets_only,
        ),
    )
    double: str = _declared(
        "any",
        Rule(
            "Double on",
            _DOUBLES,
            _parse_double,
            phrase=lambda r: "no double" if r.double == "none" else f"double {_DOUBLES[r.double]}",
            shorthand=lambda r: {"any": "", "none": "ND"}.get(
                r.double, "D" + r.double.removesuffix("-11")
            ),
        ),
    )
    double_after_split: bool = _declared(
        True,
        Rule(
            "Double after a split",
            phrase=lambda r: "double after split" * r.double_after_split,
            shorthand=lambda r: "DAS" * r.double_after_split,
            applies=lambda r: r.splits and r.double != "none",
        ),
    )
    max_hands: int = _declared(
        4,
        Rule(
            "Split to hands",
            _as_typed(*"1234"),
            lambda text, key, _: parse_count(text, key, low=1, high=4),
            typed=True,
            phrase=lambda r: f"split to {r.max_hands}" if r.splits else "no split",
            shorthand=lambda r: f"SP{r.max_hands}" * (r.max_hands < 4),
        ),
    )
    resplit_aces: bool = _declared(
        False,
        Rule(
            "Resplit aces",
            phrase=lambda r: "resplit aces" * r.resplit_aces,
            shorthand=lambda r: "RSA" * r.resplit_aces,
            applies=lambda r: r.max_hands > 2,
            conflict=lambda r: (
                f"resplit_aces needs max_hands of 3 or 4, not {r.max_hands}"
                * (r.resplit_aces and r.max_hands < 3)
            ),
        ),
    )
    hit_split_aces: bool = _declared(
        False,
        Rule(
            "Hit split aces",
            phrase=lambda r: "hit split aces" * r.hit_split_aces,
            shorthand=lambda r: "HSA" * r.hit_split_aces,
            applies=lambda r: r.splits,
            conflict=lambda r: (
                "hit_split_aces needs splitting, but max_hands is 1"
                * (r.hit_split_aces and not r.splits)
            ),
        ),
    )
    surrender: bool | str = _declared(  # True is late surrender
        True,
        Rule(
            "Surrender",
            {"false": "no", "true": "late", "early-10": "early, not v A", "early": "early"},
            lambda text, key, _: parse_surrender(text, key),
            phrase=lambda r: _SURRENDERS[r.surrender][0],
            shorthand=lambda r: _SURRENDERS[r.surrender][1],
            conflict=lambda r: _without_peek(f"surrender={r.surrender}", r) * r.early_surrender,
        ),
    )
    insurance: bool = _declared(
        True,
        Rule(
            "Insurance",
            phrase=lambda r: "no insurance" * (not r.insurance),
            shorthand=lambda r: "NI" * (not r.insurance),
        ),
    )
    preset: str = USUAL_CASINO  # the casino preset that they were made from, and are named after

    @property
    def casino(self) -> bool:
        return self.game == "casino"

    @property
    def splits(self) -> bool:
        return self.casino and self.max_hands > 1

    @property
    def early_surrender(self) -> bool:
        return self.surrender in ("early", "early-10")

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
        changed = [key for key in RULES if getattr(self, key) != getattr(base, key)]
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


RULES: dict[str, Rule] = {
    each.name: each.metadata["rule"] for each in fields(Rules) if each.metadata
}


def rules_that_apply(rules: Rules) -> dict[str, Rule]:
    """By key, the declarations worth showing at this table. Gymnasium's games have none."""
    return {key: rule for key, rule in RULES.items() if rules.casino and rule.applies(rules)}


def casino_phrases(rules: Rules) -> list[str]:
    """A casino's rules in words, without those that go without saying."""
    return [phrase for rule in rules_that_apply(rules).values() if (phrase := rule.phrase(rules))]


def _usual_cut_card(decks: int | None) -> int:
    return 39 * (decks or 0)


def rule_key(name: str) -> str:
    return name.strip().lower().replace("-", "_").replace(" ", "_")


def change_rules(rules: Rules, settings: Mapping[str, object]) -> Rules:
    """Check and apply settings. A new number of decks moves the cut card unless it is given."""
    texts = {}
    for name, value in settings.items():
        key = rule_key(name)
        if key not in RULES:
            raise unknown("rule", name, RULES)
        if not rules.casino:
            raise InputError(
                f"{key} is a casino rule, and {rules.game} is Gymnasium's fixed game; "
                "start from a casino preset such as vegas-strip"
            )
        texts[key] = str(value).strip().lower()
    for key, rule in RULES.items():
        if key in texts:
            values: dict[str, Any] = {key: rule.parse(texts[key], key, rules)}
            if values.get("decks", rules.decks) != rules.decks:
                values["cut_card"] = _usual_cut_card(values["decks"])
            rules = replace(rules, **values)
    for rule in RULES.values():
        if rules.casino and (conflict := rule.conflict(rules)):
            raise InputError(conflict)
    return rules


PRESETS = {
    name: Rules(keys["game"]) if "game" in keys else change_rules(Rules(preset=name), keys)
    for name, keys in _PRESET_KEYS.items()
}
TEXTBOOK = PRESETS["textbook"]


def usual_rules(*, counting: bool) -> Rules:
    """Those of a run that names none. The textbook's infinite deck cannot be counted."""
    return PRESETS[USUAL_CASINO] if counting else TEXTBOOK


def preset_named(name: str) -> Rules:
    name = name.strip().lower()
    if name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    return PRESETS[name]


def parse_settings(settings: Iterable[str]) -> dict[str, str]:
    """From `key=value` texts, or one text of several."""
    changes = {}
    if isinstance(settings, str):
        settings = re.findall(r"\S+(?: +decks?(?!\S))?", settings)  # cut_card=1.5 decks is one
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"a setting is key=value, such as decks=2, not {quote(setting)}")
        changes[rule_key(key)] = value
    return changes


def rules_named(name: str) -> Rules:
    """The rules of this `Rules.name`."""
    preset, *settings = name.split(" ")
    return change_rules(preset_named(preset), parse_settings(settings))
