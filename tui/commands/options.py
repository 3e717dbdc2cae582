"""The options that several commands take, and the parser that they are added to.

Values stay text here: the engine checks them, for the app and the Python API alike.
"""

import argparse
import re
from pathlib import Path
from typing import Any, NoReturn

from engine.common.errors import InputError

USUAL = ("--rules", "--set", "--json")
POLICIES = "stick-N, optimal, random, or a file of a chart, Q-table or saved agent"
FIGURES = ("overview", "policy", "surfaces", "curves")
_PRESETS = "textbook, gym-v0, gym-natural, vegas-strip, downtown, european, single-deck"
_SYSTEMS = "hi-lo (the default), hi-opt-1, hi-opt-2, omega-2, zen, halves"


class _Joined(argparse.Action):
    """A list that may be given in parts."""

    def __call__(self, _parser: Any, options: Any, part: Any, _name: Any = None) -> None:
        so_far = getattr(options, self.dest)
        setattr(options, self.dest, ",".join(filter(None, (so_far, part))))


_OPTIONS: dict[str, dict[str, Any]] = {
    "--rules": {"metavar": "R", "help": f"a saved table, a TOML file or a preset: {_PRESETS}"},
    "--set": {
        "metavar": "KEY=VALUE",
        "action": "append",
        "default": [],
        "help": "change one casino rule",
    },
    "--seed": {"metavar": "N", "help": "repeat a run (default: a fresh seed, which is reported)"},
    "--episodes": {"metavar": "N"},
    "--policy": {"metavar": "P"},
    "--method": {"metavar": "M"},
    "--epsilon": {"metavar": "E"},
    "--gamma": {"metavar": "G", "default": "1", "help": "the discount (default: 1)"},
    "--alpha": {"metavar": "A", "help": "a constant step size in place of the running mean"},
    "--threads": {"metavar": "T", "help": "default: one for each core"},
    "--env": {"metavar": "ID", "help": "learn in this Gymnasium environment"},
    "--max-steps": {
        "metavar": "N",
        "help": "cut --env episodes here (default: its own limit, or 1,000)",
    },
    "--agent": {"metavar": "FILE", "help": "a chart, Q-table or saved agent to show and seat"},
    "--system": {"metavar": "S", "help": f"{_SYSTEMS}, ten tags (2 to 9, T, A), or a TOML file"},
    "--seen": {
        "metavar": "CARDS",
        "action": _Joined,
        "help": "the cards gone since the shuffle, before this round; may be repeated",
    },
    "--shoe": {
        "metavar": "N,...",
        "help": "the cards left before this round: ten counts, of 2 to 9, tens and aces",
    },
    "--player": {"metavar": "CARDS", "help": "the player's cards, such as A,7"},
    "--dealer": {"metavar": "CARDS", "help": "the dealer's up card, then the hole card"},
    "--draw": {"metavar": "CARDS", "default": "", "help": "every later card, in the order drawn"},
    "--out": {"metavar": "FILE", "type": Path, "action": "append", "default": []},
    "--figure": {"help": "what --out draws (default: overview, or in a casino policy)"},
    "--resume": {"metavar": "FILE", "help": "go on with an agent saved by --out FILE.npz"},
    "--force": {"action": "store_true", "help": "let --out replace a file"},
    "--json": {"action": "store_true", "help": "print one JSON object and nothing else"},
}


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Before Python 3.14, argparse takes tags such as -1,1,… for an option.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def option(self, name: str, about: str | None = None, **changes: Any) -> None:
        settings = _OPTIONS.get(name, {}) | changes
        if about:
            settings["help"] = about
        self.add_argument(name, **settings)

    def options(self, *names: str) -> None:
        for name in names:
            self.option(name)
