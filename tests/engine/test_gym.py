import json

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete, MultiDiscrete
from gymnasium.wrappers import RecordEpisodeStatistics, TimeLimit, TransformReward

import engine
from engine.common.errors import InputError
from engine.game.cards import parse_cards
from engine.game.playback import play
from engine.game.rules import PRESETS
from engine.gym.environment import BlackjackEnv
from engine.gym.opening import LONGEST_HAND


class Corridor(gymnasium.Env):
    """It never ends, and pays the action's number at each step. Its spaces do not start at 0."""

    action_space, observation_space = Discrete(2, start=1), MultiDiscrete([1, 2], start=[5, 0])

    def reset(self, *, seed=None, options=None):
        return np.array([5, 0]), {}

    def step(self, action):
        return np.array([5, 1]), action, False, False, {}


def test_prediction_in_the_real_blackjack_agrees_with_the_built_in_game():
    result = engine.predict(env="Blackjack-v1", episodes="40k", seed=1)
    states = [state for state in result.states if state["visits"] > 100 and state["stderr"]]
    scores = np.array([(s["value"] - s["exact"]) / s["stderr"] for s in states])
    assert len(scores) > 100 and abs(scores.mean()) < 0.3 and scores.std() < 1.2


def test_training_in_the_real_blackjack_agrees_with_the_built_in_game():
    theirs = engine.train(env="Blackjack-v1", episodes="40k", seed=1)
    ours = [engine.train("epsilon-soft", episodes="40k", seed=seed) for seed in range(20)]
    assert theirs.method == "epsilon-soft"
    for measure in ("expected_return", "win_rate", "wrong_cells"):
        values = [getattr(each, measure) for each in ours]
        assert abs(getattr(theirs, measure) - np.mean(values)) < 4 * np.std(values)


def test_training_in_our_environment_keeps_to_the_mask():
    result = engine.train(env="BlackjackTUI-v0", rules="european", episodes=500, seed=1)
    drawn = [s for s in result.states if s["action"] is not None and s["observation"][4] == 1]
    assert drawn and all(set(state["q"]) == {"0", "1"} for state in drawn)


def test_a_truncated_episode_counts_as_ended():
    result = engine.predict(lambda _: 2, env=Corridor(), episodes=3, max_steps=4, gamma=0.5)
    assert result.truncated == 3
    assert [(s["observation"], s["value"]) for s in result.states] == [
        ((5, 0), 3.75),
        ((5, 1), 3.5),
    ]


@pytest.mark.parametrize("method", ["epsilon-soft", "off-policy"])
def test_control_finds_the_better_action(method):
    result = engine.train(method, env=Corridor(), episodes=500, max_steps=2, epsilon=0.5, seed=1)
    assert [state["action"] for state in result.states] == [2, 2]


def test_frozen_lake_is_learned():
    lake = gymnasium.make("FrozenLake-v1", is_slippery=False)
    states = engine.train(env=lake, episodes=3000, epsilon=0.3, gamma=0.9, seed=1).states
    policy = {state["observation"]: state["action"] or 0 for state in states}
    assert engine.predict(policy, env=lake, episodes=1).mean_return == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"env": "CartPole-v1"}, "discrete observations"),
        ({"env": "Pendulum-v1"}, "discrete actions"),
        ({"env": "Nope-v0"}, "cannot open"),
        ({"env": "Blackjack-v0"}, "Blackjack-v1"),
        ({"env": "FrozenLake-v1", "method": "adaptive"}, "needs exploring starts"),
        ({"env": "BlackjackTUI-v0", "method": "adaptive"}, "leave it out to learn the built-in"),
        ({"env": "FrozenLake-v1", "rules": "downtown"}, "its own rules"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        engine.train(**options)


class Scripted(gymnasium.Env):
    """One step, with whatever observation, mask and reward it is given."""

    action_space, closed = Discrete(2), 0

    def __init__(self, space=None, seen=1, mask=None, reward=1):
        self.observation_space = space or Discrete(2)
        self.seen, self.info, self.reward = seen, {"action_mask": mask}, reward

    def reset(self, *, seed=None, options=None):
        return self.seen, self.info

    def step(self, action):
        return self.seen, self.reward * action, True, False, {}

    def close(self):
        Scripted.closed += 1


class Generous(BlackjackEnv):
    def step(self, action):
        seen, reward, *rest = super().step(action)
        return seen, reward + 1, *rest


def blackjack():
    return gymnasium.make("Blackjack-v1")


@pytest.mark.parametrize(
    ("make", "max_steps", "plain"),
    [
        (lambda: RecordEpisodeStatistics(TimeLimit(blackjack(), 20)), None, True),
        (lambda: TimeLimit(blackjack(), 1), 20, True),
        (lambda: RecordEpisodeStatistics(TransformReward(blackjack(), abs)), None, False),
        (lambda: TimeLimit(TimeLimit(blackjack(), 19), 99), None, False),
        (lambda: "Blackjack-v1", 19, False),
        (Generous, None, False),
    ],
)
def test_exact_values_stand_only_beside_plain_blackjack(make, max_steps, plain):
    options = {"env": make(), "max_steps": max_steps, "episodes": 50}
    predicted, trained = engine.predict(**options), engine.train(**options)
    assert any(state["exact"] is not None for state in predicted.states) == plain
    assert (trained.expected_return is not None) == (trained.rules is not None) == plain


def test_no_hand_is_longer_than_the_limit_that_is_trusted():
    cards = parse_cards("T,7" + ",A" * 30)
    steps = [play(PRESETS["textbook"], cards, [1] * n, as_trained=True) for n in range(25)]
    assert [each.finished for each in steps].index(True) == LONGEST_HAND


@pytest.mark.parametrize("policy", ["stick-17", lambda seen: "hit" if seen[0] < 17 else "S"])
def test_changed_blackjack_still_plays_blackjack_policies(policy):
    tenfold = TransformReward(blackjack(), lambda reward: 10 * reward)
    plain, scaled = (
        engine.predict(policy, env=env, episodes=300, seed=1) for env in (blackjack(), tenfold)
    )
    assert scaled.mean_return == pytest.approx(10 * plain.mean_return) != 0


def test_the_step_limit_is_the_one_asked_for_or_else_the_environments():
    def steps(env, max_steps=None):
        return engine.predict(lambda _: 1, env=env, episodes=1, max_steps=max_steps).mean_return

    timed = TimeLimit(Corridor(), 1500)
    assert [steps(timed, 2000), steps(timed, 7), steps(timed)] == [2000, 7, 1500]
    along_the_top = engine.predict(
        lambda _: 3, env="FrozenLake-v1", episodes=1, max_steps=150, method="every-visit"
    )
    assert sum(state["visits"] for state in along_the_top.states) == 150


@pytest.mark.parametrize(
    ("policy", "action"),
    [
        ({}, 1),
        ({(5, 0): [0.0, 9.0]}, 2),
        ({(5, 0): [9.0, 0.0]}, 1),
        ({((5, 0), 1): 0.0, ((5, 0), 2): 9.0}, 2),
        (np.tile([0.0, 9.0], (6, 2, 1)), 2),
    ],
)
def test_actions_are_numbered_from_the_start_of_their_space(policy, action):
    assert engine.predict(policy, env=Corridor(), episodes=1, max_steps=1).mean_return == action


PAIR = gymnasium.spaces.Tuple([Discrete(2), Discrete(2)])


@pytest.mark.parametrize(
    ("env", "seen"),
    [
        (Scripted(seen=np.array(1), mask=[0, 1]), 1),
        (Scripted(PAIR, [1, 0], (False, True)), (1, 0)),
        (Scripted(PAIR, (np.array(1), np.int8(0)), np.array([0, 1])), (1, 0)),
    ],
)
def test_observations_and_masks_come_in_any_container(env, seen):
    [state] = [s for s in engine.train(env=env, episodes=9).states if s["action"] is not None]
    assert (state["observation"], state["visits"]) == (seen, {"1": 9})


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        (Scripted(seen=2), "observation '2', which is outside Discrete"),
        (Scripted(PAIR, [[1], 0]), "outside"),
        (Scripted(mask=[0, 0, 1]), "not 2 flags"),
        (Scripted(reward=np.nan), "not a finite number"),
        (Scripted, "one Gymnasium environment"),
        (gymnasium.Env(), "needs an observation_space"),
    ],
)
def test_a_faulty_environment_gets_a_message(env, cause):
    with pytest.raises(InputError, match=cause):
        engine.train(env=env, episodes=1)


@pytest.mark.parametrize("action", [7, "hit", [[1], 2], {"a": None}, 0.5])
def test_a_saved_policy_with_an_impossible_action_is_named(action, tmp_path):
    saved = {"env": "Scripted", "states": [{"observation": 0, "action": action}]}
    (path := tmp_path / "policy.json").write_text(json.dumps(saved))
    with pytest.raises(InputError, match=r"policy\.json plays .* not an action"):
        engine.predict(path, env=Scripted(), episodes=1)


def test_only_environments_that_we_opened_are_closed(monkeypatch):
    spec = gymnasium.envs.registration.EnvSpec("Scripted-v0", Scripted, disable_env_checker=True)
    monkeypatch.setitem(gymnasium.registry, spec.id, spec)
    monkeypatch.setattr(Scripted, "closed", 0)
    engine.train(env=Scripted(), episodes=1)
    assert Scripted.closed == 0
    engine.train(env=spec.id, episodes=1)
    with pytest.raises(InputError):
        engine.predict("stick-17", env=spec.id)
    assert Scripted.closed == 2
