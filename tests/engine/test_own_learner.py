"""A user's own learner in a race."""

import sys
from pathlib import Path

import numpy as np
import pytest

import engine
from engine.analysis.entrants import entrant_text, parse_entrant
from engine.analysis.race import Race
from engine.game.rules import TEXTBOOK
from engine.gym.environment import BlackjackEnv
from engine.gym.own_file import LearnerFile
from engine.gym.own_learner import LearnerInEnv
from tests.learners import FAILING, SCRIPT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def made(source, rules="textbook", name="", **typed):
    Path("my.py").write_text(source)
    env = BlackjackEnv(rules)
    file = LearnerFile(Path("my.py"), name, env)
    return LearnerInEnv(file, file.load(), typed, env, 1)


def test_the_tutorials_script_races_and_repeats(capfd):
    Path("my.py").write_text(SCRIPT)
    entrant = "agent=my.py:Learner,learning_rate=0.05"
    result = engine.compare([entrant, entrant, "sarsa"], episodes=6000, seeds=1, seed=3)
    own, again, _ = result.results
    assert own == again and (own["method"], own["gamma"]) == (entrant, 0.95)
    assert own["return_lost"]["mean"][-1] < own["return_lost"]["mean"][0] / 2
    assert own["rms_error"]["mean"][-1] < own["rms_error"]["mean"][0]
    assert "initial_epsilon=1.0, epsilon_decay=0.002, as in its file" in result.notes[0]
    assert capfd.readouterr() == ("", "made\n" * 2)


def test_it_is_scored_as_grade_marks_its_table():
    rules, gamma = "textbook", 0.9
    table = "np.random.default_rng(1).normal(size=(32, 11, 2, 2))"
    Path("my.py").write_text(
        f"import numpy as np\nclass Fixed:\n q_values, gamma = {table}, {gamma}\n"
        " def get_action(self, obs): return 0\n def update(self, *step): pass"
    )
    [row] = engine.compare("agent=my.py", rules=rules, episodes=1, seeds=1).rows
    discounted, plain = (engine.grade(eval(table), rules=rules, gamma=g) for g in (gamma, 1))
    assert row["return_lost"] == pytest.approx(plain.optimal_return - plain.expected_return)
    assert row["rms_error"] == pytest.approx(discounted.rms_error)


@pytest.mark.parametrize("rules", ["textbook", "vegas-strip"])
def test_one_with_no_table_is_asked_without_exploring(rules):
    agent = made(
        "class Old:\n epsilon = None\n def __init__(self): self.epsilon = 1.0\n"
        " def get_action(self, env, obs): return 1 if self.epsilon else int(obs[0] < 17)\n"
        " def update(self, *step): assert self.epsilon and len(step) == 5",
        rules,
    )
    reading = agent.reading()
    agent.train_until(5)
    worth = [engine.grade(p, rules=rules).expected_return for p in (reading.chart, "stick-17")]
    assert worth[0] == pytest.approx(worth[1])
    assert reading.values is None and "no q_values" in reading.notes[0]


def test_parameters_go_by_name_and_the_global_env_is_the_races():
    agent = made(
        "env = None\nSTEPS = []\nclass Mine:\n STEPS = STEPS\n"
        " def get_action(self, s): return int(env.action_space.n == 2)\n"
        " def update(self, s, a, r, next_state, done): STEPS.append((s, a, r, next_state, done))\n"
        " def decay_epsilon(self): STEPS.append('decay')"
    )
    agent.train_until(1)
    *_, (before, action, reward, after, done), last = sys.modules["own_learner"].STEPS
    assert before[0] <= 21 < after[0] and (action, reward, done, last) == (1, -1, True, "decay")


def test_a_table_with_nothing_in_it_yet_is_all_zeros():
    assert not np.any(made(SCRIPT).reading().values)


@pytest.mark.parametrize(
    ("source", "options", "said"),
    [
        (
            SCRIPT.split("episodes =")[0],
            {"epsilon_decay": "1/5"},
            "learning_rate, initial_epsilon;",
        ),
        (SCRIPT, {"learningrate": "1"}, "did you mean learning_rate"),
        (SCRIPT, {"name": "Lerner"}, "no class 'Lerner'; it has Learner"),
        (SCRIPT, {"discount_factor": "2"}, "discount factor must be"),
        (FAILING + FAILING.replace("Learner", "Other"), {}, "has Learner and Other"),
        (FAILING.replace("update", "learn"), {}, "no method update"),
        (FAILING.replace("next_obs", "next_obs, extra"), {}, "missing .* 'extra'"),
        (FAILING.replace("return 0", "return 2"), {}, "get_action gave 2 for"),
    ],
    ids=range(8),
)
def test_what_is_wrong_with_a_class_is_named(source, options, said):
    with pytest.raises(engine.InputError, match=said):
        made(source, **options).train_until(1)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (FAILING, r"my.py, line 5: KeyError.*\n +return \{\}.*\n +in episode 1 of seed 4"),
        ("import os\n" + FAILING.replace("return 0", "os._exit(3)"), "exit status 3"),
    ],
    ids=["exception", "exit"],
)
def test_a_failure_stops_the_whole_race(source, said):
    Path("my.py").write_text(source)
    with pytest.raises(engine.InputError, match=said):
        engine.compare(["sarsa", "agent=my.py"], episodes="1e11", seeds=1, seed=4, threads=2)


def test_naming_a_file_runs_none_of_it():
    Path("My File.py").write_text("open('ran', 'w')")
    texts = [f"agent = My File.py:Mine, Rate = {rate}, sizes=(1, 2)" for rate in (1, 2)]
    race = Race.checked(TEXTBOOK, texts, 1, 1, 1)
    assert race.names == ["Mine,Rate=1", "Mine,Rate=2"] and not Path("ran").exists()
    assert parse_entrant(entrant_text(race.entrants[0]), TEXTBOOK) == race.entrants[0]
    for text, said in [("My File.py", "agent=FILE.py"), ("agent=gone.py:A", "cannot read gone.py")]:
        with pytest.raises(engine.InputError, match=said):
            parse_entrant(text, TEXTBOOK)
