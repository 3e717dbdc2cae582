"""Results as a notebook uses them."""

import json
from dataclasses import replace

import gymnasium
import numpy as np
import pytest

import engine


def test_tables_are_keyed_as_gymnasium_observes():
    solved = engine.solve("stick-20")
    assert solved.V[13, 2, True] == pytest.approx(-0.2772, abs=1e-4)  # the book's Example 5.4
    assert solved.V[20, 1, False] == solved.state("hard 20", "A")["value"]
    assert solved.Q[21, 5, False][1] == pytest.approx(-1)
    assert solved.policy == {seen: int(seen[0] < 20) for seen in solved.V}
    assert len(solved.V) == len(solved.Q) == 280
    predicted = engine.predict(episodes=30, seed=1)
    assert predicted.policy == solved.policy
    assert len(predicted.V) == sum(row["visits"] > 0 for row in predicted.states) < 280
    with pytest.raises(AttributeError, match="V alone"):
        _ = predicted.Q


def test_an_action_never_tried_is_never_the_best():
    trained = engine.train("epsilon-soft", episodes=200, seed=1)
    untried = [seen for seen, q in trained.Q.items() if -np.inf in q]
    assert untried and all(trained.Q[seen].argmax() == trained.policy[seen] for seen in untried)
    assert trained.V.keys() == trained.Q.keys() == trained.policy.keys()


def test_the_policy_still_passes_for_its_name_and_keeps_its_fallbacks():
    solved = engine.solve(rules="european")
    assert solved.policy == "optimal" == f"{solved.policy:s}" == str(solved.policy)
    assert solved.policy != "stick-20"
    assert json.loads(json.dumps(solved.as_dict()))["policy"] == "optimal"
    best = engine.solve(rules="vegas-strip")
    assert engine.solve(best.policy, rules="vegas-strip").expected_return == best.expected_return


def test_a_chart_plays_the_casino_environment_whose_observations_key_the_tables():
    rules = engine.load_rules("downtown", "surrender=true double=10-11 max_hands=2")
    solved = engine.solve(rules=rules)
    assert engine.predict("optimal", rules=rules, episodes=1).policy == solved.policy
    env = gymnasium.make("engine.gym.environment:BlackjackTUI-v0", rules=rules)
    played = set()
    seen, info = env.reset(seed=1)
    for _ in range(1500):
        action = solved.chart(seen, info["action_mask"])
        if info["action_mask"][4]:  # the two cards dealt
            assert solved.chart(seen) == solved.policy[seen] == action
            assert (solved.Q[seen] > -np.inf)[[0, 1, 3, 4]].tolist() == [1, 1, seen[3] > 0, 1]
        played.add(action)
        seen, _, over, _, info = env.step(action)
        assert not info["illegal_action"]
        if over:
            seen, info = env.reset()
    assert played == {0, 1, 2, 3, 4, 5}


def test_a_chart_only_hits_or_stands_in_gymnasiums_game():
    chart = engine.solve(rules="vegas-strip").chart
    hands = [(11, 6, 0), [18, 4, True], np.array([16, 1, 0]), (16, 6, False), (25, 6, 0)]
    assert [chart(seen) for seen in hands] == [1, 0, 1, 0, 0]
    for odd in [(16, 11, 0), (16, 10), "abc", 16, (16.5, 2, 0), ([1], 2, 0)]:
        with pytest.raises(engine.InputError, match="ace = 1"):
            chart(odd)


def test_rows_are_flat_and_sort_as_numbers():
    solved = engine.solve(rules="vegas-strip")
    rows = sorted(solved.rows, key=lambda r: (r["pair"], r["usable_ace"], r["total"], r["dealer"]))
    assert [(row["hand"], row["dealer"]) for row in rows[:10]] == [
        ("hard 4", dealer) for dealer in range(1, 11)
    ]
    assert {tuple(row) for row in rows} == {tuple(rows[0])}
    assert rows[0]["q_split"] is None
    assert rows[-1]["q_split"] == solved.state("pair A", 10)["q"]["split"]


def test_another_environment_keeps_its_own_observations():
    lake = engine.train(env="FrozenLake-v1", episodes=50, seed=1)
    assert lake.Q[0].tolist() == [lake.rows[0][f"q_{action}"] for action in range(4)]
    assert lake.policy[0] == lake.states[0]["action"]
    assert 5 not in lake.V  # a hole


def test_jupyter_shows_a_short_table_and_names_stay_text():
    html = replace(engine.solve(), policy_name="<b>mine.csv")._repr_html_()
    assert "&lt;b&gt;mine.csv" in html and "the first 10 of 280" in html and "q_hit" in html
    assert "<th>cost</th>" in engine.grade("stick-17")._repr_html_()
    assert "stand -0.5" in engine.advise("10,6", 10)._repr_html_()


def test_a_casino_q_is_played_on_after_the_first_two_cards():
    solved = engine.solve(rules="european")
    graded = engine.grade(solved.Q, rules="european")
    assert graded.expected_return == pytest.approx(solved.expected_return, abs=1e-4)
    assert graded.rms_error < 1e-12 and "as with two cards" in " ".join(graded.notes)
