"""Episodes worked by hand, for every update rule."""

from collections import Counter

import numpy as np
import pytest

from engine.game.cards import parse_cards
from engine.game.episode import new_episode, record_step
from engine.game.hands import SOFT
from engine.game.moves import HIT, parse_moves
from engine.game.playback import replay
from engine.game.rng import Stream, new_rng, wrapping
from engine.game.rules import PRESETS
from engine.game.states import STATE_COUNT, cell_of
from engine.learning.choices import epsilon_greedy
from engine.learning.entries import average_in, new_entries, standard_errors
from engine.learning.method import Learner
from engine.learning.methods import (
    epsilon_soft,
    exploring_starts,
    first_visit,
    off_policy_control,
    ordinary_sampling,
    weighted_sampling,
)
from engine.learning.runtime.loops import learn_episode
from engine.lessons.episodes import returns_of

A, B, C = range(3)
# With γ = 0.5 the returns are 1 + 2/2 + 4/4 = 3, then 2 + 4/2 = 4, then 4.
REVISIT = [(A, 0, 1), (B, 1, 2), (A, 0, 4)]


def learner_of(entries, **settings):
    return Learner(entries, np.zeros((1, 1), np.int8), new_rng(0, Stream.CONTROL), **settings)


def learn(method, entries, steps, targets=None, **settings):
    learn_episode(method.learn, learner_of(entries, **settings), *episode_of(steps, targets))


def episode_of(steps, targets=None):
    episode = new_episode(len(steps))
    for t, (state, move, reward) in enumerate(steps):
        record_step(episode, t, state, 0b11, move, t - 1)
        episode[t]["reward"], episode[t]["target"] = reward, targets[t] if targets else 0
    return episode, len(steps)


@pytest.mark.parametrize(
    ("alpha", "every_visit", "values", "visits"),
    [
        (0, False, [3, 4, 0], [1, 1, 0]),  # not 4: that is the last visit
        (0, True, [3.5, 4, 0], [2, 1, 0]),
        (0.5, False, [1.5, 2, 0], [1, 1, 0]),
        (0.5, True, [2.5, 2, 0], [2, 1, 0]),  # 0 → 2 → 2.5, walking backward
    ],
)
def test_prediction(alpha, every_visit, values, visits):
    table = new_entries(3)
    learn(first_visit, table, REVISIT, gamma=0.5, alpha=alpha, every_visit=every_visit)
    assert table["value"][:, 0].tolist() == values
    assert table["visits"][:, 0].tolist() == visits


@pytest.mark.parametrize("method", [epsilon_soft, exploring_starts])
def test_control_counts_first_visits_to_a_state_and_move(method):
    table = new_entries(2, 2)
    learn(method, table, [(A, 0, 1), (A, 1, 2), (A, 0, 4)], gamma=0.5)
    assert table["value"].tolist() == [[3, 4], [0, 0]]


def test_a_later_return_can_weigh_more():
    table = new_entries(1)
    for reward, weight in ((1, 1.0), (5, 3.0)):
        learn(exploring_starts, table, [(A, 0, reward)], weight=weight)
    assert table["value"][A, 0] == 4


@pytest.mark.parametrize(
    ("weighted", "every_visit", "values"),
    [
        # The first episode has ρ = 8, 4, 2. In the second, ρ = 0 at A and 2 at B, where G = 10.
        (False, False, [(8 * 3 + 0) / 2, (4 * 4 + 2 * 10) / 2]),
        (False, True, [(8 * 3 + 2 * 4 + 0) / 3, (4 * 4 + 2 * 10) / 2]),
        (True, False, [3, (4 * 4 + 2 * 10) / (4 + 2)]),
        (True, True, [(8 * 3 + 2 * 4) / (8 + 2), 6]),
    ],
)
def test_importance_sampling(weighted, every_visit, values):
    table = new_entries(2)
    for steps, targets in ((REVISIT, [0, 1, 0]), ([(A, 1, 0), (B, 1, 10)], [0, 1])):
        method = weighted_sampling if weighted else ordinary_sampling
        learn(method, table, steps, targets, gamma=0.5, every_visit=every_visit)
    assert table["value"][:, 0].tolist() == pytest.approx(values)


def test_off_policy_control_weighs_by_the_behaviour_and_stops_at_a_move_that_is_not_greedy():
    table = new_entries(3, 2)
    table["value"][[A, B], [0, 1]] = 1  # greedy moves have b = 0.75 at ε = 0.5
    learn(off_policy_control, table, REVISIT, gamma=0.5, epsilon=0.5)
    # W is 1, 4/3 and 16/9, walking backward.
    assert table["weight"][[A, B], [0, 1]].tolist() == pytest.approx([1 + 16 / 9, 4 / 3])
    assert table["value"][[A, B], [0, 1]].tolist() == pytest.approx(
        [(4 + 3 * 16 / 9) / (25 / 9), 4]
    )

    learn(off_policy_control, table, [(C, 0, 0), (B, 0, -1)], epsilon=0.5)
    assert table["value"][B, 0] == -1 and not table["visits"][C].any()


def test_the_running_mean_and_error_are_numpys():
    returns, table = np.random.default_rng(0).normal(size=200), new_entries(1)
    for g in returns:
        average_in(table[0, 0], g, 1.0, 0.0)
    assert table["value"][0, 0] == pytest.approx(returns.mean())
    assert standard_errors(table)[0, 0] == pytest.approx(returns.std(ddof=1) / 200**0.5)


def played(rules, *texts):
    return replay(PRESETS[rules], *map(parse_cards, texts[:3]), parse_moves(texts[3]))


def test_a_split_earns_the_sum_and_each_hand_its_own():
    episode = played("vegas-strip", "8,8", "9,T", "3,T,2,5", "split,double,hit,stand").episode
    assert returns_of(episode, 1.0) == [1, 2, -1, -1]
    assert returns_of(episode, 0.5) == [0.75, 2, -0.5, -1]


@pytest.mark.parametrize(
    ("values", "epsilon", "shares"),
    [([0, 0, 9, 0], 0.0, [1 / 3, 1 / 3, 0, 1 / 3]), ([0, 1, 9, -1], 0.3, [0.1, 0.8, 0, 0.1])],
)
def test_epsilon_greedy_shares_among_legal_moves(values, epsilon, shares):
    table = new_entries(1, 4)
    learner = learner_of(table, epsilon=epsilon)
    table["value"][0] = values
    with wrapping():
        counts = Counter(epsilon_greedy(learner, 0, 0b1011) for _ in range(6000))
    assert [counts[move] / 6000 for move in range(4)] == pytest.approx(shares, abs=0.02)


@pytest.mark.parametrize(("infinite_deck", "visits"), [(True, [1, 1, 0]), (False, [1, 0, 0])])
def test_after_a_start_a_step_counts_only_where_all_hands_are_alike(infinite_deck, visits):
    states, table = (
        [cell_of(4, 10), cell_of(SOFT + 15, 10), cell_of(SOFT + 21, 10)],
        new_entries(STATE_COUNT, 2),
    )
    learn(
        exploring_starts, table, [(state, HIT, 0) for state in states], infinite_deck=infinite_deck
    )
    assert table["visits"][states, HIT].tolist() == visits
