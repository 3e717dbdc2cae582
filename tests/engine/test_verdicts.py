"""Intervals, verdicts and advice claim no more than the returns support."""

from functools import partial

import numpy as np
import pytest

import engine
from engine.game.moves import HIT, HIT_OR_STAND, STAND
from engine.game.rules import TEXTBOOK, rules_named
from engine.game.states import DRAWN, STATE_COUNT, cell_of, state_at
from engine.learning.entries import average_in, new_entries, standard_errors
from engine.learning.estimates import ActionValues
from engine.learning.settings import Settings
from engine.learning.verdicts import Certainty

NO_DOUBLES = rules_named("european decks=infinite double=none max_hands=1")
CELL = cell_of(16, 10)


def learned_from(rules, entries):
    """From {(state, move): (value, returns)}, where returns have a variance of 1."""
    table = new_entries(STATE_COUNT, 7)
    for place, (value, n) in entries.items():
        table[place] = (value, n, n, 1 / max(n, 1), 1 / max(n, 1), 0)
    return ActionValues(Settings(rules), table, 1, 0, (0, 0, 0))


def estimates_of(result):
    """(estimate, exact value, standard error) of every interval shown."""
    for state in result.states:
        for move in state.get("q", ()):
            if state["stderr"][move] is not None:
                yield state["q"][move], state["exact"][move], state["stderr"][move]
        if "q" not in state and state["stderr"] is not None:
            yield state["value"], state["exact"], state["stderr"]


@pytest.mark.parametrize(
    ("lead", "visits", "certainty"),
    [
        (0.5, 0, Certainty.UNVISITED),
        (5.0, 10, Certainty.LEARNING),
        (0.05, 10_000, Certainty.LEARNING),
        (0.06, 10_000, Certainty.DECIDED),
        (0.001, 1_000_000, Certainty.LEARNING),
        (0.001, 4_000_000, Certainty.TOO_CLOSE),
    ],
)
def test_certainty(lead, visits, certainty):
    entries = {
        (state_at(CELL, DRAWN), STAND): (0, visits),
        (state_at(CELL, DRAWN), HIT): (lead, visits),
    }
    assert (
        learned_from(NO_DOUBLES, entries).suggest(state_at(CELL, DRAWN), 0b11).certainty
        == certainty
    )


def test_a_cell_whose_states_disagree_is_judged_as_a_whole():
    frequency = learned_from(NO_DOUBLES, {}).starts.frequency[[CELL, state_at(CELL, DRAWN)]]
    leads = 0.1 * frequency[::-1] / frequency.sum() * [1, -1]  # they cancel out

    def action_values(extra):
        entries = {(state, STAND): (0, 100_000) for state in (CELL, state_at(CELL, DRAWN))}
        entries[CELL, HIT], entries[state_at(CELL, DRAWN), HIT] = (
            (x + extra, 100_000) for x in leads
        )
        return learned_from(NO_DOUBLES, entries)

    assert action_values(0).suggest(CELL, 0b11).certainty == Certainty.DECIDED
    assert action_values(0).certainty[CELL] == Certainty.LEARNING
    assert (action_values(0.02).certainty[CELL], action_values(0.02).chart.code(CELL)) == (
        Certainty.DECIDED,
        "H",
    )
    assert action_values(-0.02).chart.code(CELL) == "S"


def test_an_untried_move_is_never_advice():
    action_values = learned_from(TEXTBOOK, {(CELL, HIT): (-1, 1)})
    advice = action_values.suggest(CELL, HIT_OR_STAND)
    assert (advice.move, advice.certainty, action_values.chart.code(CELL)) == (
        HIT,
        Certainty.LEARNING,
        "H",
    )
    for result in (
        engine.train(episodes=300, seed=1),
        engine.train(env="FrozenLake-v1", episodes=3, seed=1),
    ):
        advised = [state for state in result.states if state["action"] is not None]
        assert advised and all(state["visits"][str(state["action"])] for state in advised)


def test_equal_returns_are_no_certainty():
    table = new_entries(1)
    for count in range(1, 101):
        average_in(table[0, 0], 1.0, 1.0, 0.0)
        assert np.isnan(standard_errors(table)[0, 0]) == (count < 50)
    assert 0.03 < standard_errors(table)[0, 0] < 0.06


def test_a_constant_alpha_has_no_interval_while_it_remembers_too_few_returns_or_its_start():
    states = engine.train(alpha=0.5, seed=1).states
    assert not any(state["decided"] or any(state["stderr"].values()) for state in states)
    states = engine.predict(alpha=0.001, seed=1).states
    assert min(state["visits"] for state in states if state["stderr"]) > 5000


@pytest.mark.parametrize("episodes", ["3k", "30k", "300k"])
@pytest.mark.parametrize(
    "learn",
    [
        engine.predict,
        partial(engine.predict, method="off-policy"),
        engine.train,
        partial(engine.train, epsilon=0.001),
        partial(engine.train, epsilon=0.1, alpha=0.03),
        partial(engine.predict, method="td0"),
        partial(engine.train, "q-learning"),
        partial(engine.train, "sarsa", epsilon="1..0.1"),
    ],
    ids=[
        "predict",
        "off-policy",
        "adaptive",
        "nearly greedy",
        "constant alpha",
        "td0",
        "q-learning",
        "falling",
    ],
)
def test_early_intervals_hold_the_exact_value(learn, episodes):
    runs = [learn(episodes=episodes, seed=seed) for seed in range(8)]
    held = [abs(q - exact) <= 1.96 * error for run in runs for q, exact, error in estimates_of(run)]
    assert sum(held) >= 0.9 * len(held) and (episodes == "3k" or len(held) > 500)


@pytest.mark.parametrize("name", ["single-deck", "european decks=1"])
def test_a_settled_run_is_where_the_solver_says(name):
    result = engine.train(rules=rules_named(name), seed=1)
    assert result.settled and result.optimal_return - result.expected_return < 0.0001
    assert all(state["decided"] != state["too_close"] for state in result.states)
    assert all(state["optimal"] for state in result.states if state["decided"])
    assert max(abs(q - exact) / error for q, exact, error in estimates_of(result)) < 4.5


def test_a_split_that_was_played_badly_at_first_is_not_yet_written_off():
    states = engine.train(rules="single-deck", episodes="500k", seed=0).states
    assert not [s for s in states if s["decided"] and not (s["optimal"] or s["too_close"])]
    splits = [s for s in states if s["stderr"].get("split")]
    held = [abs(s["q"]["split"] - s["exact"]["split"]) < 2 * s["stderr"]["split"] for s in splits]
    assert len(held) == 100 and sum(held) >= 90
