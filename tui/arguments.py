"""The command line's grammar. It imports nothing heavy, so that --help is instant.

Values stay text here: the engine checks them, for the app and the Python API alike.
"""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from engine.common.errors import InputError

PROGRAM = "blackjack-tui"
_PRESETS = "textbook, gym-v0, gym-natural, vegas-strip, downtown, european, single-deck"
_POLICIES = "stick-N, optimal or a chart file"

_OPTIONS: dict[str, dict[str, Any]] = {
    "--rules": {"metavar": "R", "help": f"a TOML file or a preset: {_PRESETS}"},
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
    "--player": {"metavar": "CARDS", "help": "the player's cards, such as A,7"},
    "--dealer": {"metavar": "CARDS", "help": "the dealer's up card, then the hole card"},
    "--draw": {"metavar": "CARDS", "default": "", "help": "every later card, in the order drawn"},
    "--out": {"metavar": "FILE", "type": Path},
    "--force": {"action": "store_true", "help": "let --out replace a file"},
    "--json": {"action": "store_true", "help": "print one JSON object and nothing else"},
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def option(self, name: str, about: str | None = None, **changes: Any) -> "_Parser":
        settings = _OPTIONS.get(name, {}) | changes
        if about:
            settings["help"] = about
        self.add_argument(name, **settings)
        return self

    def options(self, *names: str) -> "_Parser":
        for name in names:
            self.option(name)
        return self


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(PROGRAM, version(PROGRAM))
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    layout: dict[str, Any] = {
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }
    parser = _Parser(
        prog=PROGRAM,
        description="Play Blackjack while a Monte Carlo agent learns it.\n"
        "With no command, this opens the app.",
        epilog=f"example:\n  {PROGRAM} --rules vegas-strip --player 8,8 --dealer 6",
        **layout,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    for name in ("--rules", "--set", "--seed", "--player", "--dealer", "--draw"):
        parser.option(name, dest=f"app_{name[2:]}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog=PROGRAM)

    def command(name: str, about: str, example: str) -> _Parser:
        epilog = f"example:\n  {PROGRAM} {name} {example}"
        description = about[0].upper() + about[1:] + "."
        return commands.add_parser(
            name, help=about, description=description, epilog=epilog, **layout
        )

    usual, saves = ("--rules", "--set", "--json"), "save the policy as a .csv chart"
    (
        command(
            "predict", "estimate a policy's values by Monte Carlo", "--episodes 500k --plot 7,2"
        )
        .option("--episodes", "default: 500,000", default="500k")
        .option("--policy", f"{_POLICIES} (default: stick-20)")
        .option(
            "--method",
            "first-visit (default), every-visit, off-policy or off-policy-ordinary",
            default="first-visit",
        )
        .option("--plot", "plot the values against these dealer cards", metavar="CARDS", default="")
        .option(
            "--show",
            "print a state in full, such as 18,7,hard",
            metavar="STATE",
            action="append",
            default=[],
        )
        .options("--gamma", "--alpha", "--seed", "--env", "--max-steps", *usual)
    )
    (
        command(
            "train",
            "learn a policy by Monte Carlo control",
            "--method epsilon-soft --episodes 200k",
        )
        .option("--method", "adaptive (default), epsilon-soft, exploring-starts or off-policy")
        .option("--episodes", "default: until settled for adaptive, otherwise 500,000")
        .option(
            "--epsilon",
            "the chance of a random move (default: 0.1); alone, it selects epsilon-soft",
        )
        .option(
            "--every-visit",
            "learn from every visit to a state, not just the first",
            action="store_true",
        )
        .option("--out", f"{saves}, or as .json for an --env that is not Blackjack")
        .options("--force", "--gamma", "--alpha", "--seed", "--env", "--max-steps", *usual)
    )
    (
        command(
            "solve",
            "compute the best chart, or a policy's exact values",
            "--rules vegas-strip --set decks=2",
        )
        .option("--policy", f"{_POLICIES} (default: optimal)", default="optimal")
        .option("--epsilon", "solve for ε-greedy play (default: 0)", default="0")
        .option("--out", saves)
        .options("--force", "--gamma", *usual)
    )
    (
        command(
            "replay",
            "play one round with given cards and moves",
            "--player T,5 --dealer 9,8 --draw 4 --actions hit,stand",
        )
        .option("--player", required=True)
        .option("--dealer", required=True)
        .option("--draw")
        .option("--actions", "the moves, such as hit,stand", metavar="MOVES", default="")
        .option("--bet", "default: 1", metavar="B", default="1")
        .options(*usual)
    )
    (
        command(
            "advise",
            "give each move's exact value for the cards held",
            "--rules vegas-strip --player T,6 --dealer T",
        )
        .option("--player", required=True)
        .option("--dealer", "the dealer's up card", metavar="CARD", required=True)
        .options(*usual)
    )
    (
        command(
            "simulate", "play a fixed policy for many rounds", "--rules vegas-strip --episodes 10m"
        )
        .option("--policy", f"{_POLICIES} (default: optimal)", default="optimal")
        .option("--episodes", "default: 10,000,000", default="10m")
        .options("--threads", "--seed", *usual)
    )
    (
        command(
            "grade", "give a chart's exact worth and its mistakes", "my-chart.csv --rules downtown"
        )
        .option("file", "a chart as CSV", metavar="FILE", type=Path)
        .options(*usual)
    )
    (
        command(
            "compare",
            "race up to four settings over many seeds",
            "adaptive epsilon=0.1 epsilon=0.1,alpha=0.01",
        )
        .option(
            "settings",
            "a method and any of epsilon=, alpha=, gamma= and every-visit, joined by commas "
            "(default: the four methods)",
            nargs="*",
            metavar="SETTINGS",
        )
        .option("--episodes", "of each run (default: 500,000)", default="500k")
        .option("--seeds", "how many (default: 20)", metavar="N", default="20")
        .option("--seed", "the first of them (default: a fresh one)")
        .option("--out", "save every measurement, as .csv or .json")
        .options("--force", "--threads", *usual)
    )
    (
        command(
            "figure",
            "redraw a Blackjack figure of Sutton & Barto's chapter 5",
            "5.3 --out errors.csv",
        )
        .option("number", choices=("5.1", "5.2", "5.3"))
        .option("--method", "for 5.2: adaptive (default) or the book's exploring-starts")
        .option("--episodes", "default: the book's size; for 5.2, until settled or 500,000")
        .option("--out", "save the numbers, as .csv or .json")
        .options("--force", "--seed", *usual)
    )
    (
        command(
            "stats", "report on the hands you have played", "--rules vegas-strip --out hands.csv"
        )
        .option("--out", "save every hand as .csv, or the report as .json")
        .options("--force", *usual)
    )
    command("completion", "print a shell completion script", "bash").option(
        "shell", choices=("bash", "zsh", "tcsh", "fish")
    )
    return parser
