"""From a tally by count: the best ramp, its worth, and the risk to a bankroll."""

import math
from itertools import combinations_with_replacement

import numpy as np
import pytest

from engine.analysis.risk import bankroll_quantiles, hourly, risk_of_ruin
from engine.charts.chart import Chart
from engine.charts.indexed import COUNTS, MAX_COUNT
from engine.charts.named_systems import NAMED_TAGS
from engine.game.rules import PRESETS
from engine.learning.counting.bets import best_ramp
from engine.learning.counting.worth import at_counts, worth_of
from engine.learning.runtime.counted import GROUPS, ROUNDS, TOTAL, new_tally
from engine.learning.runtime.counted_simulation import CountedSimulator

RAMP = (1, 2, 4, 8, 12)


def ideal_tally(rounds=1e9, level=1.0, edge=-0.002):
    """Like six decks: half a point of edge for each level-one count. Groups differ a little."""
    shares = np.exp(-abs(COUNTS / level) / 2) * (abs(COUNTS) < 20 * level)
    each = np.round(rounds / GROUPS * shares / shares.sum())
    tally = np.tile(
        np.stack([each, each * (edge + COUNTS / level / 200), each * 1.3], 1), (GROUPS, 1, 1)
    )
    tally[:, MAX_COUNT, TOTAL] += np.resize([1, -1], GROUPS) * math.sqrt(1.3 * rounds / GROUPS)
    return tally


def test_no_rising_ramp_scores_more_than_the_best():
    tally = ideal_tally()
    ramps = [(1, *rest) for rest in combinations_with_replacement(range(1, 6), 4)]
    best = max(ramps, key=lambda ramp: getattr(worth_of(tally, ramp).score, "value", 0))
    assert best_ramp(tally, 5) == best[: best.index(5) + 1]
    assert best_ramp(tally, 1) == (1,)


def test_larger_tags_get_a_longer_ramp():
    ramp = best_ramp(ideal_tally(level=2.5), 12)
    assert len(ramp) > 2 * (len(best_ramp(ideal_tally(), 12)) - 1)
    assert ramp[-1] == 12 and list(ramp) == sorted(ramp)


def test_luck_at_a_rare_count_moves_no_bet():
    tally = ideal_tally(1e7)
    ramp = best_ramp(tally, 60)
    rare = MAX_COUNT + len(ramp) - 2
    tally[0, rare, TOTAL] += 3 * math.sqrt(1.3 * tally[:, rare, ROUNDS].sum())
    tally[0, MAX_COUNT + 30] = 2, -4, 8
    assert len(ramp) > 5 and best_ramp(tally, 60)[: len(ramp) - 1] == pytest.approx(
        ramp[:-1], abs=3
    )


def test_without_a_count_the_bet_is_flat():
    tally = new_tally()
    tally[0, MAX_COUNT] = 1e6, 5e4, 1.3e6
    assert best_ramp(tally, 12) == (1,)


def test_worth_is_that_of_the_rounds_written_out():
    rng, tally = np.random.default_rng(1), new_tally()
    groups, counts = rng.integers(GROUPS, size=5000), rng.integers(-3, 6, size=5000)
    results = rng.choice([-1, 0, 1, 1.5], size=5000)
    np.add.at(
        tally, (groups, counts + MAX_COUNT), np.stack([results * 0 + 1, results, results**2], 1)
    )
    bets = np.select([counts <= 0, counts == 1], [0, 2], 5)
    won, worth = bets * results, worth_of(tally, (0, 2, 5))
    assert (worth.mean.value, worth.sd.value) == pytest.approx((won.mean(), won.std()))
    assert worth.score.value == pytest.approx(1e6 * won.mean() ** 2 / won.var())
    assert worth.n0.value == pytest.approx(won.var() / won.mean() ** 2)
    assert worth.edge.value == pytest.approx(won.sum() / bets.sum())
    rows = at_counts(tally, (0, 2, 5), -1, 3)
    assert [(at.count, at.bet) for at in rows] == [(-1, 0), (0, 0), (1, 2), (2, 5), (3, 5)]
    assert rows[-1].frequency.value == pytest.approx((counts >= 3).mean())
    assert rows[-1].mean.value == pytest.approx(results[counts >= 3].mean())


@pytest.mark.parametrize("rounds", [2_000, 40_000])
def test_standard_errors_are_the_spread_over_seeds(rounds):
    """The binomial error of a count's frequency would be a third of its true one."""
    simulator = CountedSimulator(
        PRESETS["vegas-strip"], Chart.stick(15), NAMED_TAGS["hi-lo"], (), 1
    )

    def figures(tally):
        worth, high = worth_of(tally, RAMP), at_counts(tally, RAMP, 0, 1)[-1]
        return worth.mean, worth.sd, worth.average_bet, worth.edge, high.frequency, high.mean

    runs = np.array([figures(simulator.tally(block, rounds)) for block in range(150)], float)
    kept = ~np.isnan(runs).any(axis=(1, 2))
    values, errors = runs[kept].T
    assert kept.mean() > 0.95
    assert np.sqrt((errors**2).mean(axis=1)) == pytest.approx(values.std(axis=1), rel=0.17)
    covered = abs(values - values.mean(axis=1, keepdims=True)) < 2 * errors
    assert covered.mean(axis=1).min() > 0.88


def test_only_a_game_that_surely_wins_has_a_score():
    losing, short = (
        worth_of(ideal_tally(edge=-0.03), RAMP),
        worth_of(ideal_tally(1e4, edge=0), (1, 2)),
    )
    assert (losing.verdict, short.verdict) == ("loses", "unsure") and short.mean.value > 0
    assert losing.score is losing.n0 is short.score is short.n0 is None
    assert risk_of_ruin(losing, 1000) == (1, 0, (1, 1))
    assert risk_of_ruin(short, 1000).span[1] == 1


def test_risk_agrees_with_bankrolls_played_out():
    worth, rounds = worth_of(ideal_tally(), RAMP), np.arange(1, 2001) * 100
    luck = np.random.default_rng(1).standard_normal((1500, len(rounds)))
    paths = np.cumsum(100 * worth.mean.value + 10 * worth.sd.value * luck, axis=1)
    ruin = risk_of_ruin(worth, 400)
    # A path seen every 100 rounds misses some dips, as if the floor were 0.58 deviations lower.
    floor = 400 - 0.58 * 10 * worth.sd.value
    assert (paths.min(axis=1) < -floor).mean() == pytest.approx(ruin.chance, abs=0.04)
    assert 0.1 < ruin.span[0] < ruin.chance < ruin.span[1] < 0.6
    bankrolls = ((400 + paths) * (np.minimum.accumulate(paths, axis=1) > -floor))[:, 99::100]
    low, middle, high = bankroll_quantiles(worth, 400, rounds[99::100], (0.1, 0.5, 0.9))
    assert low[-1] == 0  # more than a tenth are ruined
    assert (bankrolls < middle).mean() == pytest.approx(0.5, abs=0.03)
    assert (bankrolls < high).mean() == pytest.approx(0.9, abs=0.03)
    win, swing = hourly(worth, 25, 100)
    hours = 25 * np.diff(paths)
    assert (win.value, swing.value) == pytest.approx((hours.mean(), hours.std()), rel=0.03)
