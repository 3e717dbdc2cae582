"""The real app in a pseudo-terminal: how soon it starts and ends, and how much memory it takes."""

import random
import re
import statistics
import sys
import tempfile
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import psutil

from tests.benchmarks.app import LARGE, LEARNING, TABS, answer_time, flat_out, launch, until
from tests.benchmarks.measure import duration, median_of, timed
from tests.tui.driver import keys_to
from tests.tui.terminal import ENDINGS, Terminal
from tui.screens.learn.off_policy import OFF_POLICY

SOON, KEY_SECONDS, MEGABYTES = 2.5, 0.016, 300
CACHES = ("NUMBA_CACHE_DIR", "PYTHONPYCACHEPREFIX")
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
BARE = """from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self): yield Static("Dealer")
Bare().run()"""


def start_up(report):
    for name, repeats in (("warm", 9), ("cold", 3)):
        with tempfile.TemporaryDirectory() as folder:

            def caches(cold=name == "cold", folder=folder):
                """Cold means no bytecode, for any library."""
                return {"PYTHONPYCACHEPREFIX": tempfile.mkdtemp(dir=folder)} if cold else {}

            bare = median_of(
                repeats, lambda: until(lambda: Terminal(sys.executable, "-c", BARE, **caches()))
            )
            ours = median_of(repeats, lambda: until(lambda: launch(**caches())))
        report.time(f"First frame, {name}", ours, 3 * bare, "(3 × bare Textual)")
    for rules in ("textbook", "vegas-strip"):
        for what, caches in (("Nothing compiled", CACHES[:1]), ("No bytecode either", CACHES)):
            with tempfile.TemporaryDirectory() as cache:
                start = partial(launch, "--rules", rules, **dict.fromkeys(caches, cache))
                report.time(f"{what}: until it learns `{rules}`", until(start, LEARNING), SOON)
    report.time("Later launches, until it learns", median_of(3, lambda: until(launch, LEARNING)))

    def ending(end):
        with tempfile.TemporaryDirectory() as cache, launch(NUMBA_CACHE_DIR=cache) as terminal:
            terminal.wait_for("Dealer")
            terminal.drain(2)
            end(terminal)
            return timed(terminal.wait_for_exit)

    report.time(
        "Slowest of four ways to quit, in mid-compile", max(map(ending, ENDINGS.values())), 1
    )
    with launch("simulate", "--episodes", "1e12") as terminal:
        terminal.wait_for("M rounds")
        terminal.send("\x03")
        report.time("Ctrl+C in a long command", timed(terminal.wait_for_exit), 1)


def peak_memory(process):
    """In MB. Only Linux keeps the peak, so elsewhere it is what the process has now."""
    with suppress(OSError, TypeError):
        status = Path(f"/proc/{process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    return psutil.Process(process.pid).memory_info().rss / 2**20


def report_memory(report, what, terminal):
    peak = peak_memory(terminal.process)
    report.row(f"Peak memory {what}", f"{peak:.0f} MB", f"{MEGABYTES} MB", peak < MEGABYTES)


def keys_while_compiling(report, what, terminal, to_train="2"):
    """Train's arrows, for as long as the compiler's process lives."""
    app, times, peak = psutil.Process(terminal.process.pid), [], 0
    terminal.wait_for("[Cc]ompil")
    while not app.children():
        terminal.drain(0.02)
    answer_time(terminal, to_train, TABS["2"])
    while compilers := app.children():
        for key, row in ((UP, 17), (DOWN, 16)):
            terminal.drain(random.uniform(0.02, 0.06))
            times.append(answer_time(terminal, key, f"Cell: hard {row}"))
        with suppress(psutil.Error):
            peak = max(peak, *map(peak_memory, compilers))
    slow = statistics.quantiles(times, n=20)[-1]
    measured = f"{duration(slow)} (slowest {duration(max(times))}; the compiler has {peak:.0f} MB)"
    report.row(f"Keys while {what}", measured, duration(KEY_SECONDS), slow <= KEY_SECONDS)


def first_uses(report):
    """Each thing that compiles, in one run of the app. Keys are at their 95th percentile."""
    with tempfile.TemporaryDirectory() as cache, launch(NUMBA_CACHE_DIR=cache) as terminal:
        keys = partial(keys_while_compiling, report, terminal=terminal)
        keys("the first launch compiles")
        answer_time(terminal, "1", "Dealer")
        changed = answer_time(terminal, "m", f"epsilon-soft +{LEARNING}")
        report.time("First change of method, until it learns", changed, SOON)
        keys("that method compiles")
        answer_time(terminal, "m3", TABS["3"])
        terminal.send("\r")
        keys("the Lab compiles")
        answer_time(terminal, "3x", "Cancelled|Finished")
        tab, *arrows = keys_to(OFF_POLICY)
        answer_time(terminal, tab, TABS["6"])
        terminal.send("".join({"left": LEFT, "right": RIGHT}[each] for each in arrows))
        keys("a lesson compiles")
        terminal.send("7")
        keys("Casino compiles")
        answer_time(terminal, "7", "Compare with")
        changed = answer_time(terminal, "s", rf"{LEARNING} +\d+/3\d\d decided")
        report.time("First change of rules, until it learns", changed, SOON)
        keys("those rules compile")
        terminal.send("cf")
        keys("the Counting view compiles", to_train="c")
        report_memory(report, "after all those, at 80×24", terminal)


def by_the_options(terminal, decks):
    answer_time(terminal, "o", "Apply")
    for key in f"\t{decks}":
        terminal.drain(0.5)  # the focus follows a moment later
        terminal.send(key)
    terminal.drain(0.2)
    answer_time(terminal, "\r", f"Casino.* {decks} decks")


def changes_of_rules(report):
    with (
        tempfile.TemporaryDirectory() as cache,
        launch("--rules", "vegas-strip", size=LARGE, NUMBA_CACHE_DIR=cache) as terminal,
    ):
        terminal.wait_for(r"\dM episodes")
        report_memory(report, "on a launch that compiles, `vegas-strip` at 200×55", terminal)
        for decks in islice(cycle(range(2, 9)), 50):
            by_the_options(terminal, decks)
        terminal.wait_for(r"\dk episodes")
        report_memory(report, "after fifty quick changes of rules", terminal)


def every_tab(report):
    for rules, size in (("textbook", (80, 24)), ("downtown", LARGE)):
        with launch("--rules", rules, size=size) as terminal:
            flat_out(terminal)
            for key, pattern in (TABS | {"7": "Compare with"}).items():
                answer_time(terminal, key, pattern)
                terminal.drain(0.5)
            terminal.drain(25)  # until the Casino tab has priced every rule
            report_memory(
                report, f"with every tab open, `{rules}` at {size[0]}×{size[1]}", terminal
            )


def run(report):
    start_up(report)
    first_uses(report)
    changes_of_rules(report)
    every_tab(report)


def soak(report):
    """Twenty minutes flat out, with the agent playing."""
    with launch("--rules", "vegas-strip", size=LARGE) as terminal:
        flat_out(terminal)
        terminal.send("a")
        process, memory = psutil.Process(terminal.process.pid), []
        for _ in range(20):
            terminal.drain(60)
            memory.append(process.memory_info().rss / 2**20)
        terminal.send("")
        terminal.wait_for("flat out")
        terminal.wait_for("The agent's move")
    measured = f"{memory[0]:.0f}, {memory[9]:.0f} and {memory[-1]:.0f} MB"
    report.row(
        "Memory after 1, 10 and 20 minutes", measured, "within 3%", max(memory) < 1.03 * memory[0]
    )
