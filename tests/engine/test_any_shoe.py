"""The solver on shoes that are not fresh."""

import json
from functools import cache

import numpy as np
import pytest

import engine
from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.game.cards import VALUES, parse_cards
from engine.game.cards_left import cards_left
from engine.game.hands import is_pair
from engine.game.holdings import ONE_OF, fresh_shoe
from engine.game.moves import HIT, MOVE_NAMES, SPLIT, STAND, allows
from engine.game.playback import play
from engine.game.rules import PRESETS, rules_named
from engine.solver import optimal
from engine.solver.advice import Advisor, advisor_for, question_for
from engine.solver.evaluation import Evaluation
from engine.solver.graph import graph_of
from engine.solver.optimal import chart_return, optimal_chart, perfect_return
from tests.engine.every_order import move_value, round_return
from tests.engine.plain_solver import PlainSolver

STRIP = PRESETS["vegas-strip"]
# These four, and their figures, are from Eric Farmer's analyser (possibly-wrong/blackjack).
RICH, POOR = "9,10,8,7,11,12,13,14,59,13", "10,9,11,10,9,8,8,7,27,5"
ONE_LEFT, HALF_LEFT = "3,2,4,1,3,5,4,5,19,6", "1,3,2,2,1,2,3,1,9,2"


def shoe_of(**counts):
    """shoe_of(c5=2, c11=1) is two fives and an ace."""
    return [counts.get(f"c{value}", 0) for value in VALUES]


@pytest.mark.parametrize(
    ("shoe", "player", "up", "values"),
    [
        (RICH, "T,6", "T", (-0.601033, -0.681757, -1.363514)),
        (RICH, "8,8", "6", (0.012799, -0.530494, -1.060987, 0.873415)),
        (POOR, "T,2", "4", (-0.311292, -0.211623, -0.434857)),
        (POOR, "6,5", "A", (-0.709073, 0.102256, -0.068141)),
        (ONE_LEFT, "A,7", "2", (0.113626, 0.074738, 0.149476)),
        (HALF_LEFT, "T,5", "T", (-0.574603, -0.581053, -1.164684)),
    ],
)
def test_hand_values_are_farmers(shoe, player, up, values):
    q = engine.advise(player, up, rules=STRIP, shoe=shoe).q
    assert [q[move] for move in MOVE_NAMES[: len(values)]] == pytest.approx(values, abs=5e-7)


# From his CDZ- method for splits to his CDP, to six decimals.
@pytest.mark.parametrize(
    ("shoe", "low", "high"),
    [(RICH, 0.059916, 0.060502), (POOR, -0.046482, -0.046475), (ONE_LEFT, 0.077033, 0.077603)],
)
def test_a_rounds_return_lies_in_farmers_range(shoe, low, high):
    solved = engine.solve(rules=STRIP, shoe=shoe)
    assert low - 1e-6 <= solved.perfect_return <= high + 1e-6
    assert solved.expected_return < solved.perfect_return


def test_charts_that_improve_on_each_other_in_a_circle_end_the_search(monkeypatch):
    sweeps = []
    monkeypatch.setattr(
        optimal, "Evaluation", lambda *a: sweeps.append(Evaluation(*a)) or sweeps[-1]
    )
    best = optimal.solve_graph(graph_of(STRIP, cards_left(STRIP, shoe=POOR)))
    assert len(sweeps) < 10 and best.expected_return >= max(e.expected_return for e in sweeps[-2:])


def test_a_full_shoe_gives_the_values_off_the_top():
    rules = PRESETS["downtown"]
    fresh, full = engine.solve(rules=rules), engine.solve(rules=rules, shoe=fresh_shoe(rules))
    assert (full.states, full.expected_return) == (fresh.states, fresh.expected_return)
    assert full.shoe == [8] * 8 + [32, 8] and fresh.shoe is None
    assert engine.advise("2,2", 4, rules=rules, seen="").q == engine.advise("2,2", 4, rules=rules).q


@pytest.mark.parametrize(
    ("name", "shoe", "error"),
    [
        ("european", RICH, 1e-14),
        ("single-deck", "4,3,4,2,4,4,1,4,9,3", 1e-14),
        ("downtown", None, 1e-7),
    ],
)
def test_a_charts_return_averaged_over_one_removed_card_is_the_shoes(name, shoe, error):
    """The last has two depths of resplitting continued in a line."""
    rules = PRESETS[name]
    chart, full = optimal_chart(rules), np.array(cards_left(rules, None, shoe) or fresh_shoe(rules))
    less = [chart_return(rules, chart, full - card) for card in ONE_OF]
    assert np.ptp(less) > 1e-3
    assert np.average(less, weights=full) == pytest.approx(
        chart_return(rules, chart, full), abs=error
    )


TINY = [
    ("vegas-strip", shoe_of(c8=4, c10=10, c11=1)),
    ("vegas-strip peek=false max_hands=3 resplit_aces=true", shoe_of(c7=2, c10=9, c11=3)),
    ("single-deck max_hands=2 hit_split_aces=true", shoe_of(c5=2, c6=1, c10=6, c11=2)),
    (
        "vegas-strip peek=false original_bets_only=true surrender=early-10 max_hands=3",
        shoe_of(c8=4, c10=10, c11=1),
    ),
]
SPLITS_ALL = Chart.from_function(lambda row, up: "P" if is_pair(row) else "H" if row < 17 else "S")


@pytest.mark.parametrize(("name", "shoe"), TINY)
def test_a_chart_on_a_tiny_shoe_agrees_with_every_order_of_the_cards(name, shoe):
    rules = rules_named(name)
    played = round_return(rules, shoe, lambda asked: SPLITS_ALL.move(asked.state, asked.legal))
    assert chart_return(rules, SPLITS_ALL, shoe) == pytest.approx(played, abs=1e-12)


def best_plays(rules, shoe):
    """The best move for the cards held, splitting again never or whenever it can."""
    advisor = Advisor(Evaluation(graph_of(rules, shoe), None))

    def policy(resplits):
        @cache
        def best(asked):
            q = advisor.values(asked)
            if asked.hand_count > 1 and allows(asked.legal, SPLIT):
                q[SPLIT] = 9 if resplits else -9
            return max(q, key=q.get)

        return best

    return policy(False), policy(True)


@pytest.mark.parametrize(("name", "shoe"), TINY)
def test_perfect_play_on_a_tiny_shoe_agrees_with_every_order_of_the_cards(name, shoe):
    rules = rules_named(name)
    played = round_return(rules, shoe, *best_plays(rules, shoe))
    assert perfect_return(rules, shoe) == pytest.approx(played, abs=1e-12)


@pytest.mark.parametrize(
    "name",
    [
        "vegas-strip",
        "vegas-strip peek=false hit_soft_17=true",
        "vegas-strip peek=false original_bets_only=true surrender=early",
        "vegas-strip peek=false surrender=early-10",
    ],
)
@pytest.mark.parametrize("up", [5, 10, 11])
def test_advice_on_the_last_few_cards_agrees_with_every_order_of_them(name, up):
    rules, shoe = rules_named(name), shoe_of(c2=1, c4=1, c5=1, c6=1, c10=3, c11=2)

    @cache
    def best(asked):
        q = advisor_for(rules, asked, shoe).values(asked)
        return max(q, key=q.get)

    question = question_for(rules, [2, 10], up)
    q = advisor_for(rules, question, shoe).values(question)
    assert q == pytest.approx({m: move_value(rules, shoe, question, m, best) for m in q}, abs=1e-12)


@pytest.mark.parametrize("name", ["single-deck max_hands=2", "european decks=1 double=any"])
def test_one_deck_and_no_peek_agree_with_the_plain_recursion(name):
    rules, shoe = rules_named(name), (2, 3, 0, 4, 1, 3, 4, 2, 11, 3)
    for up in (6, 10, 11):
        plain = PlainSolver(rules, up, shoe=shoe)
        for hand in [(3, 10), (5, 5), (7, 11), (2, 3, 9), (8, 8), (11, 11)]:
            q = engine.advise(
                ["A" if c == 11 else c for c in hand],
                "A" if up == 11 else up,
                rules=rules,
                shoe=shoe,
            ).q
            assert q == pytest.approx(plain.move_values(hand), abs=1e-12), (hand, up)


@pytest.mark.parametrize("moves", [(), (HIT,), (SPLIT,), (SPLIT, HIT), (SPLIT, HIT, STAND)])
def test_one_question_is_answered_as_by_the_whole_solution(moves):
    shoe, question = (
        cards_left(STRIP, shoe=HALF_LEFT),
        play(STRIP, parse_cards("9,7,3,3,2,4,3"), moves).question,
    )
    for chart in (None, SPLITS_ALL):
        whole, one = (
            Advisor(Evaluation(graph_of(STRIP, shoe), chart)),
            advisor_for(STRIP, question, shoe, chart),
        )
        assert one.values(question) == pytest.approx(whole.values(question), abs=1e-13)
        assert one.dealer_bust_chance(question) == pytest.approx(whole.dealer_bust_chance(question))
        assert one.bust_chance(question) == pytest.approx(whole.bust_chance(question))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "shoe", [HALF_LEFT, shoe_of(c10=14), shoe_of(c10=20, c11=1), shoe_of(c2=24, c3=24, c11=24)]
)
def test_small_and_lopsided_shoes_are_solved_without_a_nan(shoe):
    solved = engine.solve(rules=STRIP, shoe=shoe)
    json.dumps(solved.as_dict(), allow_nan=False)
    assert solved.expected_return <= solved.perfect_return + 1e-12 < 1.5


def test_a_hand_that_cannot_be_dealt_has_no_move_and_keeps_the_usual_one_in_the_chart():
    solved = engine.solve(rules=STRIP, shoe=shoe_of(c10=30))
    assert solved.perfect_return == solved.expected_return == 0
    assert solved.state("pair 10", 10)["q"] == pytest.approx(
        {"stand": 0, "hit": -1, "double": -2, "split": 0, "surrender": -0.5}
    )
    empty = {"action": None, "code": None, "value": None, "q": {}}
    assert solved.state("hard 11", 6) == {"hand": "hard 11", "dealer": "6", **empty}
    assert MOVE_NAMES[solved.chart((11, 6, 0, 0, 0))] == "double"


def test_a_total_that_only_drawing_makes_has_the_values_of_the_drawn_hand():
    row = engine.solve(rules=STRIP, shoe=shoe_of(c3=8, c10=20)).state("hard 16", 10)
    assert row["q"] == pytest.approx(
        engine.advise("T,3,3", 10, rules=STRIP, shoe=shoe_of(c3=8, c10=20)).q
    )


def test_a_certain_natural_ends_the_round_at_the_peek():
    shoe = shoe_of(c5=1, c10=8, c11=1)
    advice = engine.advise("T,5", "A", rules=STRIP, shoe=shoe)
    assert (advice.q, advice.insurance) == ({"stand": -1}, 1) and "natural" in advice.notes[0]
    unseen = engine.advise("T,5", "A", rules=PRESETS["european"], shoe=shoe)
    assert (unseen.q, unseen.notes) == ({"stand": -1, "hit": -1}, [])


def test_the_number_1_is_an_ace_as_in_gymnasium():
    numbered = engine.advise([1, 7], np.int64(1), rules="single-deck", seen=[1, 5])
    assert numbered.q == engine.advise("A,7", "A", rules="single-deck", seen="A,5").q
    with pytest.raises(engine.InputError, match="'1' is not a card"):
        engine.advise("1,7", "A")


def test_the_cards_seen_are_the_same_as_the_shoe_that_they_leave():
    gone = np.subtract(fresh_shoe(STRIP), cards_left(STRIP, shoe=POOR)).astype(int)
    seen = np.repeat([*"23456789KA"], gone)
    assert len(seen) == 208
    assert engine.advise("T,2", 4, rules=STRIP, seen=seen) == engine.advise(
        "T,2", 4, rules=STRIP, shoe=POOR
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seen": "5", "shoe": RICH}, "either the cards seen or the shoe"),
        ({"seen": "5", "rules": "textbook"}, "textbook deals from an infinite deck"),
        ({"seen": "5 " * 25}, "you have seen 25 cards worth 5, but a 6-deck shoe holds 24"),
        ({"seen": "5,X"}, "'X' is not a card"),
        ({"seen": 5}, "seen must be cards"),
        ({"shoe": dict.fromkeys(VALUES, 4)}, "shoe must be ten counts"),
        ({"shoe": "4,4,4"}, "ten counts, of the cards left .* not 3"),
        ({"shoe": [4] * 9 + [-1]}, "cards worth A must be a whole number"),
        ({"shoe": [4.5] + [4] * 9}, "cards worth 2 must be a whole number"),
        ({"shoe": shoe_of(c10=97)}, "that shoe has 97 cards worth 10, but a 6-deck shoe holds 96"),
        ({"shoe": shoe_of(c10=4)}, "too small for a round, with 4 left: it could run out$"),
        ({"shoe": shoe_of(c10=13)}, "could run out after a split of 10s"),
    ],
)
def test_a_bad_shoe_is_refused_by_name(options, cause):
    for ask in (engine.solve, lambda **given: engine.advise("T,T", "T", **given)):
        with pytest.raises(InputError, match=cause):
            ask(**{"rules": STRIP, **options})


def test_cards_that_the_shoe_lacks_are_refused_and_a_hand_that_cannot_split_needs_few():
    shoe = shoe_of(c6=1, c10=4)
    assert engine.advise("T,6", "T", rules=STRIP, shoe=shoe).action == "surrender"
    with pytest.raises(InputError, match="takes 2 cards worth 6, but the shoe holds 1"):
        engine.advise("T,6", "6", rules=STRIP, shoe=shoe)
    with pytest.raises(InputError, match="none of them below 0"):
        perfect_return(STRIP, [-1] + [20] * 9)
