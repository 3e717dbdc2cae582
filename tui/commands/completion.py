"""`completion`: a completion script for a shell."""

from argparse import Action, ArgumentParser, Namespace, _SubParsersAction

from tui.commands.options import Parser

ABOUT = "print a shell completion script"
EXAMPLE = "bash"


def add_arguments(parser: Parser) -> None:
    parser.option("shell", choices=("bash", "zsh", "tcsh", "fish"))


def _suggest(action: Action, command: str) -> None:
    """The real parser has no such choices, because it also takes files and any letter case."""
    import shtab

    from engine.game.rules import PRESETS
    from engine.learning.methods import control_methods, prediction_methods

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
    import shtab

    _annotate(options.parser)
    print(shtab.complete(options.parser, options.shell))
