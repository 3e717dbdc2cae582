"""The arguments that `predict` and `train` share."""

from dataclasses import replace
from typing import Any

from engine.api.arguments import load_rules
from engine.common.errors import InputError
from engine.game.rules import usual_rules
from engine.learning.settings import Settings


def asked_settings(
    asked: dict[str, Any], episodes: int = Settings.episodes, *, counting: bool = False
) -> Settings:
    rules = load_rules(asked.get("rules", usual_rules(counting=counting)))
    rest = {name: value for name, value in asked.items() if name != "rules"}
    return replace(Settings.checked(rules, **rest), episodes=episodes)


def refuse_step_limit(max_steps: object) -> None:
    if max_steps is not None:
        raise InputError("a step limit is for environments; a round of Blackjack ends by itself")
