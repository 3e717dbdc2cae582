"""The API's marks, for one policy or a whole class."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, overload

from engine.analysis.marking import mark_values
from engine.api.arguments import load_rules
from engine.api.policies import playable, read_policy
from engine.api.policy_kinds import Policy, policy_name
from engine.api.results.base import Files, Result
from engine.api.results.display import result_html
from engine.api.results.rows import GapRow, MistakeRow, known, place_of
from engine.api.results.views import flat_rows
from engine.charts.reading import Reading
from engine.common.errors import InputError
from engine.common.parsing import parse_share
from engine.common.writing import csv_lines
from engine.game.moves import MOVE_NAMES
from engine.game.rules import Rules
from engine.solver import grading
from engine.solver.evaluation import Evaluation
from engine.solver.optimal import evaluate, solve

MAX_FILES = 5000
_MARKS_COLUMNS = (
    *("file", "expected_return", "return_lost", "mistakes", "missing"),
    *("rms_error", "coverage", "values_of", "notes", "error"),
)


def _as_text(row: dict[str, Any]) -> dict[str, Any]:
    """A spreadsheet would run a file's name that looks like a formula."""
    return {
        key: f"'{value}" if isinstance(value, str) and value[:1] in tuple("=+-@\t\r") else value
        for key, value in row.items()
    }


@dataclass(frozen=True, kw_only=True)
class Graded(Result):
    """One policy's marks. Returns are exact, in bets a round, and off the top of the shoe."""

    gamma: float
    expected_return: float | None  # None for a table of V, which plays no moves
    optimal_return: float
    mistakes: list[MistakeRow] = field(repr=False)  # the costliest first
    missing: int  # cells that it lacks
    # Where it has values:
    rms_error: float | None = None
    coverage: float | None = None  # the share of the exact values that it has an estimate of
    values_of: str | None = None  # the policy whose exact values those are
    worst: list[GapRow] = field(repr=False, default_factory=list)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """`mistakes` with `total` and `dealer` (ace = 1) as numbers, for `pandas.DataFrame`."""
        return flat_rows(self.mistakes)

    def as_marks(self, file: str | Path) -> "Marks":
        """As a class of one."""
        results = [{"file": str(file)} | self.as_dict()]
        return Marks(
            rules=self.rules, gamma=self.gamma, optimal_return=self.optimal_return, results=results
        )


@dataclass(frozen=True, kw_only=True)
class Marks(Result):
    """A class's marks: in `results`, each `file` with what `Graded` has, or with its `error`."""

    gamma: float
    optimal_return: float
    results: list[dict[str, Any]] = field(repr=False)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each file."""
        return [self._flat(result) for result in self.results]

    def files(self) -> Files:
        return super().files() | {".csv": lambda: csv_lines(map(_as_text, self.rows))}

    def _repr_html_(self) -> str:
        return result_html("Marks", self.as_dict() | {"results": self.rows})

    def _flat(self, result: dict[str, Any]) -> dict[str, Any]:
        row = {name: result.get(name) for name in _MARKS_COLUMNS}
        plays = row["expected_return"] is not None
        return row | {
            "return_lost": self.optimal_return - result["expected_return"] if plays else None,
            "mistakes": len(result["mistakes"]) if plays else None,
            "notes": " ".join(result.get("notes", ())),
        }


class _Marker:
    """Solves once, for any number of policies."""

    def __init__(self, rules: Rules, gamma: float, values_of: Policy | None) -> None:
        self.rules, self.gamma, self.best = rules, gamma, solve(rules, gamma)
        self._standard, self._asked = grading.Standard(self.best), None
        self._asked_notes: list[str] = []  # how that policy was read
        if values_of is not None:
            self._asked = {policy_name(values_of): self._exact(values_of)}

    def _exact(self, policy: Policy) -> Evaluation:
        if policy_name(policy).lower() == "optimal":
            return self.best
        chart, notes = playable(policy, self.rules)
        if notes:
            self._asked_notes = [
                f"The exact values are of {policy_name(policy)}: {' '.join(notes)}"
            ]
        return evaluate(self.rules, chart, self.gamma)

    @cached_property
    def _usual(self) -> dict[str, Evaluation]:
        return {name: self._exact(name) for name in ("optimal", "stick-20")}

    def _values(self, reading: Reading) -> tuple[dict[str, Any], list[str]]:
        if (values := reading.values) is None:
            return {}, []
        exact = self._asked or ({"optimal": self.best} if reading.chart else self._usual)
        marked = {name: mark_values(values, evaluation) for name, evaluation in exact.items()}
        name = min(marked, key=lambda name: marked[name].rms_error)
        worst: list[GapRow] = [
            {
                **place_of(gap.cell),
                "move": None if gap.move is None else MOVE_NAMES[gap.move],
                "value": gap.value,
                "exact": gap.exact,
            }
            for gap in marked[name].worst
        ]
        fields = {"rms_error": known(marked[name].rms_error), "coverage": marked[name].coverage}
        guess = f"Its values are marked as {name}'s, the nearer of {' and '.join(exact)}."
        notes = [guess] if len(exact) > 1 else self._asked_notes
        return fields | {"values_of": name, "worst": worst}, notes

    def grade(self, policy: Policy) -> Graded:
        reading = read_policy(policy, self.rules)
        graded = grading.grade(self._standard, reading.chart) if reading.chart else None
        values, notes = self._values(reading)
        return Graded(
            rules=self.rules.name,
            gamma=self.gamma,
            expected_return=graded.expected_return if graded else None,
            optimal_return=self.best.expected_return,
            mistakes=[
                {**place_of(each.cell), "code": each.code, "best": each.best, "cost": each.cost}
                for each in (graded.mistakes if graded else ())
            ],
            missing=reading.missing,
            notes=reading.notes + notes,
            **values,
        )

    def result(self, file: str | Path) -> dict[str, Any]:
        try:
            return {"file": str(file)} | self.grade(Path(file)).as_dict()
        except InputError as error:
            return {"file": str(file), "error": str(error)}


@overload
def grade(
    policy: Policy,
    *,
    rules: Rules | str | Path = ...,
    gamma: float | str = ...,
    values_of: Policy | None = ...,
) -> Graded: ...
@overload
def grade(
    policy: list[str] | list[Path],
    *,
    rules: Rules | str | Path = ...,
    gamma: float | str = ...,
    values_of: Policy | None = ...,
) -> Marks: ...
def grade(
    policy: Policy | Sequence[str | Path],
    *,
    rules: Rules | str | Path = "textbook",
    gamma: float | str = 1.0,
    values_of: Policy | None = None,
) -> Graded | Marks:
    """Mark a chart, function, table or file: its exact worth, and its mistakes, costliest first.

    A table of Q is also held to the optimal values at this γ, and one of V to those of the optimal
    policy or of stick-20, whichever is nearer; `values_of` names another policy. A list of files
    gives a class's marks, in which a bad file is a result with its `error`.
    """
    marker = _Marker(load_rules(rules), parse_share(gamma, "gamma"), values_of)
    if not isinstance(policy, list):
        return marker.grade(policy)  # type: ignore[arg-type]
    if not (
        0 < len(policy) <= MAX_FILES and all(isinstance(each, str | PathLike) for each in policy)
    ):
        raise InputError(
            f"a list must name 1 to {MAX_FILES:,} files; pass a table as a dict or an array"
        )
    return Marks(
        rules=marker.rules.name,
        gamma=marker.gamma,
        optimal_return=marker.best.expected_return,
        results=[marker.result(file) for file in policy],
    )
