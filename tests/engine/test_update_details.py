"""The parts of learning that a long run forgives: steering, step sizes, choices and errors."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from engine.game.episode import new_episode, record_step
from engine.game.moves import NO_MOVE
from engine.game.rng import Stream, new_rng, wrapping
from engine.learning import choices
from engine.learning.entries import average_in, new_entries, standard_errors
from engine.learning.method import Learner
from engine.learning.methods import (
    adaptive,
    epsilon_soft,
    exploring_starts,
    ordinary_sampling,
    weighted_sampling,
)
from engine.learning.runtime.loops import learn_episode


def learner_of(values, policy=((0,),), **settings):
    """With one state, whose moves have these values."""
    entries = new_entries(1, len(values))
    entries["value"][0] = values
    return Learner(entries, np.array(policy, np.int8), new_rng(0, Stream.CONTROL), **settings)


def learn_one_step(method, learner, move, reward, legal=0b11):
    episode = new_episode(1)
    record_step(episode, 0, 0, legal, move, -1)
    episode[0]["reward"], episode[0]["target"] = reward, 0
    learn_episode(method.learn, learner, episode, 1)
    return learner.entries[0, 0]


def known(episodes, visits=0):
    """Of two states: the first is contested, and the second, three times as usual, is a tie."""
    return SimpleNamespace(
        episodes=episodes,
        visits=np.full((2, 2), visits),
        frequency=np.array([1, 3]),
        charted_moves=lambda: None,
        every_move=lambda: np.ones((2, 2)),
        doubts=lambda near_ties: np.array([[1, 1], [near_ties, near_ties]]),
    )


@pytest.mark.parametrize(
    ("so_far", "epsilon", "weight"),
    [(0, 0.1, 1000**0.5), (15_000, 0.1, 150), (240_000, 1 / 120, 600), (800_000, 0.0025, 1000)],
)
def test_adaptive_explores_by_one_over_n_and_weighs_by_root_n(so_far, epsilon, weight):
    batch = adaptive.steer(known(so_far), 0.1)
    assert (batch.epsilon, batch.weight) == pytest.approx((epsilon, weight))


@pytest.mark.parametrize(
    ("visits", "episodes"), [(10**7, 800_000), (300_000, 300_000), (5, 100_000)]
)
def test_adaptive_plays_a_smaller_batch_where_what_is_contested_needs_less(visits, episodes):
    assert adaptive.steer(known(6_400_000, visits), 0.1).episodes == episodes


def test_adaptive_starts_mostly_where_it_is_in_doubt():
    starts = adaptive.steer(known(1), 0.1).starts
    shares = sum(share * moves.sum(axis=1) / moves.sum() for share, moves in starts)
    assert shares == pytest.approx([1 / 16 + 5 / 8 + 1 / 16, 1 / 16 + 3 / 16])


def test_adaptive_starts_more_often_at_the_older_of_two_doubts():
    knowledge = known(1, [[99], [899]])
    knowledge.doubts = lambda near_ties: np.ones((2, 2))
    _, (_, contested), _ = adaptive.steer(knowledge, 0.1).starts
    assert contested[1] / contested[0] == pytest.approx(3)


@pytest.mark.parametrize(
    ("charted", "shares"), [(0, [0.8, 0.1, 0.1]), (NO_MOVE, [1 / 3] * 3)], ids=["chart", "none"]
)
def test_adaptive_follows_its_chart_where_it_has_one(charted, shares):
    learner = learner_of([0, 0, 1], [[charted]], epsilon=0.3)
    with wrapping():
        counts = Counter(adaptive.choose(learner, 0, 0b111) for _ in range(1000))
    assert [counts[move] / 1000 for move in range(3)] == pytest.approx(shares, abs=0.04)


@pytest.mark.parametrize(
    ("method", "value"), [(epsilon_soft, 2), (exploring_starts, 2), (ordinary_sampling, 4)]
)
def test_a_constant_alpha_is_the_step(method, value):
    assert learn_one_step(method, learner_of([0], alpha=0.25), 0, 8)["value"] == value


def test_weighted_sampling_passes_over_a_return_with_no_weight():
    entry = learn_one_step(weighted_sampling, learner_of([0]), 1, 8)
    assert (entry["visits"], entry["value"]) == (0, 0)


def test_weighted_sampling_counts_a_forced_move():
    assert learn_one_step(weighted_sampling, learner_of([0]), 0, 8, legal=0b1)["value"] == 8


def test_a_move_that_is_not_legal_has_no_say_in_a_target():
    q = learner_of([3, 9, -1, 9]).entries
    assert (choices.best_value(q, 0, 0b101), choices.mean_value(q, 0, 0b101)) == (3, 1)


def test_tied_moves_share_the_greedy_chance():
    learner = learner_of([1, 1, 0, 9], epsilon=0.3)
    chances = [choices.epsilon_greedy_chance(learner, 0, 0b111, move) for move in range(3)]
    assert chances == pytest.approx([0.45, 0.45, 0.1])


def test_epsilon_by_visits_counts_every_move_and_this_visit():
    learner = learner_of([0, 0], epsilon=0.3, epsilon_by_visits=True)
    assert choices.epsilon_in(learner, 0) == 1
    learner.entries["visits"][0] = [2, 5]
    assert choices.epsilon_in(learner, 0) == 1 / 8


def test_a_chart_is_asked_again_for_its_move_and_other_policies_are_not():
    step = {"legal": 0b11, "state": 0, "target": 0, "move": 1}
    assert choices.policy_chance(learner_of([0], [[0], [0], [0], [1]]), step) == 1
    assert choices.policy_chance(learner_of([0], [[1]]), step) == 0


def averaged(returns, alpha=0.0):
    entries = new_entries(1)
    for g in returns:
        average_in(entries[0, 0], g, 1.0, alpha)
    return entries


@pytest.mark.parametrize(("count", "shown"), [(380, False), (420, True)])
def test_a_constant_alpha_has_no_error_until_its_start_has_faded(count, shown):
    # 0.99ⁿ falls below a quarter of the standard error, √(0.01 / 1.99), at n = 402.
    entries = averaged([1, -1] * (count // 2), 0.01)
    assert np.isfinite(standard_errors(entries, 0.01)[0, 0]) == shown


@pytest.mark.parametrize("size", [-3, 0.01, 100])
def test_the_error_of_equal_returns_is_in_their_own_units(size):
    error = standard_errors(averaged([size] * 100))[0, 0]
    assert error == pytest.approx(abs(size) * np.sqrt(20 / 100 / 99))


def test_returns_that_were_all_zero_have_no_error():
    assert np.isnan(standard_errors(averaged([0] * 100))[0, 0])
