"""A learner's table as the fields of the API's results."""

from typing import Any

from engine.analysis.scoring import Scorer
from engine.api.results import Entry, cell_entry, known
from engine.charts.chart import cells_of, shown_state, stands_by_itself
from engine.game.holdings import Floats
from engine.game.moves import MOVE_NAMES, moves_in
from engine.learning.estimates import ActionValues, Estimates
from engine.learning.verdicts import Certainty


def value_entry(estimates: Estimates, state: int, exact: float) -> Entry:
    return {
        "value": known(estimates.values[state, 0]),
        "stderr": known(estimates.errors[state, 0]),
        "visits": int(estimates.visits[state, 0]),
        "exact": known(exact),
    }


def moves_entry(estimates: Estimates, state: int, names: dict[int, str]) -> Entry:
    return {
        "q": {name: known(estimates.values[state, move]) for move, name in names.items()},
        "stderr": {name: known(estimates.errors[state, move]) for move, name in names.items()},
        "visits": {name: int(estimates.visits[state, move]) for move, name in names.items()},
    }


def predicted_states(estimates: Estimates, truth: Floats) -> list[Entry]:
    rules = estimates.settings.rules
    shown = {cell: shown_state(rules, cell) for cell in cells_of(rules).tolist()}
    return [cell_entry(cell) | value_entry(estimates, s, truth[s]) for cell, s in shown.items()]


def _trained_states(action_values: ActionValues, scorer: Scorer) -> list[Entry]:
    rules, chart, entries = action_values.settings.rules, action_values.chart, []
    wrong = scorer.wrong_cells(chart)
    for cell in cells_of(rules).tolist():
        state, legal = action_values.cell_moves(cell)
        names = {move: MOVE_NAMES[move] for move in moves_in(legal)}
        certainty = action_values.certainty[cell]
        visited = certainty > Certainty.UNVISITED or stands_by_itself(rules, cell)
        entries.append(
            cell_entry(cell)
            | {
                "action": MOVE_NAMES[chart.move(state, legal)] if visited else None,
                "code": chart.code(cell) if visited else None,
                "decided": bool(certainty == Certainty.DECIDED),
                "too_close": bool(certainty == Certainty.TOO_CLOSE),
                "optimal": not wrong[cell],
                **moves_entry(action_values, state, names),
                "exact": {name: known(scorer.limit.q[state, move]) for move, name in names.items()},
            }
        )
    return entries


def common_fields(estimates: Estimates) -> dict[str, Any]:
    settings = estimates.settings
    return {
        "rules": settings.rules.name,
        "method": estimates.method.name,
        "gamma": settings.gamma,
        "alpha": settings.alpha,
        "seed": settings.seed,
        "episodes": estimates.episodes,
        "seconds": estimates.seconds,
    }


def control_fields(estimates: Estimates) -> dict[str, Any]:
    """The settings as the method used them."""
    settings, method = estimates.settings, estimates.method
    return {"epsilon": settings.epsilon_of(method), "every_visit": settings.visits_every(method)}


def scored_fields(action_values: ActionValues, *, in_env: bool = False) -> dict[str, Any]:
    scorer = Scorer(action_values.settings, in_env=in_env)
    return {
        "settled": action_values.settled,
        "expected_return": scorer.expected_return(action_values.chart),
        "optimal_return": scorer.optimal_return,
        "wrong_cells": int(scorer.wrong_cells(action_values.chart).sum()),
        "chart": action_values.chart,
        "states": _trained_states(action_values, scorer),
    }
