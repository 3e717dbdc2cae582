"""Figures of a student's own tables, read just as `grade` reads them."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.api.arguments import load_rules, wrong_type
from engine.api.policies import read_policy
from engine.api.policy_kinds import Policy
from engine.api.results.views import Actions, shown_move
from engine.charts.chart import cells_of, shown_state
from engine.charts.reading import Reading
from engine.common.errors import InputError
from engine.game.observations import cell_seen, checked_observation
from engine.game.rules import Rules
from engine.solver.grading import Standard
from engine.solver.optimal import solve

if TYPE_CHECKING:
    from engine.figures.page import Page


def _checked_title(title: object) -> str:
    if not isinstance(title, str):
        raise wrong_type("title", "text", title)
    return title


def _state_values(reading: Reading, rules: Rules) -> dict[int, float]:
    """By cell. Those of a Q-table are its greedy moves'."""
    if reading.values is None:
        raise InputError(
            "that is a policy, with no values to draw; draw it with plot_policy, "
            "or its exact values with solve(policy).plot()"
        )
    chart, values = reading.chart, {}
    for cell in cells_of(rules).tolist():
        move = shown_move(chart, rules, cell) if chart else 0
        values[cell] = float(reading.values[shown_state(rules, cell), move])
    return {cell: value for cell, value in values.items() if not np.isnan(value)}


def plot_values(
    table: Policy,
    kind: str | None = None,
    *,
    exact: Policy | None = None,
    dealer: Any = None,
    rules: Rules | str | Path = "textbook",
    title: str = "State values",
) -> "Page":
    """A matplotlib figure of your own V, or of the best value in each state of your own Q.

    `table` is a dict, an array or a file, keyed by (total, dealer's card with ace = 1, usable ace).
    What it lacks is shown as missing. `kind` is "surfaces", as in the book's Figure 5.1, or
    "curves", against each of the `dealer` cards. `exact` is a second table to draw with it.

        engine.plot_values(V, exact=engine.solve("stick-20").V).savefig("values.pdf")
    """
    from engine.api.results.drawing import chosen_kind, dealer_cards
    from engine.figures.values import Values, curves, surfaces

    rules, title = load_rules(rules), _checked_title(title)
    kind = chosen_kind(kind, dealer, ("surfaces", "curves"))
    own = Values("Estimate", _state_values(read_policy(table, rules), rules))
    truth = {} if exact is None else _state_values(read_policy(exact, rules), rules)
    if kind == "curves":
        return curves(own, truth, dealer_cards(dealer), title)
    return surfaces([own, Values("Exact", truth)] if truth else [own], title)


def plot_policy(
    policy: Policy,
    *,
    rules: Rules | str | Path = "textbook",
    mistakes: bool = False,
    title: str = "Policy",
) -> "Page":
    """A matplotlib figure of any policy: as in the book's Figure 5.2, or a casino's pocket card.

    `policy` is anything that `grade` takes, such as a dict of actions or of action values, keyed
    by (total, dealer's card with ace = 1, usable ace). What it lacks is hatched, and a policy that
    mixes its moves shows the likeliest. `mistakes` outlines the cells that are not the best.

        engine.plot_policy(agent.q_values, mistakes=True)
    """
    from engine.figures import policy as figures
    from engine.figures.card import Caption, pocket_card

    rules, title = load_rules(rules), _checked_title(title)
    if not isinstance(mistakes, bool | np.bool_):
        raise wrong_type("mistakes", "True or False", mistakes)
    reading = read_policy(policy, rules)
    if (chart := reading.chart) is None:
        raise InputError("that is a table of V, which has no moves; draw it with plot_values")
    cells = set(cells_of(rules).tolist()) - set(reading.lacking)
    if isinstance(policy, Actions):  # its chart has a move even where nothing was learned
        cells &= {cell_seen(checked_observation(seen)) for seen in policy}
    codes = {cell: chart.code(cell) for cell in cells}
    if not rules.casino and set(codes.values()) - {"H", "S"}:
        raise InputError(f"that policy has moves that {rules.name} lacks; give the casino's rules")
    wrong = np.flatnonzero(Standard(solve(rules)).wrong_cells(chart)).tolist() if mistakes else []
    moves = figures.Moves(codes, wrong)
    if rules.casino:
        return pocket_card(moves, rules, Caption(title))
    return figures.policy(moves, title)
