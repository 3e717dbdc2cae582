"""The fast solver against the plain recursion."""

import pytest

from engine.game.hands import hand_of, pair_of
from engine.game.moves import MOVE_NAMES
from engine.game.rules import rules_named
from engine.game.states import cell_of
from engine.solver.advice import Advisor, question_for
from engine.solver.evaluation import Evaluation
from engine.solver.graph import graph_of
from engine.solver.optimal import solve
from tests.engine.plain_solver import CARDS, PlainSolver

PEEK = "vegas-strip decks=1 hit_soft_17=true max_hands=2"
NO_PEEK = "vegas-strip decks=1 peek=false double_after_split=false max_hands=2"
INFINITE = "vegas-strip decks=infinite max_hands=2"
HANDS = [(6, 10), (5, 6), (7, 11), (2, 7, 7), (2, 4, 11), (8, 8), (10, 10), (11, 11)]


@pytest.mark.parametrize(
    ("name", "ups"), [("textbook", CARDS), (PEEK, (10, 11)), (NO_PEEK, (6, 10))]
)
def test_the_values_of_hands_that_are_played_perfectly(name, ups):
    rules = rules_named(name)
    advisor = Advisor(Evaluation(graph_of(rules), None))
    for up in ups:
        plain = PlainSolver(rules, up)
        for hand in HANDS:
            fast = advisor.values(question_for(rules, hand, up))
            named = {MOVE_NAMES[move]: value for move, value in fast.items()}
            assert named == pytest.approx(plain.move_values(hand), abs=1e-12), (hand, up)


# With one deck the recursion is slow, so it takes the up cards where a peek matters.
@pytest.mark.parametrize(
    ("name", "ups"), [("textbook", CARDS), (INFINITE, CARDS), (PEEK, (10, 11)), (NO_PEEK, (10, 11))]
)
def test_a_rounds_return_under_the_best_chart(name, ups):
    rules = rules_named(name)
    best = solve(rules)

    def against(up):
        def by_the_chart(hand, moves):
            row = pair_of(hand[0]) if "split" in moves else hand_of(hand)
            legal = sum(1 << MOVE_NAMES.index(move) for move in moves)
            return MOVE_NAMES[best.chart.move(cell_of(row, up), legal)]

        return PlainSolver(rules, up, by_the_chart).expected_return()

    plain = sum(against(up) * (4 if up == 10 else 1) / 13 for up in ups)
    by_up_card = (best.graph.dealt * best.v[best.graph.roots]).sum(axis=0)
    others = sum(part for up, part in zip(CARDS, by_up_card, strict=True) if up not in ups)
    assert best.expected_return - others == pytest.approx(plain, abs=1e-12)
