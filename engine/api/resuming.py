"""Taking up a saved agent, whose own rules and settings hold."""

from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from engine.api.arguments import load_rules, wrong_type
from engine.common.errors import InputError
from engine.learning.runtime.agents import recalled
from engine.learning.runtime.control import Control
from engine.learning.runtime.game_agent import Prediction
from engine.learning.saving import Saved, blaming, read_saved, require
from engine.learning.settings import Settings

Recalled = TypeVar("Recalled", Prediction, Control)


class Resumed(NamedTuple):
    path: Path
    saved: Saved

    @property
    def in_env(self) -> bool:
        return bool(self.saved.facts["kind"] == "environment")

    @property
    def counts(self) -> bool:
        return "counting" in self.saved.facts

    def agent(self, kind: type[Recalled], threads: int = 1) -> Recalled:
        """One of the built-in game."""
        with blaming(self.path):
            agent = recalled(self.saved, threads)
        assert isinstance(agent, kind)
        return agent


def opened_agent(resume: object, asked: dict[str, Any], *, predicts: bool = False) -> Resumed:
    """What is asked for besides may repeat the agent's settings, but not change them."""
    if not isinstance(resume, str | PathLike):
        raise wrong_type("resume", "the name of a saved agent's file", resume)
    path = Path(resume)
    saved = read_saved(path)
    with blaming(path):
        own, kind = saved.settings, saved.facts["kind"]
        has_policy = kind == "environment" and "fingerprint" in saved.facts
        of_prediction = kind == "prediction" or has_policy
        opens_as = saved.facts.get("opens_as")  # with a module in it, it would import that
        require(opens_as is None or (isinstance(opens_as, str) and ":" not in opens_as))
    if of_prediction != predicts:
        command = "predict" if of_prediction else "train"
        raise InputError(f"{path} was saved by {command}, so resume it with {command}")
    facts = own.facts() | asked | {"rules": load_rules(asked.get("rules", own.rules)).name}
    for name, value in Settings.from_facts(facts).facts().items():
        if value != (kept := own.facts()[name]):
            name = "method" if name == "prediction" else name
            raise InputError(f"{path} goes on with its own {name}, {kept}, and not with {value}")
    return Resumed(path, saved)
