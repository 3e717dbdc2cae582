"""The API's marks."""

from dataclasses import dataclass, field
from pathlib import Path

from engine.api.arguments import load_rules
from engine.api.policies import Policy, load_policy
from engine.api.results import Result
from engine.api.rows import MistakeRow, place_of
from engine.game.rules import Rules
from engine.solver import grading
from engine.solver.optimal import solve


@dataclass(frozen=True, kw_only=True)
class Graded(Result):
    expected_return: float
    optimal_return: float
    mistakes: list[MistakeRow] = field(repr=False)


def grade(policy: Policy, *, rules: Rules | str | Path = "textbook") -> Graded:
    """The exact worth of a chart, function or Q-table, and its mistakes, costliest first."""
    rules = load_rules(rules)
    graded = grading.grade(grading.Standard(solve(rules)), load_policy(policy, rules))
    return Graded(
        rules=rules.name,
        expected_return=graded.expected_return,
        optimal_return=graded.optimal_return,
        mistakes=[
            {**place_of(each.cell), "code": each.code, "best": each.best, "cost": each.cost}
            for each in graded.mistakes
        ],
    )
