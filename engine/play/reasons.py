"""Why a move is right: the rule, its exceptions and the figures.

A cause is named only if the solver, asked again with that one thing changed, bears it out.
"""

from contextlib import suppress
from dataclasses import replace

from engine.charts.chart import Chart
from engine.charts.named_systems import NAMED_TAGS, USUAL_SYSTEM
from engine.charts.systems import DECK_SIZE, Tags, size_of
from engine.common.errors import InputError
from engine.game.cards import value_name
from engine.game.holdings import Ints, fresh_shoe
from engine.game.moves import DOUBLE, HIT, INSURE, MOVE_NAMES, SPLIT, STAND, SURRENDER
from engine.game.playback import Question
from engine.game.states import DRAWN, INSURANCE_STATE, cell_in, state_at
from engine.play.odds import Odds, OddsMaker
from engine.play.unseen import count_of
from engine.play.wording import chart_rule
from engine.solver.evaluation import Evaluation
from engine.solver.graph import graph_of
from engine.solver.optimal import solve_graph

_DOING = ("standing", "hitting", "doubling", "splitting", "surrender", "declining", "insuring")


def figures_text(odds: Odds, first: int, second: int) -> str:
    """Two moves' values, with the chances that bear on them."""
    if INSURE in odds.q:
        return (
            f"{odds.ten:.1%} of the unseen cards are tens, and it needs a third."
            f" Insurance makes {odds.q[INSURE]:+z.3f}."
        )
    places, moves = 3 if abs(odds.q[first] - odds.q[second]) >= 0.001 else 4, {first, second}
    text = (
        f"{MOVE_NAMES[first].title()} makes {odds.q[first]:+z.{places}f},"
        f" {MOVE_NAMES[second]} {odds.q[second]:+z.{places}f}"
    )
    chances = [f"a hit busts {odds.bust:.0%}"] * bool(HIT in moves and odds.bust)
    if moves & {STAND, DOUBLE, SPLIT}:
        chances.append(f"the dealer {'' if chances else 'busts '}{odds.dealer_bust:.0%}")
    return f"{text}; {', '.join(chances)}." if chances else f"{text}."


def this_shoe_favours(move: int) -> str:
    return f"this very shoe favours {_DOING[move]}"


class Reasons:
    def __init__(self, best: Evaluation, odds: OddsMaker) -> None:
        self._rules, self._odds, self._by_state = best.graph.rules, odds, best.dealt.q
        self._with_a_peek: Chart | None = None
        if (rules := self._rules).casino and not rules.peek:
            late = bool(rules.surrender)
            twin = replace(rules, peek=True, surrender=late, original_bets_only=False)
            graph = graph_of(twin, fresh_shoe(twin) if twin.shoe_size else None)
            self._with_a_peek = solve_graph(graph, start=best.played_chart).played_chart

    def rule(self, chart: Chart, question: Question) -> str:
        asked = question.state, question.legal
        rule = chart_rule(chart, *asked)
        if self._with_a_peek:
            move, otherwise = chart.move(*asked), self._with_a_peek.move(*asked)
            if otherwise in (DOUBLE, SPLIT) and move not in (otherwise, SURRENDER):
                return f"{rule} (no peek, or you would {MOVE_NAMES[otherwise]} this)"
        return rule

    def exception(
        self, question: Question, charted: int, best: int, unseen: Ints | None, tags: Tags | None
    ) -> str:
        """What makes `best` better here than the chart's move."""
        top = self._odds.off_the_top(question).q
        if unseen is None or top[best] > top[charted]:
            return self._cards_held(question, charted, best)
        from engine.analysis.counting import average_shoe  # the first frame does not need it

        tags = tags or NAMED_TAGS[USUAL_SYSTEM]
        count = count_of(tags, unseen)[1]
        typical = average_shoe(self._rules, tags, count / DECK_SIZE / size_of(tags))
        with suppress(InputError):
            q = self._odds.among(question, typical).q
            if count and q[best] > q[charted]:
                return f"a {'high' if count > 0 else 'low'} count favours {_DOING[best]}"
        return this_shoe_favours(best)

    def _cards_held(self, question: Question, charted: int, best: int) -> str:
        if question.state != INSURANCE_STATE and len(question.cards) > 2:
            cell = cell_in(question.state)
            two, more = self._by_state[cell], self._by_state[state_at(cell, DRAWN)]
            if two[charted] > two[best] and more[best] > more[charted]:
                return f"more cards favour {_DOING[best]}"
        held = ",".join(map(value_name, question.cards))
        return (
            f"holding {held}{' after a split' * (question.hand_count > 1)} favours {_DOING[best]}"
        )
