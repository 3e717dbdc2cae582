"""A real process that plays into a database, and prints each round once it has finished.

Arguments: the database, a seed, the rounds to play, and optionally a limit on file size.
"""

import random
import sys
from pathlib import Path

from engine.coach.judge import judge_of
from engine.coach.sitting import Sitting
from engine.game.rules import rules_named
from engine.storage.database import Database
from engine.storage.history import History
from tests.engine.strategies import play_out

RULES = rules_named("vegas-strip decks=infinite")


def sit(path, seed=0):
    history = History(Database(path))
    history.sit_down(RULES)
    return Sitting(RULES, seed, history), history


def main(path, seed, rounds, size_limit=None):
    if size_limit:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(size_limit),) * 2)
    sitting, history = sit(Path(path), int(seed))
    history.database.on_notice = lambda notice: print(notice, file=sys.stderr)
    sitting.seat_judge(judge_of(RULES))
    luck = random.Random(seed)
    for _ in range(int(rounds)):
        sitting.deal()
        print(play_out(sitting, luck).result * sitting.table.bet, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
