"""A typical key on every tab, with the agent flat out: from its byte to the bytes that answer."""

import random
import re
import statistics
import sys
from itertools import count, cycle, islice

from tests.benchmarks.app import LARGE, TABS, answer_time, flat_out, launch
from tests.benchmarks.measure import duration
from tests.tui.terminal import Terminal
from tui.screens.learn.course import LESSONS

KEYS = 60  # on each tab
LIMITS = {(80, 24): 0.016, LARGE: 0.033}
UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1b[C"
PROMPTS = r"Your move|Insurance\?|Even money\?|dealer plays|WIN|LOSE|PUSH"
BARE = """from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self): yield Static("Dealer")
    def on_key(self, event): self.query_one(Static).update(f"Key {event.key}")
Bare().run()"""


def pause(terminal):
    """Of any length, so that the next key finds the app at any point of its work."""
    terminal.drain(random.uniform(0.02, 0.1))


# Each of these yields a key and the pattern of its answer, for ever.


def play(terminal):
    """Deal, and hit until the hand ends."""
    answer_time(terminal, "s[[[", prompt := "WIN")
    while True:
        if prompt == "dealer plays":
            terminal.send("y")
            terminal.wait_for("WIN|LOSE|PUSH")
            pause(terminal)
        else:
            key = {"Your move": "h", "Insurance?": "x", "Even money?": "x"}.get(prompt, "n")
            yield key, rf"(hard|soft|bust) \d|shows|{PROMPTS}"
        prompt = [prompt, *re.findall(PROMPTS, terminal.text)][-1]


def train(terminal):
    return cycle([(UP, "Cell: hard 17"), (DOWN, "Cell: hard 16")])


def counting(terminal):
    """Slow it by a step, and undo that at once."""
    answer_time(terminal, "f", "flat out")
    terminal.wait_for("card values")
    while True:
        yield "-", r"/s ×\d"
        answer_time(terminal, "+", "flat out")
        pause(terminal)


def lab(terminal):
    answer_time(terminal, "\r", r"Racing · [1-9]")
    answer_time(terminal, "x", "Cancelled|Finished")
    return cycle([("l", "linear scale"), ("l", "log scale")])


def drill(terminal):
    for answers in count(1):
        yield "s", rf"Answers +{answers}\b"
        if "goes on" in terminal.text:
            yield "\r", "What is the best move"


def progress(terminal):
    """Down the list of the hands just played, and up again."""
    while not (shown := re.search(r"Hand (\d+)", terminal.text)):
        terminal.send("v")
        terminal.drain(0.3)
    steps = int(shown[1]) - 1
    return cycle([(DOWN, r"Hand \d")] * steps + [(UP, r"Hand \d")] * steps)


def learn(terminal):
    return ((RIGHT, f"Lesson {turn % len(LESSONS) + 1} of") for turn in count(1))


def casino(terminal):
    """The rules are being priced meanwhile."""
    return cycle([(DOWN, "▸Compare with"), (UP, "▸Table")])


OPENERS = {
    **{play: "", train: "2", counting: "c", lab: "3"},
    **{drill: "4", progress: "5", learn: "6", casino: "7"},
}
OPENED = TABS | {"": "", "c": "What each card is worth", "7": "Compare with"}


def key_times(terminal, keys):
    times = []
    for key, pattern in islice(keys, KEYS):
        times.append(answer_time(terminal, key, pattern))
        pause(terminal)
    return times


def report_keys(report, what, times, limit=None):
    slow = statistics.quantiles(times, n=20)[-1]
    measured = f"{duration(slow)} (median {duration(statistics.median(times))})"
    report.row(what, measured, duration(limit) if limit else "", not limit or slow <= limit)


def every_tab(report, rules, size):
    where, opens = f"`{rules}` at {size[0]}×{size[1]}", {}
    with launch("--rules", rules, "--player", "T,9", "--dealer", "T,8", size=size) as terminal:
        flat_out(terminal)
        for tab, key in OPENERS.items():
            if tab is not counting or rules != "textbook":
                name = tab.__name__.title()
                opens[name] = answer_time(terminal, key, OPENED[key])
                times = key_times(terminal, tab(terminal))
                report_keys(report, f"{name}, {where}", times, LIMITS[size])
    slowest = max(opens, key=opens.get)
    report.time(f"Slowest to open ({slowest}), {where}", opens[slowest], 0.1)


def run(report):
    with Terminal(sys.executable, "-c", BARE) as terminal:
        terminal.wait_for("Dealer")
        times = key_times(terminal, cycle([("a", "Key a"), ("b", "Key b")]))
    report_keys(report, "Bare Textual: one word changes, and nothing else runs", times)
    for rules in ("textbook", "downtown"):
        for size in LIMITS:
            every_tab(report, rules, size)
