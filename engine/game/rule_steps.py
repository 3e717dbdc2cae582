"""Changing one rule at a time, as a tick list does. `key` is one of `RULES`."""

from contextlib import suppress

from engine.common.errors import InputError
from engine.game.rules import RULES, Rules, change_rules


def shown_value(rules: Rules, key: str) -> str:
    """A rule's value as a list shows it: "yes", "any two", or "75%" for the cut card."""
    if key == "cut_card" and rules.cut_card:
        return f"{rules.cut_card / rules.shoe_size:.0%}"
    text = rules.text_of(key)
    return RULES[key].choices.get(text, text)


def refusal(rules: Rules, key: str, text: str) -> str:
    """Why the rule cannot take this value at this table, or "" if it can."""
    try:
        change_rules(rules, {key: text})
    except InputError as error:
        return str(error)
    return ""


def step_rule(rules: Rules, key: str, *, back: bool = False) -> Rules:
    """The table with this rule at its next legal choice, going round after the last.

    If the other rules refuse every other choice, an InputError says why.
    """
    choices, value, legal = RULES[key].choices, getattr(rules, key), []
    for text in reversed(list(choices)) if back else choices:
        with suppress(InputError):
            legal.append(change_rules(rules, {key: text}))
    values = [getattr(each, key) for each in legal]
    if all(each == value for each in values):
        raise InputError(next(filter(None, (refusal(rules, key, text) for text in choices))))
    if value in values:
        return legal[(values.index(value) + 1) % len(legal)]
    # A typed value lies between the choices.
    beyond = [each for each in values if (each < value) == back] or values
    return legal[values.index(min(beyond, key=lambda each: abs(each - value)))]
