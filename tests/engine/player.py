"""A real process that plays into a database, and prints each round once it has finished.

Arguments: the database, a seed, and the rounds to play.
"""

import random
import sys
from pathlib import Path

from engine.game.rules import rules_named
from engine.play.judge import judge_of
from engine.play.table_game import TableGame
from engine.storage.database import Database
from engine.storage.history import History
from tests.engine.strategies import play_out

RULES = rules_named("vegas-strip decks=infinite")


def sit(path, seed=0, rules=RULES):
    history = History(Database(path))
    return TableGame(rules, seed, history), history


def main(path, seed, rounds):
    game, history = sit(Path(path), int(seed))
    game.set_judge(judge_of(RULES))
    game.table.next_bet = 1  # so that the money lasts
    luck = random.Random(seed)
    for _ in range(int(rounds)):
        game.deal()
        print(play_out(game, luck).result * game.table.bet, flush=True)
    history.database.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
