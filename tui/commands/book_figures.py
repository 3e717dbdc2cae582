"""The three Blackjack figures of Sutton & Barto's chapter 5, from fresh runs."""

import time
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from engine.analysis import importance
from engine.api.predicting import predict
from engine.api.results.tabulated import Tabulated
from engine.api.training import train
from engine.common.errors import InputError
from engine.common.parsing import parse_count
from engine.game.hands import soft
from engine.game.rules import TEXTBOOK, Rules
from engine.learning.agent import Progress
from engine.learning.methods import control_methods
from tui.commands.common import print_columns
from tui.commands.printer import Printer, numbers, rows_by_cell
from tui.drawing.curves import importance_plot
from tui.drawing.grid import Block
from tui.drawing.numbers import value_text

if TYPE_CHECKING:
    from engine.figures.page import Page

_BLOCKS: list[Block] = [
    ("usable ace", range(soft(21), soft(11), -1)),
    ("no usable ace", range(21, 11, -1)),
]
_POLICY_BLOCKS: list[Block] = [_BLOCKS[0], ("no usable ace", range(21, 10, -1))]
_MAX_TRACE = 100_000


class Figure(NamedTuple):
    summary: dict[str, Any]
    rows: list[dict[str, Any]]
    draw: Callable[[Printer], None]  # in the terminal
    plot: Callable[[], "Page"]


def _rows(result: Tabulated[Any], keys: tuple[str, ...]) -> list[dict[str, Any]]:
    return [{key: entry[key] for key in ("hand", "dealer", *keys)} for entry in result.states]


def _prediction(options: Namespace, rules: Rules, seed: int, progress: Progress | None) -> Figure:
    sizes = sorted({10_000, parse_count(options.episodes or 500_000, "episodes")})
    runs = [predict(rules=rules, episodes=size, seed=seed, progress=progress) for size in sizes]

    def draw(printer: Printer) -> None:
        print(f"Figure 5.1: state values of stick on 20 on {rules.name}, seed {seed}")
        for result in runs:
            print(f"\nAfter {result.episodes:,} episodes (player sum down, dealer's card across)")
            printer.values(rules, numbers(rows_by_cell(result, rules), "value"), _BLOCKS)

    def plot() -> "Page":
        from engine.api.results.drawing import by_cell
        from engine.figures.values import Values, surfaces

        tables = [
            Values(f"After {r.episodes:,} episodes", by_cell(r.states, "value")) for r in runs
        ]
        return surfaces(
            tables, f"State values of sticking only on 20 or 21\n{rules.name}, seed {seed}"
        )

    keys = ("value", "stderr", "visits", "exact")
    rows = [{"episodes": run.episodes} | row for run in runs for row in _rows(run, keys)]
    return Figure(
        {"episodes": sizes[-1], "seconds": sum(r.seconds for r in runs), "states": rows},
        rows,
        draw,
        plot,
    )


def _control(options: Namespace, rules: Rules, seed: int, progress: Progress | None) -> Figure:
    result = train(
        options.method, rules=rules, episodes=options.episodes, seed=seed, progress=progress
    )

    def draw(printer: Printer) -> None:
        print(f"Figure 5.2: the learned policy and its state values on {rules.name}, seed {seed}")
        if control_methods()[result.method].settles and not options.episodes:
            print(
                "The book gives no size, and its exploring starts often leave a close cell wrong\n"
                "after 50 million episodes. So this is `adaptive`, run until it settled."
            )
        print(f"{result.method} played {result.episodes:,} episodes.")
        printer.policy(rules, rows_by_cell(result, rules), _POLICY_BLOCKS)
        printer.values(rules, numbers(rows_by_cell(result, rules), "value"), _BLOCKS)
        wrong = [f"{e['hand']} v {e['dealer']}" for e in result.states if not e["optimal"]]
        print(
            f"\nCells that differ from the optimal policy (marked !): {', '.join(wrong) or 'none'}."
        )

    run = {"method": result.method, "episodes": result.episodes}
    rows = [run | row for row in _rows(result, ("action", "value", "decided", "optimal"))]
    return Figure(result.as_dict(), rows, draw, result.plot)


def _off_policy(options: Namespace, rules: Rules, seed: int, _: Progress | None) -> Figure:
    if rules != TEXTBOOK:
        raise InputError(
            "figure 5.3 is about one state of the textbook game, so it takes no other rules"
        )
    episodes = parse_count(options.episodes or importance.EPISODES, "episodes", high=_MAX_TRACE)
    importance.trace_estimators(seed, 1, 1)  # compiles
    began = time.perf_counter()
    traces = importance.trace_estimators(seed, episodes=episodes)
    errors, means = traces.squared_errors, traces.estimates.mean(axis=1)
    seconds = time.perf_counter() - began
    marks = np.unique(np.geomspace(1, episodes, 81).round().astype(int)).tolist()
    rows = [
        {"episodes": mark}
        | {
            f"{name}_mse": float(errors[i, mark - 1])
            for i, name in enumerate(importance.ESTIMATORS)
        }
        | {
            f"{name}_mean": float(means[i, mark - 1])
            for i, name in enumerate(importance.ESTIMATORS)
        }
        for mark in marks
    ]

    def draw(printer: Printer) -> None:
        print(f"Figure 5.3: importance sampling of soft 13 v 2 from random play, seed {seed}")
        title = f"Mean square error over {importance.RUNS} runs, by episodes"
        printer.plot(title, importance_plot(errors, printer.palette), height=18)
        figures = [
            [name, f"{errors[i, 0]:.3f}", f"{errors[i, -1]:.5f}", value_text(means[i, -1], 4)]
            for i, name in enumerate(importance.ESTIMATORS)
        ]
        print()
        print_columns([["Estimator", "First error", "Last error", "Mean estimate"], *figures])
        print(f"\nThe exact value is {value_text(traces.exact, 4)}.")

    def plot() -> "Page":
        from engine.figures.learning import sampling_errors

        title = f"Off-policy estimates of soft 13 against a 2, from random play\nseed {seed}"
        return sampling_errors(errors[0], errors[1], importance.RUNS, title)

    summary = {
        "episodes": episodes,
        "runs": importance.RUNS,
        "seconds": seconds,
        "exact": traces.exact,
    }
    return Figure(summary | {"errors": rows}, rows, draw, plot)


FIGURES = {"5.1": _prediction, "5.2": _control, "5.3": _off_policy}
