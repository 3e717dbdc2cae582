"""Policies as notebooks hold them."""

import inspect
from contextlib import suppress

import numpy as np
import pytest

import engine

OBSERVATIONS = [
    (total, up, ace) for total in range(4, 22) for up in range(1, 11) for ace in (False, True)
]


@pytest.mark.parametrize(
    "policy",
    [
        lambda observation: int(observation[0] < 17),
        {seen: np.array([0.0, 16.5 - seen[0]]) for seen in OBSERVATIONS},
        {seen: {"stand": None, "hit": -1} for seen in OBSERVATIONS if seen[0] < 17},
        {(seen, action): action * (16.5 - seen[0]) for seen in OBSERVATIONS for action in (0, 1)},
        np.broadcast_to(np.arange(32)[:, None, None] < 17, (32, 11, 2)).astype(int),
    ],
)
def test_every_form_of_one_policy_is_worth_the_same(policy):
    assert engine.grade(policy).expected_return == engine.solve("stick-17").expected_return


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ({(16, 11, 0): [0, 1]}, "ace = 1"),
        ({(10, 16, 0): [0, 1]}, "is not"),
        (np.full((32, 11, 2, 2), np.nan), "not all numbers"),
        (np.zeros((10, 10, 2, 2)), "no place"),
        (lambda _: "split", "no move there"),
        (None, "a policy is"),
    ],
)
def test_a_policy_that_cannot_be_meant_is_refused(policy, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.grade(policy)


def test_cards_and_settings_may_be_python_values():
    rules = engine.load_rules("downtown", {"decks": 1, "surrender": True})
    assert rules == engine.load_rules("downtown", "decks=1 surrender=true")
    assert engine.advise([8, 8], 6, rules=rules) == engine.advise("8,8", "6", rules=rules)


ODD = [7, 2.5, None, b"x", [1], [[1], 2], {1: 2}, object(), np.array([1, 2]), np.array(1), "a/\0"]


@pytest.mark.parametrize(
    ("name", "usual"),
    [
        ("predict", {"episodes": 9}),
        ("train", {"episodes": 9}),
        ("simulate", {"episodes": 9}),
        ("compare", {"settings": "sarsa", "episodes": 1, "seeds": 1}),
        ("plot_values", {"table": {(16, 10, 0): -0.5}, "kind": "curves", "dealer": 10}),
        ("plot_policy", {"policy": {(16, 10, 0): 1}}),
        ("solve", {}),
        ("grade", {"policy": "optimal"}),
        ("advise", {"player": "8,8", "dealer": 5}),
        ("load_rules", {"source": "downtown"}),
        ("state", {"hand": "hard 18", "dealer": 7}),
    ],
)
def test_any_argument_of_any_type_is_understood_or_refused(name, usual, monkeypatch):
    monkeypatch.setattr("engine.api.simulating_count._FEWEST_FOR_A_RAMP", 100_000)
    function = getattr(engine.solve() if name == "state" else engine, name)
    for argument in inspect.signature(function).parameters:
        for value in ODD:
            if argument != "episodes" or value is not None:  # that is a whole run
                with suppress(engine.InputError):
                    function(**usual | {argument: value})


def test_a_total_in_place_of_a_hand_is_told_what_to_write():
    with pytest.raises(engine.InputError, match='such as "10,6"'):
        engine.advise(16, 5)
    with pytest.raises(engine.InputError, match='such as "hard 18"'):
        engine.solve().state(18, 7)
    with pytest.raises(engine.InputError, match="True or False"):
        engine.train(every_visit="no", episodes=1)
