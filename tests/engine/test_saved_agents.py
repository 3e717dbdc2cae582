"""Agents in files."""

import io
import json
import pickle
import random
import zipfile
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import engine
from engine.learning.methods import METHODS
from engine.learning.runtime.agents import recalled
from engine.learning.saving import read_saved, saved_bytes


@pytest.fixture
def path(tmp_path):
    return tmp_path / "agent.npz"


def facts(result):
    return {k: v for k, v in result.as_dict().items() if k not in ("seconds", "win_rates")}


@pytest.mark.parametrize("rules", ["textbook", "single-deck"])
@pytest.mark.parametrize("method", METHODS, ids=lambda each: each.learn.__module__.split(".")[-1])
def test_a_resumed_run_is_the_unbroken_one(method, rules, path):
    run = engine.predict if method.predicts else engine.train
    options = {"method": method.name, "rules": rules, "gamma": 0.9, "seed": 3}
    run(episodes=25_321, **options).save(path)  # in mid-batch
    assert facts(run(resume=path, episodes=30_000)) == facts(run(episodes=55_321, **options))


@pytest.mark.parametrize(
    "options",
    [
        {"method": "sarsa", "epsilon": "1/n", "alpha": 0.1},
        {"env": "FrozenLake-v1", "method": "q-learning", "max_steps": 7},
        {"env": "Blackjack-v1"},
        {"env": "BlackjackTUI-v0"},
        {"env": "BlackjackTUI-v0", "rules": "downtown"},
    ],
)
def test_so_it_is_with_other_settings_and_in_environments(options, path):
    engine.train(episodes=150, seed=1, **options).save(path)
    unbroken = engine.train(episodes=400, seed=1, **options)
    assert facts(engine.train(resume=path, episodes=250)) == facts(unbroken)


@pytest.mark.parametrize(
    ("env", "policy"), [("Blackjack-v1", "random"), ("FrozenLake-v1", lambda state: state % 4)]
)
def test_prediction_in_an_environment_goes_on_with_its_policy_given_again(env, policy, path):
    engine.predict(policy, env=env, episodes=150, seed=1).save(path)
    engine.predict(policy, resume=path, episodes=50).save(path, overwrite=True)
    unbroken = engine.predict(policy, env=env, episodes=400, seed=1)
    assert facts(engine.predict(policy, resume=path, episodes=200)) == facts(unbroken)
    with pytest.raises(engine.InputError, match="goes on with its own policy"):
        engine.predict(resume=path)
    with pytest.raises(engine.InputError, match="resume it with predict"):
        engine.train(resume=path)


@pytest.mark.parametrize("table", [np.array, lambda actions: dict(enumerate(actions))])
def test_a_changed_table_is_not_resumed_and_a_function_is_said_to_be_unchecked(table, path):
    engine.predict(table([1] * 16), env="FrozenLake-v1", episodes=2).save(path)
    assert engine.predict(table([1] * 16), resume=path, episodes=2).notes == []
    for other in (table([1] * 15 + [2]), lambda _: 2):
        with pytest.raises(engine.InputError, match="goes on with its own policy"):
            engine.predict(other, resume=path, episodes=2)
    first = engine.predict(lambda _: 1, env="FrozenLake-v1", episodes=2)
    first.save(path, overwrite=True)
    [note] = engine.predict(lambda _: 2, resume=path, episodes=2).notes
    assert "cannot be checked" in note


def test_the_observations_that_a_policy_lacks_are_counted():
    [note] = engine.predict({0: 1, (4, 2): 0.5}, env="FrozenLake-v1", episodes=2).notes
    assert "14 of 16 observations, which play action 0" in note


def test_a_resumed_agent_settles_where_it_would_have_and_then_stays(path):
    engine.train(episodes="1m", seed=1).save(path)
    settled = engine.train(resume=path)
    assert facts(settled) == facts(engine.train(seed=1))
    settled.save(path, overwrite=True)
    assert facts(engine.train(resume=path)) == facts(settled)


def test_a_line_of_epsilon_has_ended_with_its_run(path):
    engine.train(epsilon="1..0", episodes="1m", seed=1).save(path)
    before, after = (engine.train(resume=path, episodes=n).state("hard 20", 10) for n in (1, "1m"))
    assert after["visits"]["hit"] == before["visits"]["hit"]


def test_an_environment_made_in_python_must_be_given_again(path):
    lake = gymnasium.make("FrozenLake-v1", map_name="8x8")
    engine.train(env=lake, episodes=5).save(path)
    assert engine.train(resume=path, env=lake, episodes=5).episodes == 10
    for env, cause in [(None, "pass one again"), ("FrozenLake-v1", "other observations")]:
        with pytest.raises(engine.InputError, match=cause):
            engine.train(resume=path, env=env)


def test_settings_may_be_repeated_but_not_changed(path):
    engine.train("sarsa", rules="downtown", episodes=10, seed=1).save(path)
    assert engine.train("Sarsa", rules="downtown", resume=path, episodes=5).episodes == 15
    for options, cause in [
        ({"rules": "textbook"}, "own rules, downtown"),
        ({"gamma": 0.5}, "own gamma, 1.0"),
        ({"env": "Taxi-v3"}, "built-in game"),
    ]:
        with pytest.raises(engine.InputError, match=cause):
            engine.train(resume=path, **options)
    with pytest.raises(engine.InputError, match="resume it with train"):
        engine.predict(resume=path)


def changed(facts=(), **arrays):
    def change(path):
        saved = read_saved(path)
        made = {name: make(saved.arrays[name].copy()) for name, make in arrays.items()}
        path.write_bytes(saved_bytes(saved.plus(dict(facts), made)))

    return change


def five_aces(plan):
    plan["cards"], plan["size"] = 11, 4
    return plan


def bomb(path):
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("more.npy", bytes(101_000_000))


def with_a_pickle(path):
    class Loud:
        def __reduce__(self):
            return Path.touch, (path.with_name("unpickled"),)

    content = io.BytesIO()
    np.save(content, np.array([Loud()]))
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("more.npy", content.getvalue())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "cannot read"),
        (lambda path: path.write_bytes(b""), "not an agent"),
        (lambda path: path.write_bytes(pickle.dumps({})), "not an agent"),
        (lambda path: np.savez(path, q=np.zeros(3)), "not an agent"),
        (lambda path: path.write_bytes(path.read_bytes()[:-99]), "damaged"),
        (changed({"version": 2}), "newer version"),
        (changed({"episodes": -1}), "damaged"),
        (changed({"opens_as": "os:Env"}), "damaged"),
        (changed(value=lambda values: values * np.nan), "damaged"),
        (changed(cards=lambda cards: cards * 0 + 2), "damaged"),
        (changed(position=lambda position: position + 999), "damaged"),
        (changed(policy=lambda policy: policy + 99), "damaged"),
        (changed(plan=lambda plan: plan[1:]), "damaged"),
        (changed(plan=five_aces), "damaged"),
        (bomb, "unpacks to more than"),
        (with_a_pickle, "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(spoil, cause, path):
    engine.train(rules="single-deck", episodes=500, seed=1).save(path)
    spoil(path)
    with pytest.raises(engine.InputError, match=cause):
        engine.train(resume=path, episodes=10)
    assert not path.with_name("unpickled").exists()


def test_any_edit_is_noticed_however_plausible(path):
    engine.train(count=True, rules="single-deck", episodes=500, seed=1).save(path)
    arrays = dict(np.load(path))
    header = arrays["header"].tobytes().replace(b'"spread": 12', b'"spread": 11')
    for edit in ({"value": arrays["value"] / 2}, {"header": np.frombuffer(header, np.uint8)}):
        np.savez(path, **arrays | edit)
        with pytest.raises(engine.InputError, match="edited after it was saved"):
            engine.train(resume=path, episodes=10)
    np.savez(path, **arrays)
    assert engine.train(resume=path, episodes=10).episodes == 510


def test_a_flipped_byte_is_noticed_or_harmless(path):
    engine.train(episodes=500, seed=1).save(path)
    content, luck, right = path.read_bytes(), random.Random(1), engine.train(episodes=510, seed=1)
    for _ in range(60):
        spoiled = bytearray(content)
        spoiled[luck.randrange(len(content))] ^= 1 << luck.randrange(8)
        path.write_bytes(spoiled)
        try:
            assert engine.train(resume=path, episodes=10).states == right.states
        except engine.InputError as error:
            assert "damaged" in str(error) or "not an agent" in str(error)


def test_an_offset_that_points_before_the_file_is_damage(path):
    engine.train(episodes=500, seed=1).save(path)
    spoiled = bytearray(path.read_bytes())
    spoiled[-3] ^= 1  # the top byte of where a zip file's directory begins
    path.write_bytes(spoiled)
    with pytest.raises(engine.InputError, match="is damaged"):
        engine.train(resume=path, episodes=10)


def test_an_agent_of_version_1_goes_on():
    path = Path(__file__).with_name("agent_1.npz")
    assert json.loads(np.load(path)["header"].tobytes())["version"] == 1
    assert recalled(recalled(read_saved(path)).saved()).episodes == 2900
    resumed = engine.train(resume=path, episodes=1000)
    assert (resumed.rules, resumed.episodes) == ("downtown", 3900)
    assert sum(sum(state["visits"].values()) for state in resumed.states) > 1000
