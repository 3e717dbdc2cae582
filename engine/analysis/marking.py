"""Someone's V or Q against the exact values."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.charts.chart import open_cells_of, shown_state
from engine.game.holdings import Floats
from engine.solver.evaluation import Evaluation

_WORST = 10


class Gap(NamedTuple):
    cell: int
    move: int | None  # None for V
    value: float
    exact: float


@dataclass(frozen=True)
class ValueMarks:
    rms_error: float  # over the values that it has; NaN if there are none
    coverage: float  # the share of the exact values that it has
    worst: list[Gap]


def rms(errors: Floats) -> float:
    """Of those that are known."""
    known = errors[~np.isnan(errors)]
    return float(np.sqrt(np.mean(known**2))) if len(known) else np.nan


def mark_values(values: Floats, exact: Evaluation) -> ValueMarks:
    """`values` is V as [state, 1] or Q as [state, move]. Each cell counts once."""
    rules, of_moves = exact.graph.rules, values.shape[1] > 1
    cells = open_cells_of(rules)
    states = [shown_state(rules, cell) for cell in cells]
    own = values[states]
    truth = exact.dealt.q[states, : values.shape[1]] if of_moves else exact.dealt.v[states, None]
    errors = own - truth
    rows, columns = np.nonzero(~np.isnan(errors))
    sizes = abs(errors[rows, columns])
    worst = [
        Gap(
            cells[row],
            int(column) if of_moves else None,
            float(own[row, column]),
            float(truth[row, column]),
        )
        for row, column in np.column_stack([rows, columns])[
            np.argsort(-sizes, kind="stable")[:_WORST]
        ]
    ]
    return ValueMarks(rms(sizes), len(sizes) / int((~np.isnan(truth)).sum()), worst)
