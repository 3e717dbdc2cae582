"""The command line's grammar, put together from each command's own arguments."""

import argparse
from typing import Any

from tui.commands import (
    advise,
    compare,
    completion,
    count,
    figure,
    grade,
    play,
    predict,
    replay,
    simulate,
    solve,
    stats,
    train,
)
from tui.commands.options import Parser

PROGRAM = "blackjack-tui"
_COMMANDS = (
    predict,
    train,
    solve,
    replay,
    advise,
    count,
    simulate,
    grade,
    compare,
    figure,
    stats,
    completion,
)
_LAYOUT: dict[str, Any] = {
    "formatter_class": argparse.RawDescriptionHelpFormatter,
    "allow_abbrev": False,
}


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        parser.exit()


def build_parser() -> Parser:
    """What it parses has `run`, the chosen command's, and `parser`, for completion to describe."""
    parser = Parser(
        prog=PROGRAM,
        description=play.ABOUT,
        epilog=f"example:\n  {PROGRAM} {play.EXAMPLE}",
        **_LAYOUT,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.set_defaults(run=play.run, parser=parser)
    play.add_arguments(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog=PROGRAM)
    for command in _COMMANDS:
        name, about = command.__name__.rpartition(".")[2], command.ABOUT
        own = commands.add_parser(
            name,
            help=about,
            description=about[0].upper() + about[1:] + ".",
            epilog=f"example:\n  {PROGRAM} {name} {command.EXAMPLE}",
            **_LAYOUT,
        )
        own.set_defaults(run=command.run)
        command.add_arguments(own)
    return parser
