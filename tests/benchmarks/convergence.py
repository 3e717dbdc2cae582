"""Whether the learners arrive, and how soon."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import gymnasium
import numpy as np

import engine
from engine.game.rules import rules_named
from tests.benchmarks.measure import duration, fresh_seed
from tests.tui.terminal import COMMAND


def _episodes(runs):
    counts = [run.episodes / 1e6 for run in runs]
    return f"{min(counts):.0f}–{max(counts):.0f}M episodes"


TEN_RULE_SETS = (
    *("textbook", "gym-natural", "vegas-strip", "downtown", "european", "single-deck"),
    "european decks=1",
    "vegas-strip decks=1 resplit_aces=true hit_split_aces=true",
    "downtown double_after_split=false surrender=true peek=false",
    "vegas-strip decks=infinite max_hands=2 double=10-11",
)


def against_the_solver(report):
    runs = [engine.train(rules=rules_named(name), seed=fresh_seed()) for name in TEN_RULE_SETS]
    states = [state for run in runs for state in run.states]
    scores = np.array(
        [abs(s["q"][m] - s["exact"][m]) / e for s in states for m, e in s["stderr"].items() if e]
    )
    far, wrong = (scores > 4.5).sum(), sum(s["decided"] and not s["optimal"] for s in states)
    measured = f"{far} of {len(scores):,}; the farthest is {scores.max():.1f}"
    # Chance alone gives one in about one run of twelve, and two in one of 250.
    report.row(
        "Ten rule sets, settled: values over 4.5 standard errors off", measured, "0 or 1", far < 2
    )
    met = not wrong and all(run.settled for run in runs)
    report.row("The same: decided cells that are wrong", str(wrong), "0", met)


def on_two_threads(report, rules):
    def seconds(seed, **options):
        one, two = (engine.train(rules=rules, seed=seed, threads=n, **options) for n in (1, 2))
        assert one.states == two.states
        return one.seconds, two.seconds

    seeds = [fresh_seed() for _ in range(9 if rules == "textbook" else 5)]
    whole = np.array([seconds(seed) for seed in seeds])
    start = np.array([seconds(seed, episodes=500_000) for seed in seeds])

    def row(what, times, target=""):
        one, two = map(duration, np.median(times, axis=0))
        gain = np.median(times[:, 0] / times[:, 1])
        report.row(what, f"{gain:.2f}× one ({one} and {two})", target, not target or gain >= 1.8)

    row(f"`{rules}`: settling on two threads", whole, "1.8×")
    row("Of that, the first 500,000 episodes", start)
    row("Of that, the rest", whole - start)


def run(report):
    against_the_solver(report)
    runs = [engine.train(seed=fresh_seed()) for _ in range(20)]
    right = sum(run.settled and run.wrong_cells == 0 for run in runs)
    report.row(
        "Textbook: all 280 cells optimal",
        f"{right} of 20 seeds, {_episodes(runs)}",
        "20",
        right == 20,
    )
    report.time_in_loop_episodes(
        "Textbook: slowest to settle", max(run.seconds for run in runs), 12_500
    )

    for rules, limit in (("vegas-strip", 0.00003), ("single-deck", 0.0001)):
        runs = [engine.train(rules=rules, seed=fresh_seed()) for _ in range(5)]
        cost = max(run.optimal_return - run.expected_return for run in runs)
        met = cost <= limit and all(run.settled for run in runs)
        report.row(
            f"`{rules}`: costliest chart of 5 seeds",
            f"{cost:.4%}, {_episodes(runs)}",
            f"{limit:.3%}",
            met,
        )
        report.time_in_loop_episodes(
            f"`{rules}`: slowest to settle", max(r.seconds for r in runs), 60_000
        )

    for rules in ("textbook", "vegas-strip"):
        on_two_threads(report, rules)

    states = [state for _ in range(100) for state in engine.predict(seed=fresh_seed()).states]
    covered = np.mean([abs(s["value"] - s["exact"]) <= 1.96 * s["stderr"] for s in states])
    report.row(
        "95% intervals that hold the exact value, 100 seeds",
        f"{covered:.1%}",
        "94–96%",
        abs(covered - 0.95) < 0.01,
    )

    played = engine.simulate(rules=rules_named("vegas-strip surrender=false"), episodes="1b")
    edge, error = -100 * played.mean_return, 100 * played.stderr
    met = abs(edge - 0.427) < 4 * np.hypot(error, 0.001)
    report.row(
        "Six-deck edge with a cut card, no surrender", f"{edge:.4f}% ±{error:.4f}", "0.427%", met
    )


def _success_chance(policy):
    """Within 100 steps, from the environment's own transition table."""
    moves, chance = gymnasium.make("FrozenLake-v1").unwrapped.P, np.zeros(16)
    for _ in range(100):
        chance = np.array(
            [
                sum(
                    p * (reward + chance[to] * (not ends))
                    for p, to, reward, ends in moves[at][policy[at]]
                )
                for at in range(16)
            ]
        )
    return chance[0]


def frozen_lake(report):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    command = [
        COMMAND,
        *shlex.split(re.search(r"```sh slow\nblackjack-tui (.*)", manual)[1]),
        "--json",
    ]
    results = [json.loads(subprocess.check_output(command)) for _ in range(10)]
    chances = [_success_chance([state["action"] or 0 for state in r["states"]]) for r in results]
    good = sum(chance >= 0.95 * 0.7442 for chance in chances)
    measured = f"{good} of 10 seeds, {min(chances):.4f}–{max(chances):.4f}"
    report.row("FrozenLake within 5% of 0.7442", measured, "9", good >= 9)
    report.time("The slowest of them", max(result["seconds"] for result in results))
