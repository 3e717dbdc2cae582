"""The compiled learners against the solver."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings

import engine
from engine.analysis.importance import trace_estimators
from engine.charts.chart import Chart
from engine.game.hands import PAIR, SOFT
from engine.game.moves import DECLINE, HIT, STAND, SURRENDER
from engine.game.rules import PRESETS, rules_named
from engine.game.states import CELL_COUNT, INSURANCE_STATE, cell_of
from engine.learning.methods import control_methods
from engine.learning.runtime.agents import new_control
from engine.learning.runtime.game_agent import Prediction
from engine.learning.settings import Settings
from tests.engine.published import book_action
from tests.engine.strategies import casino_rules


def prediction_scores(results):
    states = [s for result in results for s in result.states if s["visits"] > 200 and s["stderr"]]
    return np.array([(s["value"] - s["exact"]) / s["stderr"] for s in states])


def control_scores(result, least=300):
    return np.array(
        [
            (q - state["exact"][move]) / state["stderr"][move]
            for state in result.states
            for move, q in state["q"].items()
            if state["visits"][move] > least and state["stderr"][move]
        ]
    )


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": "gym-v0", "gamma": 0.9, "policy": "stick-17"},
        {"method": "every-visit", "rules": "gym-natural"},
        {"method": "off-policy-ordinary", "episodes": "2m"},
        {"rules": rules_named("single-deck cut_card=50"), "policy": "optimal", "gamma": 0.9},
    ],
    ids=["default", "discounted", "every-visit", "off-policy", "single-deck"],
)
def test_prediction_is_unbiased_and_its_intervals_are_honest(options):
    scores = prediction_scores([engine.predict(seed=seed, **options) for seed in range(12)])
    assert len(scores) > 2000
    assert abs(scores.mean()) < 0.08
    assert np.mean(abs(scores) < 1.96) == pytest.approx(0.95, abs=0.015)


def test_learners_deal_off_the_top_wherever_the_cut_card_is():
    deep, none = (rules_named(f"single-deck cut_card={cut}") for cut in (50, 0))
    for learn in (engine.predict, partial(engine.train, "epsilon-soft")):
        runs = [learn(rules=rules, episodes=5000, seed=1).states for rules in (deep, none)]
        assert runs[0] == runs[1]


def test_weighted_importance_sampling_tends_to_the_exact_values():
    states = engine.predict(method="off-policy", episodes="20m", seed=1).states
    assert np.sqrt(np.mean([(s["value"] - s["exact"]) ** 2 for s in states])) < 0.015


@pytest.mark.parametrize("seed", range(3))
def test_the_default_settles_on_the_books_policy(seed):
    result = engine.train(seed=seed)
    assert result.settled and all(state["decided"] for state in result.states)
    assert [state["action"] for state in result.states] == list(map(book_action, result.states))
    assert result.win_rate is None


def test_epsilon_soft_tends_to_the_epsilon_soft_values_and_not_the_optimal_ones():
    result = engine.train(epsilon=0.3, episodes="30m", seed=1)
    optimal = engine.solve().state("hard 11", 6)["q"]["hit"]
    assert result.method == "epsilon-soft"
    assert np.mean(abs(control_scores(result)) < 3) > 0.97
    assert result.state("hard 11", 6)["q"]["hit"] < optimal - 0.1


@pytest.mark.parametrize("method", control_methods())
@pytest.mark.parametrize("rules", ["gym-natural", "european"])
def test_every_method_comes_close_to_optimal(method, rules):
    result = engine.train(method, rules=rules, episodes="10m", seed=2)
    assert 0 <= result.optimal_return - result.expected_return < 0.003


def test_exploring_starts_draw_from_the_shoe_less_their_own_cards():
    """A single deck's values differ from an infinite deck's by many of these standard errors."""
    rules = rules_named("single-deck max_hands=1")  # split hands would bring other cards
    result = engine.train("exploring-starts", rules=rules, episodes="30m", seed=1)
    infinite = engine.solve(rules=rules_named("single-deck decks=infinite max_hands=1")).states
    scores = [
        [
            (ours["q"]["double"] - exact["double"]) / ours["stderr"]["double"]
            for exact in (ours["exact"], other["q"])
        ]
        for ours, other in zip(result.states, infinite, strict=True)
        if ours["stderr"].get("double")
    ]
    own, regardless = np.sqrt(np.mean(np.square(scores), axis=0))
    assert own < 1.15 and regardless > 3


@given(casino_rules())
@settings(max_examples=8)
def test_every_cell_is_learned_under_any_rules(rules):
    result = engine.train(rules=rules, episodes="2m", seed=0)
    assert all(state["action"] in state["q"] for state in result.states)
    assert -1e-9 < result.optimal_return - result.expected_return < 0.005


@pytest.mark.parametrize("method", [*control_methods(), "prediction"])
def test_pace_changes_nothing(method):
    def table_after(pieces):
        rules = rules_named("single-deck cut_card=45")
        if method == "prediction":
            learner = Prediction(Settings(rules, seed=5), Chart.stick(20))
        else:
            learner = new_control(Settings(rules, method, seed=5))
        for piece in pieces:
            learner.advance(piece)
        return learner.snapshot().entries

    assert np.array_equal(table_after([30_000]), table_after([1] * 50 + [949, 2, 28_999]))


def test_the_agent_learns_to_decline_insurance_and_suggests_only_legal_moves():
    learner = new_control(Settings(PRESETS["vegas-strip"], seed=1))
    assert learner.snapshot().suggest(cell_of(PAIR + 11, 6), 0b11111).move is None
    learner.advance(5_000_000)
    action_values = learner.snapshot()
    assert action_values.suggest(INSURANCE_STATE, 0b1100000).move == DECLINE
    no_money = 1 << STAND | 1 << HIT | 1 << SURRENDER
    assert action_values.suggest(cell_of(SOFT + 12, 6), no_money).move == HIT


def test_what_was_never_visited_is_none():
    predicted, trained = engine.predict(episodes=1, seed=1), engine.train(episodes=1, seed=1)
    assert sum(state["value"] is None for state in predicted.states) >= 270
    assert sum(state["action"] is None for state in trained.states) >= 270
    assert not trained.settled


def test_later_returns_weigh_more_in_adaptive_alone():
    for method, power in (("adaptive", 0.5), ("exploring-starts", 0)):
        learner = new_control(Settings(method=method))
        learner.advance(1)
        for inside, planned_at in ((100, 0), (1100, learner.batch_end)):  # two batches of 1,000
            learner.advance(inside - learner.episodes)
            before = learner.snapshot().entries
            learner.advance(800)
            weight, visits = (
                (learner.snapshot().entries[field] - before[field]).sum()
                for field in ("weight", "visits")
            )
            assert weight / visits == pytest.approx((planned_at + 1000) ** power)


def test_split_hands_in_one_state_count_once_unless_every_visit_is_asked_for():
    def visits(method):
        settings = Settings(rules_named("vegas-strip decks=infinite"), prediction=method)
        learner = Prediction(settings, Chart.from_function(lambda row, _: "PS"[row < PAIR + 2]))
        learner.advance(20_000)
        return learner.learner.entries["visits"][:, 0]

    extra = visits("every-visit") - visits("first-visit")
    assert extra.min() == 0 and not extra[:CELL_COUNT].any() and extra.sum() > 500


def test_a_constant_alpha_runs_a_fixed_length_and_never_settles():
    result = engine.train(alpha=0.01, seed=1)
    assert (result.episodes, result.settled) == (500_000, False)


def test_figure_5_3():
    traces = trace_estimators(seed=1)
    ordinary, weighted = traces.squared_errors
    assert traces.estimates[:, :, -1].mean(axis=1) == pytest.approx([-0.2772] * 2, abs=0.012)
    assert (weighted[:30] < ordinary[:30]).all()


def test_a_step_too_small_to_move_a_value_is_refused():
    with pytest.raises(engine.InputError, match="alpha must be at least 1e-15"):
        engine.train(alpha=1e-300)
