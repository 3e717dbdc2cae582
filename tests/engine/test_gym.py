import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete, MultiDiscrete
from gymnasium.utils.env_checker import check_env

import engine
from engine.errors import InputError
from engine.game.rules import PRESETS

OURS = "engine.gym.environment:BlackjackTUI-v0"


class Corridor(gymnasium.Env):
    """It never ends, and pays the action's number at each step. Its spaces do not start at 0."""

    action_space, observation_space = Discrete(2, start=1), MultiDiscrete([1, 2], start=[5, 0])

    def reset(self, *, seed=None, options=None):
        return np.array([5, 0]), {}

    def step(self, action):
        return np.array([5, 1]), action, False, False, {}


@pytest.mark.parametrize("rules", PRESETS)
def test_our_environment_passes_check_env(rules):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(OURS, rules=rules).unwrapped, skip_render_check=True)


def test_our_environment_masks_actions_and_refuses_steps_after_the_end():
    env, offered = gymnasium.make(OURS, rules="vegas-strip"), np.zeros(7, int)
    env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(300):
        (observation, info), done = env.reset(), False
        while not done:
            mask = info["action_mask"]
            offered += mask
            assert mask[3] == (observation[3] > 0) and mask[6] == (observation[4] == 2)
            observation, _, done, _, info = env.step(env.action_space.sample(mask))
            assert not info["illegal_action"]
    assert offered.all()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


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
        ({"env": "FrozenLake-v1", "rules": "downtown"}, "its own rules"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        engine.train(**options)
