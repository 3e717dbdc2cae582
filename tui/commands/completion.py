"""`completion`: a completion script for a shell."""

from argparse import Action, ArgumentParser, Namespace, _SubParsersAction

import shtab

from engine.game.rules import PRESETS
from engine.learning.methods import control_methods, prediction_methods
from tui.arguments import build_parser


def _suggest(action: Action, command: str) -> None:
    """The real parser has no such choices, because it also takes files and any letter case."""
    if action.dest.endswith("rules"):
        action.choices = list(PRESETS)
    elif action.dest == "method":
        action.choices = list(prediction_methods() if command == "predict" else control_methods())
    elif action.dest in ("file", "out", "policy"):
        action.complete = shtab.FILE  # type: ignore[attr-defined]


def _annotate(parser: ArgumentParser, command: str = "") -> None:
    for action in parser._actions:
        _suggest(action, command)
        if isinstance(action, _SubParsersAction):
            for name, subparser in action.choices.items():
                _annotate(subparser, name)


def run(options: Namespace) -> None:
    parser = build_parser()
    _annotate(parser)
    print(shtab.complete(parser, options.shell))
