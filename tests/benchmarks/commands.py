"""Whole commands, start-up included, with a warm cache."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np

from tests.benchmarks.measure import median_of, timed
from tests.tui.terminal import COMMAND

# A child's peak memory starts from its parent's, so a small process has to stand between.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"""


def seconds_of(command, repeats=3):
    def once():
        return timed(lambda: subprocess.run(command, check=True, capture_output=True))

    once()
    return median_of(repeats, once)


def ours(line):
    return [COMMAND, *shlex.split(line)]


def run(report):
    limit = 3 * seconds_of([sys.executable, "-c", "import numpy"], 9)
    for line in ("--help", "replay --player T,9 --dealer T,8 --actions stand"):
        report.time(
            f"`{line.split()[0]}`", seconds_of(ours(line), 9), limit, "(3 × importing numpy)"
        )
    advise = seconds_of(ours("advise --rules vegas-strip --player 8,8 --dealer T"))
    report.time("`advise`, six decks", advise, 1)
    chart = Path(os.environ["BLACKJACK_TUI_HOME"], "chart.csv")
    solve = seconds_of(ours(f"solve --rules vegas-strip --out {chart} --force"))
    report.time_in_loop_episodes("`solve`, six decks", solve, 55_000)
    report.time("`grade`, two decks", seconds_of(ours(f"grade {chart} --rules downtown")))
    tables = [chart.with_name(f"student-{number}.npy") for number in range(200)]
    for table in tables:  # noise is wrong in every row, which is the most work
        np.save(table, np.random.default_rng().normal(size=(32, 11, 2, 2)))
    marking = seconds_of(
        [COMMAND, "grade", *tables, "--out", chart.with_name("marks.csv"), "--force"]
    )
    report.time_in_loop_episodes("`grade` of 200 Q-tables", marking, 125_000)
    for line in ("predict", "train", "simulate --rules european", "count", "stats"):
        report.time(f"`{line}`", seconds_of(ours(line)))
    for line in ("figure 5.1", "figure 5.2", "figure 5.3", "compare"):
        report.time_in_loop_episodes(f"`{line}`", seconds_of(ours(line)), 100_000)
    small, large = (
        float(
            subprocess.check_output(
                [sys.executable, "-c", _PEAK, *ours(f"train --episodes {count}")]
            )
        )
        for count in ("1e6", "1e9")
    )
    report.row(
        "Memory of 10⁶ and of 10⁹ episodes",
        f"{small:.0f} and {large:.0f} MB",
        "within 2%",
        large < 1.02 * small,
    )
