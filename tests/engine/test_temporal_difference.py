"""Chapter 6: episodes worked by hand, the solver's values, and Example 6.6."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete

import engine
from engine.game.cards import parse_cards
from engine.game.episode import new_episode
from engine.game.hands import PAIR, SOFT
from engine.game.moves import DOUBLE, HIT, MOVE_NAMES, SPLIT, STAND, parse_moves
from engine.game.playback import replay
from engine.game.rng import Stream, new_rng
from engine.game.rules import PRESETS
from engine.game.states import AFTER_SPLIT, DRAWN, STATE_COUNT, cell_of, state_at
from engine.learning.entries import new_entries
from engine.learning.method import Learner
from engine.learning.methods import expected_sarsa, q_learning, sarsa, td0
from engine.learning.runtime.loops import learn_episode

EIGHTS, DRAWN_15 = cell_of(PAIR + 8, 9), state_at(cell_of(15, 9), DRAWN)
ELEVEN, TEN = (state_at(cell_of(total, 9), AFTER_SPLIT) for total in (11, 10))


def learn(method, entries, rules, *hand):
    """With α = 0.5, γ = 0.5 and ε = 0.3."""
    steps = replay(PRESETS[rules], *map(parse_cards, hand[:3]), parse_moves(hand[3])).episode
    episode = new_episode(len(steps))
    episode[:-1] = steps
    rng, timing = new_rng(0, Stream.CONTROL), int(method.METHOD.timing)
    learner = Learner(entries, np.zeros((1, 1), np.int8), rng, 0.5, 0.5, 0.3, timing=timing)
    learn_episode(method.learn, learner, episode, len(steps))


def learn_a_split(method, entries):
    """8,8 v 9: 8,3 doubles and wins 2; 8,2 hits, stands on 15 and loses 1."""
    learn(method, entries, "vegas-strip", "8,8", "9,T", "3,T,2,5", "split,double,hit,stand")


def test_td0_by_hand():
    v = new_entries(STATE_COUNT)
    v["value"][[EIGHTS, ELEVEN, TEN, DRAWN_15], 0] = 0.2, 0.4, 0.8, -0.6
    learn_a_split(td0, v)
    # The targets are 0.5 × (0.4 + 0.8), 2, 0.5 × −0.6 and −1.
    assert v["value"][[EIGHTS, ELEVEN, TEN, DRAWN_15], 0] == pytest.approx([0.4, 1.2, 0.25, -0.8])
    assert v["visits"].sum() == 4


@pytest.mark.parametrize(
    ("method", "eleven", "ten", "fifteen"),
    [
        (sarsa, 0.3, 0.2, -0.6),  # the moves made
        (q_learning, 0.9, 0.4, -0.2),  # the best legal ones
        (expected_sarsa, 0.7 * 0.9 + 0.3 * 0.2, 0.7 * 0.4 + 0.3 * 0.1, 0.7 * -0.2 + 0.3 * -0.4),
    ],
)
def test_control_by_hand(method, eleven, ten, fifteen):
    q = new_entries(STATE_COUNT, len(MOVE_NAMES))
    q["value"][[ELEVEN, TEN], :3] = [-0.6, 0.9, 0.3], [-0.3, 0.2, 0.4]  # stand, hit, double
    q["value"][DRAWN_15, :3] = -0.6, -0.2, 5  # it may not double
    learn_a_split(method, q)
    learned = q["value"][[EIGHTS, ELEVEN, TEN, DRAWN_15], [SPLIT, DOUBLE, HIT, STAND]]
    targets = np.array([0.5 * (eleven + ten), 2, 0.5 * fifteen, -1])
    assert learned == pytest.approx((np.array([0, 0.3, 0.2, -0.6]) + targets) / 2)
    assert q["visits"].sum() == 4


def test_a_hand_that_draws_to_soft_21_does_not_count_on_naturals():
    soft_21, soft_15, v = cell_of(SOFT + 21, 9), cell_of(SOFT + 15, 9), new_entries(STATE_COUNT)
    v["value"][[soft_21, state_at(soft_21, DRAWN)], 0] = 1, 0.8
    episode = new_episode(2)
    episode[["state", "parent", "reward"]][:2] = [(soft_15, -1, 0), (soft_21, 0, 0)]
    learner = Learner(v, np.zeros((1, 1), np.int8), new_rng(0, Stream.CONTROL), 1.0, 0.5, timing=1)
    learn_episode(td0.learn, learner, episode, 2)
    assert v["value"][[soft_15, soft_21, state_at(soft_21, DRAWN)], 0].tolist() == [0.4, 0.5, 0.4]


def test_td0_tends_to_the_exact_values():
    learned, exact = engine.predict(method="td0", episodes="60m", seed=1), engine.solve("stick-20")
    pairs = zip(learned.states, exact.states, strict=True)
    errors = {(ours["hand"], ours["dealer"]): ours["value"] - it["value"] for ours, it in pairs}
    assert np.sqrt(np.mean(np.square(list(errors.values())))) < 0.004
    # Counting on naturals would put these 0.008 too high.
    soft = [error for (hand, _), error in errors.items() if "soft 12" < hand < "soft 20"]
    assert abs(np.mean(soft)) < 0.002


def q_errors(learned, exact):
    pairs = zip(learned.states, exact.states, strict=True)
    return np.array([ours["q"][m] - it["q"][m] for ours, it in pairs for m in ("hit", "stand")])


@pytest.mark.parametrize("method", ["q-learning", "sarsa", "expected-sarsa"])
def test_q_learning_tends_to_the_optimum_and_sarsa_to_the_best_epsilon_soft_values(method):
    learned = engine.train(method, epsilon=0.5, episodes="20m", seed=1)
    optimal, soft = (q_errors(learned, engine.solve(epsilon=each)) for each in (0, 0.5))
    near, far = (optimal, soft) if method == "q-learning" else (soft, optimal)
    assert np.sqrt(np.mean(near**2)) < 0.012 and np.sqrt(np.mean(far**2)) > 0.1


def greedy_path(trained):
    policy = {state["observation"]: state["action"] or 0 for state in trained.states}
    return engine.predict(policy, env="CliffWalking-v1", episodes=1, max_steps=100).mean_return


def test_on_the_cliff_q_learning_finds_the_edge_and_sarsa_earns_more():
    options = {"env": "CliffWalking-v1", "episodes": 500, "epsilon": 0.1, "alpha": 0.5, "seed": 1}
    off, on = (engine.train(method, **options) for method in ("q-learning", "sarsa"))
    assert greedy_path(off) == -13 and greedy_path(on) < -13
    assert on.mean_return > off.mean_return + 5


class Treadmill(gymnasium.Env):
    """One state that never ends. Each action costs 1."""

    observation_space, action_space = Discrete(1), Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.actions = []
        return 0, {}

    def step(self, action):
        self.actions.append(action)
        return 0, -1, False, False, {}


def test_in_an_environment_each_step_is_learned_at_once_and_a_cut_is_no_ending():
    env = Treadmill()
    engine.train("q-learning", env=env, epsilon=0, alpha=1, gamma=0, episodes=1, max_steps=2)
    assert sorted(env.actions) == [0, 1]  # the first had disappointed before the second was chosen
    options = {"method": "td0", "alpha": 1, "gamma": 0.5, "episodes": 1, "max_steps": 3}
    [state] = engine.predict(env=env, **options).states
    assert (state["value"], state["visits"], state["stderr"]) == (-1.75, 3, None)


def test_in_one_deck_td0_is_shown_beside_what_it_tends_to():
    """Looking ahead to a state forgets the cards, so it is not quite Monte Carlo's value."""
    learned = engine.predict(method="td0", rules="single-deck", episodes="40m", seed=1)
    sampled = engine.predict(rules="single-deck", episodes=1)
    rows = [
        (s["value"], s["exact"], other["exact"])
        for s, other in zip(learned.states, sampled.states, strict=True)
        if s["visits"] > 50_000
    ]
    value, own, other = np.array(rows).T
    assert np.std(value - own) < 0.003 and np.std(value - other) > 2 * np.std(value - own)
