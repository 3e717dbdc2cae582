"""What the tab works out, a step at a time. All of it runs on the worker's thread."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.analysis.counting import indices_of
from engine.analysis.outlook import DealtEdge, Outlook, Stakes, edges_as_dealt, outlooks
from engine.analysis.tables import BestPlay, Difference, RuleCost, best_play, differences, rule_cost
from engine.charts.chart import cells_of
from engine.charts.systems import Index, System
from engine.game.rules import Rules, rules_that_apply

ROUNDS = 100_000_000  # the edge is then known to 0.01%, and SCORE to about 1


class TableRequest(NamedTuple):
    rules: Rules
    other: Rules
    seed: int


@dataclass(frozen=True)
class TableFigures:
    request: TableRequest
    best: BestPlay
    other_edge: float
    differences: Sequence[Difference]
    costs: Mapping[str, RuleCost | None] = field(default_factory=dict)
    dealt: DealtEdge | None = None
    finished: bool = False


class CountRequest(NamedTuple):
    rules: Rules
    system: System
    stakes: Stakes
    seed: int


@dataclass(frozen=True, eq=False)
class CountFigures:
    request: CountRequest
    indices: Sequence[Index]
    outlook: Outlook | None = None
    finished: bool = False


Figures = TableFigures | CountFigures


def table_figures(request: TableRequest) -> Iterator[TableFigures]:
    """The chart comes first, and the long simulation last."""
    rules, other, seed = request
    best = best_play(rules)
    yield (found := TableFigures(request, best, best_play(other).edge, differences(rules, other)))
    for key in rules_that_apply(rules):
        if key != "cut_card":  # only dealing shows what it costs
            yield (found := replace(found, costs={**found.costs, key: rule_cost(rules, key)}))
    if rules.cut_card:
        for dealt in edges_as_dealt(rules, ROUNDS, seed):
            yield (found := replace(found, dealt=dealt))
    yield replace(found, finished=True)


def count_figures(request: CountRequest) -> Iterator[CountFigures]:
    rules, system, stakes, seed = request
    yield (found := CountFigures(request, indices_of(system, rules)))
    for outlook in outlooks(rules, system, stakes, ROUNDS, seed):
        yield (found := replace(found, outlook=outlook))
    yield replace(found, finished=True)


def card_pdf(rules: Rules, name: str, warn: Callable[[str], None]) -> bytes:
    from engine.figures.card import basic_strategy, pocket_card  # loads matplotlib
    from engine.figures.page import can_write
    from engine.figures.policy import Moves

    if not can_write(name, "bold"):
        warn(f"The card's font lacks letters of {name}, so it is headed Basic strategy.")
        name = ""
    chart, edge = best_play(rules)
    moves = Moves({cell: chart.code(cell) for cell in cells_of(rules).tolist()})
    return pocket_card(moves, rules, basic_strategy(-edge, name)).file_bytes("pdf")
