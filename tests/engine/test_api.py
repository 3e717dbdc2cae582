"""Policies as notebooks hold them."""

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
