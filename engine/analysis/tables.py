"""Casino tables side by side: the best chart of each, what each rule costs, where charts differ."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.charts.chart import CODES, Chart, open_cells_of
from engine.common.errors import InputError
from engine.game.hands import hand_of, is_pair, pair_card, soft
from engine.game.rules import RULES, Rules, change_rules
from engine.game.states import DRAWN, OPENING, cell_of, hand_and_up, state_at
from engine.solver import optimal


class BestPlay(NamedTuple):
    chart: Chart
    edge: float  # the house's, off the top


class RuleCost(NamedTuple):
    """What `of` adds to the house's edge, `against` the same table with one rule changed."""

    of: Rules
    against: Rules
    cost: float


class Difference(NamedTuple):
    cell: int
    code: str
    other: str

    @property
    def states(self) -> list[int]:
        """Where it shows: on the first two cards, or after a hit."""
        ours, theirs = CODES[self.code], CODES[self.other]
        after_a_hit = ours[-1] != theirs[-1] and not is_pair(hand_and_up(self.cell)[0])
        stages = [OPENING] * (ours[0] != theirs[0]) + [DRAWN] * after_a_hit
        return [state_at(self.cell, stage) for stage in stages]


@lru_cache(maxsize=512)
def _best_play(rules: Rules) -> BestPlay:
    best = optimal.solve(rules)
    return BestPlay(best.played_chart, -best.expected_return)


def best_play(rules: Rules) -> BestPlay:
    """Tables that differ only in their name or their cut card are solved once."""
    return _best_play(replace(rules, cut_card=0, preset=Rules.preset))


def rule_cost(rules: Rules, key: str) -> RuleCost | None:
    """Off the top. A tick is priced against no tick, whichever this table has.

    Any other rule is priced against its absence, or else against its usual value. None if that is
    what the table has, or if its other rules forbid the change.
    """
    rule = RULES[key]
    plain = "false" if "false" in rule.choices else Rules().text_of(key)
    try:
        of = change_rules(rules, {key: "true"}) if rule.is_tick else rules
        against = change_rules(rules, {key: plain})
    except InputError:
        return None
    if of == against:
        return None
    return RuleCost(of, against, best_play(of).edge - best_play(against).edge)


def differences(rules: Rules, other: Rules) -> list[Difference]:
    """The cells of this table's best chart that the other's plays otherwise."""
    ours, theirs, found = best_play(rules).chart, best_play(other).chart, []
    for cell in open_cells_of(rules):
        row, up = hand_and_up(cell)
        if rules.splits and row in (4, soft(12)):  # these are dealt as pairs
            continue
        if is_pair(row) and not other.splits:
            row = hand_of([pair_card(row)] * 2)
        difference = Difference(cell, ours.code(cell), theirs.code(cell_of(row, up)))
        if difference.states:
            found.append(difference)
    return found
