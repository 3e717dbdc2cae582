"""Whether the agent discovers counting, and how soon."""

import time

import engine
from engine.charts.systems import System
from tests.benchmarks.measure import fresh_seed
from tests.engine.published import published_indices


def _timed_run(**options):
    began = time.perf_counter()
    return engine.train(count=True, seed=fresh_seed(), **options), time.perf_counter() - began


def _score(result):
    return f"{result.score:.1f} ±{result.score_stderr:.1f}" if result.score else result.verdict


def _farthest_index(result):
    learned = {index.choice: index.count for index in result.system.indices}
    return max(abs(learned.get(each.choice, 99) - each.count) for each in published_indices())


def run(report):
    _timed_run(rules="single-deck", episodes=1)  # loads the compiler
    for rules in ("single-deck", "downtown", "european"):
        result, seconds = _timed_run(rules=rules)
        tags = result.known_as or " ".join(map(str, result.tags.values()))
        measured = f"{tags}; SCORE {_score(result)}; {seconds:.0f} s"
        report.row(f"`{rules}`", measured, "it settles", result.settled)

    runs, seconds = zip(*(_timed_run() for _ in range(5)), strict=True)
    hi_lo = sum(result.known_as == "hi-lo" for result in runs)
    report.row("`vegas-strip`: the tags are Hi-Lo's", f"{hi_lo} of 5 seeds", "5", hi_lo == 5)
    farthest = max(map(_farthest_index, runs))
    report.row("The farthest of the 22 published indices", f"{farthest:.1f}", "1", farthest <= 1)
    report.time_in_loop_episodes("The slowest, with the solver's part", max(seconds), 750_000)

    own, seconds = _timed_run(level=3)
    report.row("Level 3: SCORE", _score(own), "36", own.score >= 36)
    report.time_in_loop_episodes("Level 3: the whole run", seconds, 750_000)
    published = System("hi-lo", runs[0].system.tags, published_indices())
    played = engine.simulate(rules="vegas-strip", system=published, episodes="400m")
    met = abs(played.score - 32) < 3 * played.score_stderr + 0.4
    report.row("Hi-Lo with those 22: SCORE", _score(played), "32", met)
