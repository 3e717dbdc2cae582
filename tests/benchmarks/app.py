"""The real app in a pseudo-terminal: from a byte typed to the bytes that answer it."""

import os
import random
import shutil
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from engine.game.rules import PRESETS
from engine.play.judge import judge_of
from engine.play.review import record_review
from engine.play.table_game import TableGame
from engine.storage.database import Database
from engine.storage.history import History
from tests.benchmarks.measure import duration, timed
from tests.engine.strategies import play_out
from tests.tui.terminal import COMMAND, Terminal

LARGE = (200, 55)
LEARNING = r"[1-9][\d.]*[kMB]? episodes"
TABS = {
    "2": "Cell: hard",
    "3": "Race on",
    "4": "Flash hand",
    "5": "No hands|Your record",
    "6": "Lesson 1",
}


def launch(*options, **settings):
    """With no saved data, unless it is given a home."""
    home = tempfile.mkdtemp(dir=os.environ["BLACKJACK_TUI_HOME"])
    return Terminal(COMMAND, *options, **{"BLACKJACK_TUI_HOME": home} | settings)


def until(start, pattern="Dealer"):
    began = time.perf_counter()
    with start() as terminal:
        terminal.wait_for(pattern)
        return time.perf_counter() - began


def answer_time(terminal, keys, pattern):
    terminal.drain(0.001)
    terminal.send(keys)
    return timed(lambda: terminal.wait_for(pattern))


def flat_out(terminal):
    terminal.wait_for(LEARNING)
    terminal.send("f")
    terminal.wait_for("settled")
    terminal.send("k")
    terminal.wait_for("flat out")


def at_rest(report):
    with launch() as terminal:
        terminal.wait_for(LEARNING)
        report.time("Settling at the watchable pace", timed(lambda: terminal.wait_for("settled")))
        terminal.drain(1)
        process = psutil.Process(terminal.process.pid)
        process.cpu_percent()
        terminal.drain(10)
        used = process.cpu_percent()
        report.row("Processor use once settled", f"{used:.1f}% of a core", "2%", used < 2)


def stored_hands(report):
    rules, home = PRESETS["vegas-strip"], tempfile.mkdtemp(dir=os.environ["BLACKJACK_TUI_HOME"])
    played, homes = 0, {}
    for hands in (0, 10_000, 100_000):
        with closing(Database(Path(home, "progress.sqlite3"))) as database:
            history = History(database)
            game, luck = TableGame(rules, hands, history), random.Random(hands)
            for _ in range(hands - played):
                if game.table.broke:
                    game.rebuy()
                game.deal()
                play_out(game, luck)
                for dealt, agents in history.unjudged(rules):  # solving each shoe would take hours
                    record_review(history, dealt, agents, judge_of(rules).review(dealt.round))
            database.sync()
        played, homes[hands] = hands, shutil.copytree(home, f"{home}-{hands}")

    def start(hands):
        return launch("--rules", rules.name, BLACKJACK_TUI_HOME=homes[hands], size=LARGE)

    times = [[until(lambda hands=hands: start(hands)) for hands in homes] for _ in range(9)]
    none, *others = map(statistics.median, zip(*times, strict=True))
    for hands, first_frame in zip(list(homes)[1:], others, strict=True):
        report.time(
            f"First frame with {hands:,} hands",
            first_frame,
            1.05 * none,
            f"(5% over none, {duration(none)})",
        )
        with start(hands) as terminal:
            terminal.wait_for(LEARNING)
            report.time(
                f"Progress with {hands:,} hands", answer_time(terminal, "5", "Your record"), 0.3
            )
            answer_time(terminal, "v", f"Hand {hands:,}")
            steps = [answer_time(terminal, "\x1b[B", f"Hand {hands - n:,}") for n in range(1, 101)]
            slow = statistics.quantiles(steps, n=20)[-1]
            report.time(f"Down the list of {hands:,} hands, 95th percentile", slow, 0.033)


def run(report):
    at_rest(report)
    stored_hands(report)
