"""`train`: Monte Carlo control."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from tui.commands.common import (
    check_out,
    print_columns,
    print_json,
    progress_line,
    rules_from,
    save,
)
from tui.commands.options import SAVES_CHART, USUAL, Parser
from tui.commands.summary import print_summary
from tui.drawing.numbers import percent_text, value_text

if TYPE_CHECKING:
    from engine.api.results import Trained
    from engine.game.rules import Rules

ABOUT = "learn a policy by Monte Carlo control"
EXAMPLE = "--method epsilon-soft --episodes 200k"


def add_arguments(parser: Parser) -> None:
    parser.option("--method", "adaptive (default), epsilon-soft, exploring-starts or off-policy")
    parser.option("--episodes", "default: until settled for adaptive, otherwise 500,000")
    parser.option(
        "--epsilon", "the chance of a random move (default: 0.1); alone, it selects epsilon-soft"
    )
    parser.option(
        "--every-visit",
        "learn from every visit to a state, not just the first",
        action="store_true",
    )
    parser.option("--out", f"{SAVES_CHART}, or as .json for an --env that is not Blackjack")
    parser.options("--force", "--gamma", "--alpha", "--seed", "--env", "--max-steps", *USUAL)


def _learns_a_chart(options: Namespace, rules: Rules) -> bool:
    if options.env is None:
        return True
    from engine.gym.opening import blackjack_rules, opened  # loads Gymnasium

    with opened(options.env, rules, options.max_steps) as (env, limit):
        return blackjack_rules(env, limit) is not None


def run(options: Namespace) -> None:
    from engine.charts.files import chart_text
    from engine.game.rules import rules_named

    rules = rules_from(options)
    if options.out:
        check_out(options, ".csv" if _learns_a_chart(options, rules) else ".json")
    from engine.api.sampled import train  # loads numba

    with progress_line() as progress:
        result = train(
            options.method,
            rules=rules,
            episodes=options.episodes,
            epsilon=options.epsilon,
            gamma=options.gamma,
            alpha=options.alpha,
            every_visit=options.every_visit,
            seed=options.seed,
            env=options.env,
            max_steps=options.max_steps,
            progress=progress,
        )
    rules = rules_named(result.rules) if result.rules else rules
    if result.chart:
        save(options, chart_text(result.chart, rules))
    else:
        from engine.api.environments import policy_text

        save(options, policy_text(result))
    if options.json:
        print_json(result.as_dict())
        return
    print_summary(f"{result.method} control", result)
    if result.chart:
        _print_chart(result, rules)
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
    from tui.commands.pictures import Page, by_cell
    from tui.drawing.plot import Plot, Series
    from tui.drawing.words import off_the_top

    page = Page()
    page.policy(rules, by_cell(result, rules))
    print("\nSmall letters are undecided, ! differs from the optimal chart, · was never visited.")
    if close := [f"{e['hand']} v {e['dealer']}" for e in result.states if e["too_close"]]:
        print(f"Too close to call: {', '.join(close)}.")
    if result.win_rates:
        episodes, rates = zip(*result.win_rates, strict=True)
        series = Series("running win rate", episodes, rates, page.palette.lines[0])
        page.plot(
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
