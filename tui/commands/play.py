"""No command: open the app."""

import sys
from argparse import Namespace
from functools import lru_cache, partial

from engine.common.errors import InputError
from tui.commands.options import Parser

ABOUT = "Play Blackjack while a Monte Carlo agent learns it.\nWith no command, this opens the app."
EXAMPLE = "--rules vegas-strip --player 8,8 --dealer 6"


def add_arguments(parser: Parser) -> None:
    # Kept apart from the commands' own, so that one put before a command can be pointed out.
    hand = ("--player", "--dealer", "--draw", "--seen", "--shoe")
    for name in ("--rules", "--set", "--seed", *hand, "--agent"):
        parser.option(name, dest=f"app_{name[2:]}")


def run(options: Namespace) -> None:
    from engine.common.folders import config_path, database_path
    from engine.common.parsing import parse_seed
    from engine.game.cards import parse_cards
    from engine.game.cards_left import cards_left
    from engine.game.rule_sources import load_rules
    from engine.play.table import arranged_cards
    from engine.storage.database import Database
    from tui.config import read_keymap
    from tui.launch import launch
    from tui.session import remembered_rules

    seed, keymap = parse_seed(options.app_seed), read_keymap(config_path())
    typed = (options.app_player, options.app_dealer, options.app_draw)
    player, dealer, draws = (parse_cards(text or "", suit) for suit, text in enumerate(typed))
    database = Database(database_path(), lazy=True)
    source = remembered_rules(database) if options.app_rules is None else options.app_rules
    rules = load_rules(source, options.app_set)
    left = cards_left(rules, options.app_seen, options.app_shoe)
    cards = arranged_cards(rules, seed, player, dealer, draws, left) if any(typed) or left else ()
    read_agent = None
    if options.app_agent is not None:
        from engine.api.policies import own_agent

        read_agent = lru_cache(maxsize=1)(partial(own_agent, options.app_agent))
        read_agent(rules)  # so that a bad file is refused before the screen is taken
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("the app needs a terminal; for commands that do not, see --help")
    recall = options.app_seed is None
    launch(
        database,
        rules,
        seed,
        cards if any(typed) else (),
        keymap,
        left=left,
        recall=recall,
        read_agent=read_agent,
    )
