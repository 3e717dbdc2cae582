"""A policy that the user has brought, to show and to seat in place of the learning agent."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.charts.chart import Chart
from engine.charts.reading import Reading
from engine.game.holdings import Floats
from engine.game.moves import PLAYS, moves_in
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE
from engine.solver.grading import Grade, Standard, grade
from engine.solver.optimal import solve


@dataclass(eq=False)
class OwnAgent:
    name: str
    rules: Rules
    chart: Chart
    reading: Reading
    marks: Grade | None = None  # once it has been graded

    def grade(self) -> None:
        self.marks = grade(Standard(solve(self.rules)), self.chart)

    def chances(self, state: int, legal: int) -> dict[int, float]:
        """Of each legal move."""
        if state == INSURANCE_STATE:
            return {move: float(move == self.chart.move(state, legal)) for move in moves_in(legal)}
        chances = self.chart.chances(np.array(state), np.array(legal))
        return {move: float(chances[move]) for move in moves_in(legal)}

    def choose(self, state: int, legal: int, luck: random.Random) -> int:
        chances = self.chances(state, legal)
        return luck.choices(list(chances), list(chances.values()))[0]

    def q(self, state: int) -> dict[int, float]:
        """Its own estimates, for the moves that it has any of."""
        values: Floats | None = self.reading.values
        if values is None or state == INSURANCE_STATE:
            return {}
        known = ~np.isnan(values[state, :PLAYS])
        return {int(move): float(values[state, move]) for move in np.flatnonzero(known)}


AgentReader = Callable[[Rules], OwnAgent]  # raises InputError under rules that it does not fit
