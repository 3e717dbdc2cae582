"""The solver against published figures, and against simulation."""

import tracemalloc

import numpy as np
import pytest

import engine
from engine.charts.chart import Chart
from engine.game.hands import SOFT
from engine.game.holdings import fresh_shoe
from engine.game.moves import INSURANCE_ANSWERS
from engine.game.positions import Positions
from engine.game.rules import RULES, TEXTBOOK, change_rules, rules_named
from engine.game.states import INSURANCE_STATE, state_name
from engine.learning.runtime.agents import new_control
from engine.learning.settings import Settings
from engine.solver.grading import Standard, as_printed, grade
from engine.solver.graph import Graph, _fresh_graph
from engine.solver.optimal import evaluate, solve, solve_graph
from tests.engine.published import VEGAS_STRIP_CHART, book_action


# An independent exact recursion, itself checked against Blackjack-v1.
@pytest.mark.parametrize(
    ("rules", "policy", "expected"),
    [
        ("textbook", "optimal", -0.043113),
        ("gym-v0", "optimal", -0.046556),
        ("gym-natural", "optimal", -0.025729),
        ("textbook", "stick-20", -0.350111),
        ("gym-v0", "stick-20", -0.353554),
    ],
)
def test_expected_returns(rules, policy, expected):
    assert engine.solve(policy, rules=rules).expected_return == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("rules", "gamma", "hand", "up", "expected"),
    [
        ("textbook", 1, "hard 18", 7, -0.693561),
        ("textbook", 1, "hard 4", "A", -0.588312),
        ("textbook", 1, "soft 13", 2, -0.277204),  # the book's Example 5.4 estimates -0.27726
        ("textbook", 1, "soft 21", 10, 0.915572),
        ("gym-v0", 0.99, "soft 21", 3, 0.885300),
        ("gym-v0", 0.99, "hard 4", "A", -0.577254),
    ],
)
def test_stick_on_20(rules, gamma, hand, up, expected):
    state = engine.solve("stick-20", rules=rules, gamma=gamma).state(hand, up)
    assert state["value"] == pytest.approx(expected, abs=1e-6)


def test_a_drawn_21_is_worth_less_than_a_natural():
    value = engine.advise("A,4,6", 10).q["stand"]
    assert value == pytest.approx(0.888576, abs=1e-6)


def test_the_optimal_policy_is_figure_5_2():
    states = engine.solve().states
    assert len(states) == 280
    assert [state["action"] for state in states] == list(map(book_action, states))


def test_a_constant_epsilon_stands_on_two_hands_that_should_be_hit():
    differs = np.flatnonzero(
        solve(TEXTBOOK, epsilon=0.1).chart.codes != solve(TEXTBOOK).chart.codes
    )
    assert list(map(state_name, differs)) == ["hard 12 v 3", "hard 16 v 10"]


def test_the_six_deck_chart_is_the_published_one(tmp_path):
    solved = engine.solve(rules="vegas-strip")
    (tmp_path / "chart.csv").write_text(VEGAS_STRIP_CHART)
    published = engine.solve(tmp_path / "chart.csv", rules="vegas-strip")
    differences = {
        (ours["hand"], ours["dealer"]): (ours["code"], theirs["code"])
        for ours, theirs in zip(solved.states, published.states, strict=True)
        if ours["code"] != theirs["code"] and ours["hand"] != "soft 12"  # not in printed charts
    }
    assert len(solved.states) == 380
    assert differences == {("hard 16", "10"): ("Rs", "R")}


def test_the_infinite_deck_edge_is_the_wizard_of_odds():
    edge = -100 * solve(rules_named("vegas-strip decks=infinite surrender=false")).expected_return
    assert edge == pytest.approx(0.511734, abs=1e-6)


# Percent, from https://github.com/hhoppe/blackjack, whose charts hit a drawn 16 v 10.
EDGES = {
    "vegas-strip": 0.333,
    "vegas-strip surrender=false": 0.406,
    "vegas-strip hit_soft_17=true": 0.530,
    "vegas-strip hit_soft_17=true decks=1": 0.013,
    "vegas-strip hit_soft_17=true blackjack_pays=6:5": 1.890,
    "vegas-strip hit_soft_17=true double_after_split=false": 0.674,
    "european": 0.665,
    "downtown": 0.392,
    "vegas-strip decks=1": -0.161,
    "vegas-strip decks=1 surrender=false": -0.144,
    "vegas-strip decks=2": 0.144,
    "vegas-strip decks=4 hit_soft_17=true surrender=false": 0.562,
    "vegas-strip resplit_aces=true": 0.264,
    "vegas-strip max_hands=2 surrender=false": 0.460,
    "vegas-strip decks=8 peek=false surrender=false max_hands=2": 0.598,
    "vegas-strip decks=8 hit_soft_17=true double=10-11": 0.751,
    "vegas-strip decks=8 hit_soft_17=true hit_split_aces=true": 0.375,
    "vegas-strip hit_soft_17=true surrender=false max_hands=1": 1.184,
    "vegas-strip hit_soft_17=true surrender=false double=none": 2.143,
    "vegas-strip decks=infinite hit_soft_17=true": 0.629,
}


@pytest.mark.parametrize(("name", "edge"), EDGES.items())
def test_published_house_edges(name, edge):
    rules = rules_named(name)
    best = solve(rules)
    printed = evaluate(rules, as_printed(best)).expected_return
    assert -100 * printed == pytest.approx(edge, abs=0.002)
    assert best.expected_return >= printed


# The Wizard of Odds' and bjstrat's hand calculators, as quoted by hhoppe/blackjack.
@pytest.mark.parametrize(
    ("player", "up", "move", "value"),
    [
        ("5,T", "T", "stand", -0.538433),
        ("5,T", "T", "hit", -0.501091),
        ("9,9", "A", "double", -1.274020),
        ("2,3,6", "9", "hit", 0.167563),
        ("A,A", "T", "split", 0.194251),
    ],
)
def test_values_of_the_very_cards(player, up, move, value):
    advice = engine.advise(player, up, rules=rules_named("vegas-strip decks=1 hit_soft_17=true"))
    assert advice.q[move] == pytest.approx(value, abs=1e-6)


def test_resplitting_is_valued_as_bjstrat_does():
    advice = engine.advise("9,9", "A", rules=rules_named("vegas-strip decks=1 hit_soft_17=true"))
    assert (advice.action, advice.q["split"]) == ("split", pytest.approx(-0.1839, abs=1e-4))


def test_the_split_approximation_is_as_small_as_documented():
    rules = rules_named("vegas-strip decks=1 resplit_aces=true")
    exact = solve_graph(Graph(Positions(rules, split_depths=6), fresh_shoe(rules))).expected_return
    assert 0 < 100 * abs(solve(rules).expected_return - exact) < 1e-5


CHANGES = {
    "decks": "decks=1",
    "hit_soft_17": "hit_soft_17=true",
    "blackjack_pays": "blackjack_pays=6:5",
    "peek": "peek=false",
    "original_bets_only": "peek=false original_bets_only=true",
    "double": "double=10-11",
    "double_after_split": "double_after_split=false",
    "max_hands": "max_hands=1",
    "resplit_aces": "resplit_aces=true",
    "hit_split_aces": "hit_split_aces=true",
    "surrender": "surrender=false",
}


def test_every_key_has_a_test_here():
    assert set(RULES) == {*CHANGES, "cut_card", "insurance"}


@pytest.mark.parametrize("change", [*CHANGES.values(), "decks=infinite"])
def test_simulation_agrees_for_every_key(change):
    rules = rules_named(f"vegas-strip {change} cut_card=0")
    simulated = engine.simulate(rules=rules, episodes="20m", seed=7)
    assert abs(simulated.mean_return - solve(rules).expected_return) < 4 * simulated.stderr


def test_a_cut_card_costs_the_player():
    rules = rules_named("single-deck blackjack_pays=3:2")
    dealt = engine.simulate(rules=rules, episodes="60m", seed=7)
    cost = solve(rules).expected_return - dealt.mean_return
    assert cost > 4 * dealt.stderr


def test_insurance_is_worth_what_the_tens_left_say():
    offered, withheld = (rules_named(f"single-deck insurance={each}") for each in (True, False))
    assert engine.advise("9,9", "A", rules=offered).insurance == pytest.approx(1.5 * 16 / 49 - 0.5)
    assert engine.advise("9,9", "A", rules=withheld).insurance is None
    learner = new_control(Settings(offered, "exploring-starts"))
    learner.advance(10_000_000)
    advice = learner.snapshot().suggest(INSURANCE_STATE, INSURANCE_ANSWERS)
    assert advice.values == pytest.approx([0, 1.5 * 16 / 51 - 0.5], abs=4 * advice.errors[1])


def test_simulation_agrees_for_a_chart_that_splits_and_doubles_everything():
    rules = rules_named("single-deck cut_card=0 resplit_aces=true hit_split_aces=true peek=false")
    chart = Chart.from_function(lambda row, up: "P" if row > SOFT + 21 else "Ds" if up % 2 else "D")
    simulated = engine.simulate(chart, rules=rules, episodes="10m", seed=7)
    assert (
        abs(simulated.mean_return - evaluate(rules, chart).expected_return) < 4 * simulated.stderr
    )


def test_simulation_is_the_same_on_any_number_of_threads():
    rules = rules_named("single-deck cut_card=51")  # the shoe often runs out
    runs = [engine.simulate(rules=rules, episodes=1_234_567, seed=1, threads=n) for n in (1, 3)]
    assert runs[0].mean_return == runs[1].mean_return == pytest.approx(-0.017, abs=0.005)
    assert runs[0].win_rate + runs[0].draw_rate + runs[0].loss_rate == pytest.approx(1)


@pytest.mark.parametrize(
    ("rules", "gamma", "chart"),
    [
        ("downtown", 1.0, Chart.stick(17)),
        ("european decks=infinite resplit_aces=true max_hands=4", 0.8, Chart.at_random()),
        ("textbook", 0.9, Chart.stick(20)),
    ],
)
def test_a_mistake_costs_what_correcting_it_alone_gains(rules, gamma, chart):
    rules = rules_named(rules)
    best = solve(rules, gamma)
    graded = grade(Standard(best), chart)
    for mistake in graded.mistakes[::11]:
        corrected = evaluate(rules, chart.corrected(np.array([mistake.cell]), best.chart), gamma)
        gain = corrected.expected_return - graded.expected_return
        assert mistake.cost == pytest.approx(gain, abs=1e-14), state_name(mistake.cell)
    costs = [mistake.cost for mistake in graded.mistakes]
    assert len(costs) > 50 and costs == sorted(costs, reverse=True)


def test_a_learner_has_as_many_wrong_cells_as_grade_lists():
    learned = engine.train("epsilon-soft", rules="downtown", episodes=100, seed=1)
    listed = engine.grade(learned.chart, rules="downtown").mistakes
    wrong = {(row["hand"], row["dealer"]) for row in learned.states if not row["optimal"]}
    assert wrong == {(row["hand"], row["dealer"]) for row in listed}
    assert learned.wrong_cells == len(listed) and ("soft 12", "6") not in wrong


def test_a_table_that_is_solved_once_takes_little_memory_and_keeps_none():
    """The Casino tab does it for each rule, beside all else that the app holds."""
    rules = change_rules(rules_named("vegas-strip"), {"decks": "7", "max_hands": "3"})
    evaluate(rules_named("vegas-strip"), Chart.stick(17))  # for what all tables share
    tracemalloc.start()
    try:
        solve_graph(_fresh_graph(rules))
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 2e6 and peak < 42e6, (kept, peak)
