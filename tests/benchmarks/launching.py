"""The real app in a pseudo-terminal: how soon it starts and ends, and how much memory it takes."""

import sys
import tempfile

import psutil

from tests.benchmarks.app import LARGE, LEARNING, TABS, answer_time, flat_out, launch, until
from tests.benchmarks.measure import median_of, timed
from tests.tui.terminal import ENDINGS, Terminal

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
    with tempfile.TemporaryDirectory() as cache:
        first = until(lambda: launch(NUMBA_CACHE_DIR=cache, PYTHONPYCACHEPREFIX=cache), LEARNING)
    report.time("First-ever launch, until it learns", first, 10)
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


def every_tab(report):
    for rules, size in (("textbook", (80, 24)), ("downtown", LARGE)):
        where = f"`{rules}` at {size[0]}×{size[1]}"
        with launch("--rules", rules, size=size) as terminal:
            flat_out(terminal)
            for key, pattern in TABS.items():
                answer_time(terminal, key, pattern)
                terminal.drain(0.5)
            memory = psutil.Process(terminal.process.pid).memory_info().rss / 2**20
            report.row(
                f"Memory with every tab open, {where}", f"{memory:.0f} MB", "300 MB", memory < 300
            )


def run(report):
    start_up(report)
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
