"""The entrants of a race, as they are typed: a method with its settings, or a user's learner."""

from engine.analysis.own_learner import OwnLearner, parse_own_learner
from engine.common.errors import InputError, unknown
from engine.common.parsing import split_list
from engine.game.rules import Rules
from engine.learning.settings import Settings

_KEYS = {"method": "method", "epsilon": "epsilon", "alpha": "alpha", "gamma": "gamma"}
_KEYS |= {"ε": "epsilon", "α": "alpha", "γ": "gamma"}

Entrant = Settings | OwnLearner


def parse_entrant(text: str, rules: Rules) -> Entrant:
    """Read "epsilon-soft,epsilon=0.05,gamma=0.9"; "every-visit" may stand among them."""
    if own := parse_own_learner(text, rules):
        return own
    words = split_list("=".join(part.strip() for part in text.lower().split("=")))
    values: dict[str, str] = {}
    for word in words:
        key, _, value = word.rpartition("=")
        if key and key not in _KEYS:
            raise unknown("setting", key, list(_KEYS)[:4])
        if word != "every-visit" and values.setdefault(_KEYS[key or "method"], value) != value:
            raise InputError(f"{_KEYS[key or 'method']} is given twice in {text!r}")
    return Settings.checked(
        rules,
        method=values.get("method"),
        epsilon=values.get("epsilon"),
        alpha=values.get("alpha"),
        gamma=values.get("gamma", 1),
        every_visit="every-visit" in words,
        seed=0,
    )


def entrant_text(settings: Entrant) -> str:
    """What `parse_entrant` reads back, without the defaults."""
    if isinstance(settings, OwnLearner):
        return settings.text
    changed = [
        f"{key}={value}"
        for key in ("epsilon", "alpha", "gamma")
        if (value := getattr(settings, key)) != getattr(Settings, key)
    ]
    return ",".join([settings.method, *changed, *["every-visit"] * settings.every_visit])
