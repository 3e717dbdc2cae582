"""What a player who counts would play and bet: a person's chosen system, or the agent's own."""

import math
from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.charts.chart import Chart
from engine.charts.indexed import MAX_COUNT, moves_by_count
from engine.charts.systems import Bets, Index, Tags
from engine.game.cards_left import CardsLeft
from engine.game.money import Limits
from engine.game.moves import allows
from engine.game.playback import Question, Round
from engine.game.states import cell_in
from engine.play.unseen import floored_count, unseen_in
from engine.storage.conditions import RampBet

_NEAR = 2  # true counts: an index further off than this is not worth a mention


class Call(NamedTuple):
    """A counter's move."""

    move: int
    true_count: int  # floored
    by_index: Index | None  # the one that decides it, if that is worth knowing here

    @property
    def other_side(self) -> int | None:
        """The move beyond the index."""
        index = self.by_index
        return index.above + index.below - self.move if index else None


class Counter(NamedTuple):
    chart: Chart
    tags: Tags
    indices: Sequence[Index]

    def call(self, played: Round, left: CardsLeft, rivals: Container[int] = ()) -> Call:
        """At the round's open question. An index that leads to one of `rivals` is always named."""
        assert played.question
        count = floored_count(self.tags, unseen_in(played, left))
        return self._call(played.question, count, rivals)

    def _call(self, question: Question, count: int, rivals: Container[int]) -> Call:
        legal, charted = question.legal, self.chart.move(question.state, question.legal)
        own = [each for each in self.indices if each.cell == cell_in(question.state)]
        row = min(max(count, -MAX_COUNT), MAX_COUNT) + MAX_COUNT
        move = int(moves_by_count(charted, legal, own)[row])
        ranked = []
        for index in own:
            call = Call(move, count, index)
            if move == (index.above if count >= index.played_from else index.below):
                rival, distance = call.other_side in rivals, abs(count + 0.5 - index.played_from)
                applies = allows(legal, index.above) and allows(legal, index.below)
                if applies and (move != charted or rival or distance < _NEAR):
                    ranked.append(((not rival, distance), call))
        return min(ranked, key=lambda pair: pair[0])[1] if ranked else Call(move, count, None)


class AgentCount(NamedTuple):
    """The agent's, which owes nothing to the solver or to a named system."""

    counter: Counter
    bets: Bets


def played_again(played: Round, choose: Callable[[Round], int]) -> Round:
    """The same cards, for a player who looks at the whole table before each move."""
    played = played.rewound(0)
    while not played.finished:
        played = played.after(choose(played))
    return played


def ramp_bet(
    bets: Bets, unit: float | None, count: int, limits: Limits, money: Fraction | int
) -> RampBet:
    """As near as the table and the money allow. Nobody can sit out here, so 0 is the minimum."""
    units = bets[min(max(count, 0), len(bets) - 1)]
    minimums = round(units * (unit or limits.unit) / limits.minimum, 9)
    least, most = (whole(minimums) * limits.minimum for whole in (math.floor, math.ceil))
    return RampBet(count, limits.nearest(least, money), limits.nearest(most, money))


def ramp_in_money(bets: Bets, unit: float | None, limits: Limits) -> list[int]:
    """What the table takes at each true count from 0."""
    return [ramp_bet(bets, unit, count, limits, limits.maximum).least for count in range(len(bets))]
