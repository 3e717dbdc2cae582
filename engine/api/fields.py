"""An agent's estimates as the fields of the API's results."""

from typing import Any

from engine.analysis.scoring import Scorer
from engine.api.results.rows import PredictedRow, RowPlace, TrainedRow, known, place_of
from engine.charts.chart import cells_of, shown_state, stands_by_itself
from engine.game.holdings import Floats
from engine.game.moves import MOVE_NAMES, moves_in
from engine.learning.estimates import ActionValues, Estimates
from engine.learning.verdicts import Certainty


def predicted_row(place: RowPlace, estimates: Estimates, state: int, exact: float) -> PredictedRow:
    return {
        **place,
        "value": known(estimates.values[state, 0]),
        "stderr": known(estimates.errors[state, 0]),
        "visits": int(estimates.visits[state, 0]),
        "exact": known(exact),
    }


def trained_row(
    estimates: Estimates, state: int, names: dict[int, str], best: int | None, decided: bool
) -> TrainedRow:
    """Without its place. `names` has the state's legal moves, of which `best` is one."""
    return {
        "action": None if best is None else names[best],
        "value": None if best is None else known(estimates.values[state, best]),
        "decided": decided,
        "q": {name: known(estimates.values[state, move]) for move, name in names.items()},
        "stderr": {name: known(estimates.errors[state, move]) for move, name in names.items()},
        "visits": {name: int(estimates.visits[state, move]) for move, name in names.items()},
    }


def predicted_states(estimates: Estimates, truth: Floats) -> list[PredictedRow]:
    rules = estimates.settings.rules
    shown = {cell: shown_state(rules, cell) for cell in cells_of(rules).tolist()}
    return [predicted_row(place_of(cell), estimates, s, truth[s]) for cell, s in shown.items()]


def _trained_states(action_values: ActionValues, scorer: Scorer) -> list[TrainedRow]:
    rules, chart = action_values.settings.rules, action_values.chart
    rows: list[TrainedRow] = []
    wrong = scorer.wrong_cells(chart)
    for cell in cells_of(rules).tolist():
        state, legal = action_values.cell_moves(cell)
        names = {move: MOVE_NAMES[move] for move in moves_in(legal)}
        certainty = action_values.certainty[cell]
        visited = certainty > Certainty.UNVISITED or stands_by_itself(rules, cell)
        best = chart.move(state, legal) if visited else None
        rows.append(
            {
                **place_of(cell),
                **trained_row(
                    action_values, state, names, best, bool(certainty == Certainty.DECIDED)
                ),
                "code": chart.code(cell) if visited else None,
                "too_close": bool(certainty == Certainty.TOO_CLOSE),
                "optimal": not wrong[cell],
                "exact": {name: known(scorer.limit.q[state, move]) for move, name in names.items()},
            }
        )
    return rows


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
