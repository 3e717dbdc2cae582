"""The arguments that `predict` and `train` share."""

from dataclasses import replace
from typing import Any

from engine.api.arguments import load_rules
from engine.common.errors import InputError
from engine.learning.settings import Settings


def asked_settings(asked: dict[str, Any], episodes: int) -> Settings:
    rules = load_rules(asked.get("rules", "textbook"))
    rest = {name: value for name, value in asked.items() if name != "rules"}
    return replace(Settings.checked(rules, **rest), episodes=episodes)


def refuse_step_limit(max_steps: object) -> None:
    if max_steps is not None:
        raise InputError("a step limit is for environments; a round of Blackjack ends by itself")
