"""`train`: control."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from tui.commands.common import (
    CHART,
    PICTURES,
    chart_rules,
    check_figure,
    check_out,
    print_columns,
    print_json,
    progress_line,
    rules_from,
    rules_if_given,
    save,
)
from tui.commands.options import FIGURES, USUAL, Parser
from tui.commands.summary import print_summary
from tui.drawing.numbers import percent_text, value_text

if TYPE_CHECKING:
    from engine.api.results.learned import Trained
    from engine.api.results.learned_count import LearnedCount
    from engine.api.resuming import Resumed
    from engine.game.rules import Rules

ABOUT = "learn a policy by Monte Carlo or TD control, or learn to count"
EXAMPLE = "--method epsilon-soft --episodes 200k"


def add_arguments(parser: Parser) -> None:
    parser.option(
        "--method",
        "adaptive (default), epsilon-soft, exploring-starts, off-policy, sarsa, "
        "expected-sarsa or q-learning",
    )
    parser.option("--episodes", "default: until settled for adaptive, otherwise 500,000")
    parser.option(
        "--epsilon",
        "the chance of a random move (default: 0.1), a line such as 1..0.1, or 1/n; "
        "alone, it selects epsilon-soft",
    )
    parser.option(
        "--every-visit",
        "for epsilon-soft and exploring-starts: learn from every visit to a state, "
        "not just the first",
        action="store_true",
    )
    parser.option(
        "--out",
        "save the chart as .csv, the results as .json (in an --env that is not Blackjack, the "
        "policy), a figure as .png, .svg or .pdf, or the whole agent as .npz; may be repeated",
    )
    parser.option(
        "--count",
        "go on to learn a count system (on vegas-strip by default); --out FILE.toml saves it",
        action="store_true",
    )
    parser.option("--level", "its tags run from -L to L: 1 (default), 2 or 3", metavar="L")
    parser.option("--spread", "its bets run from 1 to N units (default: 12)", metavar="N")
    parser.option("--threads", "for adaptive and --count (default: one for each core)")
    parser.option("--figure", choices=(*FIGURES, "learning"))
    parser.option("--gamma", default=None)
    parser.options("--force", "--resume", "--alpha", "--seed", "--env", "--max-steps", *USUAL)


def _check_outputs(options: Namespace, resumed: Resumed | None) -> None:
    """Before the run: what can be saved and drawn depends on where and how it learns."""
    from engine.learning.settings import Settings

    env, max_steps = options.env, options.max_steps
    if resumed:
        saved = resumed.saved
        env, max_steps = env or saved.facts.get("opens_as"), saved.facts.get("step_limit")
        settings = saved.settings
    else:
        method, epsilon = options.method, options.epsilon
        settings = Settings.checked(rules_from(options), method=method, epsilon=epsilon)
    rules = chart_rules(env, settings.rules, max_steps)
    check_out(options, *CHART * (rules is not None), ".json", *PICTURES, ".npz")
    check_figure(options, rules, learning=not (env or settings.control_method.exploring_starts))


def run(options: Namespace) -> None:
    from engine.api.results.learned import Trained
    from engine.api.resuming import opened_agent
    from engine.api.training import is_to_count, train
    from engine.game.rules import rules_named
    from engine.learning.methods import control_methods

    resumed = None if options.resume is None else opened_agent(options.resume, {})
    counting = is_to_count(options.count, options.level, options.spread, resumed)
    if counting:
        check_out(options, *CHART, ".toml", ".json", ".npz")
    elif options.out or options.figure:
        _check_outputs(options, resumed)
    with progress_line() as progress:
        result: Trained | LearnedCount = train(
            options.method,
            rules=rules_if_given(options, counting=counting),
            episodes=options.episodes,
            epsilon=options.epsilon,
            gamma=options.gamma,
            alpha=options.alpha,
            every_visit=options.every_visit,
            seed=options.seed,
            env=options.env,
            max_steps=options.max_steps,
            resume=options.resume,
            threads=options.threads,
            progress=progress,
            count=options.count,
            level=options.level,
            spread=options.spread,
        )
    if not isinstance(result, Trained):
        from tui.commands.learned_count import save_and_print

        save_and_print(options, result)
        return
    save(options, result.files(), lambda: result.plot(options.figure))
    if options.json:
        print_json(result.as_dict())
        return
    method = control_methods()[result.method]
    epsilon = result.epsilon if method.takes_epsilon and not method.steer else None
    print_summary(f"{result.method} control", result, epsilon)
    if result.chart and result.rules:
        _print_chart(result, rules_named(result.rules))
    else:
        _print_actions(result)


def _print_actions(result: Trained) -> None:
    print()
    visited = [entry for entry in result.states if entry["action"] is not None]
    actions = sorted({action for entry in visited for action in entry["q"]}, key=int)
    rows = [
        [str(e["observation"]), str(e["action"]), *(value_text(e["q"].get(a)) for a in actions)]
        for e in visited
    ]
    print_columns([["State", "Action", *(f"Q({action})" for action in actions)], *rows])


def _print_chart(result: Trained, rules: Rules) -> None:
    from tui.commands.printer import Printer, rows_by_cell
    from tui.drawing.plot import Plot, Series
    from tui.drawing.words import off_the_top

    printer = Printer()
    printer.policy(rules, rows_by_cell(result, rules))
    print("\nSmall letters are undecided, ! differs from the optimal chart, · was never visited.")
    if close := [f"{e['hand']} v {e['dealer']}" for e in result.states if e["too_close"]]:
        print(f"Too close to call: {', '.join(close)}.")
    if result.win_rates:
        episodes, rates = zip(*result.win_rates, strict=True)
        series = Series("running win rate", episodes, rates, printer.palette.lines[0])
        printer.plot(
            "Win rate while training, by episodes", Plot([series], y_text=lambda y: f"{100 * y:g}%")
        )
        print()
    print(
        f"{'Settled' if result.settled else 'Not settled'},"
        f" with {result.wrong_cells} of {len(result.states)} cells wrong."
        + (
            ""
            if result.win_rate is None
            else f" It won {percent_text(result.win_rate)} of its hands."
        )
    )
    print(
        f"The greedy policy's exact return is {value_text(result.expected_return, 6)} a hand"
        f"{off_the_top(rules)};"
        f" the best is {value_text(result.optimal_return, 6)}."
    )
