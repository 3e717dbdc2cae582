"""The yardstick, and the table that measurements go into."""

import secrets
import statistics
import time

import gymnasium


def fresh_seed():
    return secrets.randbelow(10**9)


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_of(count, measure):
    return statistics.median(measure() for _ in range(count))


def gymnasium_rate(episodes=20_000, env=None):
    """Episodes a second of a bare Python loop that plays stick-on-20 and learns nothing."""
    env = env or gymnasium.make("Blackjack-v1", sab=True)
    env.reset(seed=fresh_seed())

    def loop():
        for _ in range(episodes):
            observation, finished = env.reset()[0], False
            while not finished:
                observation, _, finished, _, _ = env.step(int(observation[0] < 20))

    return episodes / timed(loop)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"


class Report:
    def __init__(self):
        self.missed = []
        self.loop_rate = 0.0

    def section(self, name):
        self.loop_rate = median_of(5, gymnasium_rate)
        print(f"\n## {name.capitalize()}\n\nThe loop: {self.loop_rate:,.0f} episodes/s.\n")
        print("| What | Measured | Target |\n|---|---|---|")

    def row(self, what, measured, target="", met=True):
        print(f"| {what} | {measured} | {target}{' **missed**' * (not met)} |", flush=True)
        self.missed += [what] * (not met)

    def _loop_beside(self):
        """A machine's speed drifts, so the loop is timed just before a row and just after."""
        before, self.loop_rate = self.loop_rate, gymnasium_rate(10_000)
        return (before + self.loop_rate) / 2

    def rate(self, what, per_second, at_least=0):
        multiple = per_second / self._loop_beside()
        measured = f"{per_second / 1e6:.3g}M/s, {multiple:,.{2 * (multiple < 5)}f}×"
        self.row(what, measured, f"{at_least:,}×" if at_least else "", multiple >= at_least)

    def time(self, what, seconds, limit=None, why=""):
        target = f"{duration(limit)} {why}".strip() if limit else ""
        self.row(what, duration(seconds), target, not limit or seconds <= limit)

    def time_in_loop_episodes(self, what, seconds, episodes):
        spent = seconds * self._loop_beside()
        measured = f"{duration(seconds)}, {float(f'{spent:.3g}'):,.0f} loop episodes"
        self.row(what, measured, f"{episodes:,}", spent <= episodes)
