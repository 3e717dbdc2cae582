"""The agent's verdicts and the coach's, on cases small enough to work out."""

from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from math import erfc, exp, pi, sqrt

import numpy as np
import pytest

from engine.game.cards import parse_cards
from engine.game.moves import DECLINE, DOUBLE, HIT, SPLIT, STAND, SURRENDER
from engine.game.playback import play
from engine.game.rules import rules_named
from engine.game.states import DRAWN, STAGES, STATE_COUNT, cell_of, state_at
from engine.learning.entries import new_entries
from engine.learning.pooling import Pool
from engine.learning.starts import starts_of
from engine.learning.verdicts import Certainty, expected_regret, judge
from engine.play.judge import Feedback, Judge, Review
from engine.play.review import review_waiting
from engine.solver.advice import question_for
from engine.storage.database import Database
from engine.storage.history import Dealt, History
from engine.storage.progress import progress_of
from engine.storage.totals import Totals

RULES = rules_named("vegas-strip decks=infinite")
CELL = cell_of(16, 10)
STATES = [CELL, state_at(CELL, DRAWN)]


@pytest.mark.parametrize(
    ("lead", "certainty"),
    [
        (0.21, Certainty.DECIDED),
        (0.19, Certainty.LEARNING),
        (0.11, Certainty.LEARNING),
        (0.09, Certainty.TOO_CLOSE),
    ],
)
def test_a_lead_is_weighed_against_both_errors_and_no_illegal_move(lead, certainty):
    # The lead's error is 0.05, so it is known to within 0.2.
    values, errors = np.array([[1, 9, 1 + lead]]), np.array([[0.03, 9, 0.04]])
    verdict = judge(values, errors, np.array([0b101]), tie=0.3)
    assert (verdict.best[0], verdict.certainty[0]) == (2, certainty)


@pytest.mark.parametrize("lead", [0, 0.25, 0.5, 1])
@pytest.mark.parametrize(("visits", "error"), [(1, 0.5), (0, sqrt(1.16))])
def test_expected_regret_is_nearly_the_normal_loss(lead, visits, error):
    entries = new_entries(1, 3)
    entries["value"], entries["visits"] = [1, 9, 1 + lead], [visits, 1, 1]
    entries["squared_shares"] = [0.09, 1, 0.16]
    z = lead / error
    loss = exp(-z * z / 2) / sqrt(2 * pi) - z * erfc(z / sqrt(2)) / 2
    assert expected_regret(entries, np.array([0b101]))[0] == pytest.approx(error * loss, rel=0.06)


def test_the_only_move_has_no_regret():
    assert expected_regret(new_entries(1, 2), np.array([0b10]))[0] == 0


@pytest.fixture(scope="module")
def starts():
    return starts_of(rules_named("european decks=infinite double=none max_hands=1"))


def pooled_from(starts, stand, hit, error):
    """The pool, its chart and verdicts from one cell's two states, and that cell's place."""
    values = np.full((STATE_COUNT, 7), np.nan)
    values[STATES, STAND], values[STATES, HIT] = stand, hit
    pool = Pool(starts)
    pooled = pool.pooled(values)
    errors = np.where(np.isnan(values), np.nan, error)
    judged = pool.judged(pooled, errors, np.zeros((STATE_COUNT, 7, 7)), 0.005)
    return pool, pooled.chart, judged, pool.cells.tolist().index(CELL)


@pytest.mark.parametrize(("errors", "certainty"), [(3.9, "LEARNING"), (4.1, "DECIDED")])
def test_a_cells_error_is_that_of_its_weighted_mean(starts, errors, certainty):
    shares = starts.frequency[STATES] / starts.frequency[STATES].sum()
    lead = errors * 0.01 * sqrt(2 * (shares**2).sum())
    pool, _, judged, place = pooled_from(starts, 0, lead, 0.01)
    assert judged.verdicts.certainty[place] == Certainty[certainty]
    bearing = pool.bearing(judged, judged.verdicts.unbeaten)[place]
    assert bearing == pytest.approx(shares.repeat(2) * (certainty == "LEARNING"))


@pytest.mark.parametrize(("stand", "code"), [(-0.51, "H"), (-0.49, "S")])
def test_a_move_untried_in_one_state_borrows_its_value_but_no_certainty(starts, stand, code):
    _, chart, judged, place = pooled_from(starts, stand, [-0.5, np.nan], 1e-6)
    assert (chart.code(CELL), judged.verdicts.certainty[place]) == (code, Certainty.LEARNING)


@pytest.mark.parametrize(("hit", "move"), [(-0.51, STAND), (-0.49, HIT)])
def test_a_borrowed_value_is_the_mean_of_the_other_states(hit, move):
    opening, drawn, after_split = (state_at(CELL, stage) for stage in STAGES)
    starts = starts_of(RULES)
    only_drawn = replace(starts, frequency=1.0 * (np.arange(STATE_COUNT) == drawn))
    values = np.full((STATE_COUNT, 7), np.nan)
    values[drawn, HIT], values[[opening, after_split], STAND] = hit, [-0.4, -0.6]
    chart = Pool(only_drawn).pooled(values).chart
    assert chart.move(drawn, 0b11) == move


@pytest.fixture(scope="module")
def coach():
    return Judge(RULES)


@pytest.mark.parametrize(
    ("cards", "up", "move", "reason"),
    [
        ((2, 3), 6, STAND, "Hit makes -0.001, stand -0.154; the dealer busts 42%."),
        ((6, 5), 6, HIT, "Double makes +0.667, hit +0.334; the dealer busts 42%."),
        ((10, 6), 10, DOUBLE, "Surrender makes -0.500, double -1.080; the dealer busts 23%."),
        ((10, 6), 10, SURRENDER, "Surrender makes -0.500, hit -0.540; a hit busts 62%."),
        ((8, 8), 6, SPLIT, "Split makes +0.409, stand -0.154; the dealer busts 42%."),
    ],
)
def test_each_kind_of_move_has_its_reason(coach, cards, up, move, reason):
    assert coach.feedback(question_for(RULES, cards, up), move).figures == reason


def test_insurance_is_explained_by_the_chance_of_a_ten(coach):
    question = play(RULES, parse_cards("5,A,9,9")).question
    assert coach.feedback(question, DECLINE).figures == (
        "30.8% of the unseen cards are tens, and it needs a third. Insurance makes -0.038."
    )


def test_a_rounds_totals_are_money_except_for_its_cost():
    feedback = [Feedback(None, HIT, best, cost, 0, "") for best, cost in ((HIT, 0), (STAND, 0.25))]
    totals = Review([*feedback, feedback[1]], 1.5, -0.125, -0.75).totals(
        8, Fraction(-2), Fraction(3)
    )
    assert totals == Totals(1, 3, 2, 0.5, result=-16, agent=24, perfect=12, edge=-1, skill=-6)


def test_a_waiting_round_is_reviewed_once(coach):
    with closing(Database(None)) as database:
        history = History(database)
        history.finish(dealt := Dealt(play(RULES, parse_cards("T,7,T,9,5"), [HIT]), 5), Fraction(2))
        totals = review_waiting(history, coach)[dealt.token]
        assert (totals.mistakes, totals.result, totals.agent, totals.perfect) == (1, -5, 10, 5)
        assert progress_of(database, RULES).habits == [(cell_of(19, 7), HIT, STAND, 1, totals.cost)]
        assert not review_waiting(history, coach)
