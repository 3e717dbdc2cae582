"""Exploring starts against the solver's own count of the hands that use each state."""

import numpy as np
import pytest

import engine
from engine.game.rules import rules_named
from engine.game.states import CELL_COUNT, INSURANCE_STATE, STATE_COUNT
from engine.learning.starts import starts_for
from engine.solver.optimal import solve


@pytest.mark.parametrize("name", ["textbook", "european decks=1", "european decks=infinite"])
def test_starts_come_as_often_as_the_chart_holds_their_hands(name):
    best = solve(rules_named(name))
    starts = starts_for(best.graph.rules, best.chart)
    asked = best.arrivals * best.graph.decides[:, None]
    exact = np.bincount(best.graph.state.ravel(), asked.ravel(), STATE_COUNT)
    offered = np.arange(STATE_COUNT) == INSURANCE_STATE
    insurance = offered * best.graph.house.insurance / 13  # whenever an ace is up
    assert starts.frequency == pytest.approx(exact + insurance, rel=0.03, abs=1e-9)
    assert set(np.flatnonzero(exact)) <= set(starts.states) - {INSURANCE_STATE}


@pytest.mark.parametrize("method", ["exploring-starts", "epsilon-soft"])
def test_split_hands_stay_out_of_two_card_states(method):
    """With the other pair card gone, one deck's split hands are worth up to 0.07 more or less."""
    rules = rules_named("european decks=1")
    result = engine.train(method, rules=rules, episodes="30m", epsilon=0.5, seed=1)
    scores = [
        (state["q"]["stand"] - state["exact"]["stand"]) / state["stderr"]["stand"]
        for state in result.states
        if state["stderr"]["stand"]
    ]
    assert len(scores) > 300 and np.sqrt(np.mean(np.square(scores))) < 1.12


def test_only_an_unsplit_hand_starts_in_a_two_card_state():
    rules = rules_named("single-deck")
    starts = starts_for(rules, solve(rules).chart).starts
    opening = starts[starts["state"] < CELL_COUNT]
    assert starts["split_card"].any() and not opening["split_card"].any()


def test_soft_21_has_its_naturals_in_control_as_in_prediction():
    fixed = engine.predict(episodes="5m", seed=1).state("soft 21", 3)
    learned = engine.train("exploring-starts", episodes="5m", seed=1).state("soft 21", 3)
    assert learned["q"]["stand"] == pytest.approx(learned["exact"]["stand"], abs=0.01)
    assert learned["exact"]["stand"] >= fixed["exact"] > 0.96
