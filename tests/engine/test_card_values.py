"""Learning what each card is worth, and rounding that to tags."""

import itertools

import numpy as np
import pytest

from engine.analysis.counting import removal_effects
from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import SHARES, correlation
from engine.game.rule_sources import load_rules
from engine.game.rules import PRESETS
from engine.learning.counting.least_squares import Fit, fit
from engine.learning.counting.stages.card_values import CardValues
from engine.learning.counting.tags import choose_tags
from engine.solver.optimal import optimal_chart
from tests.engine.stages import run

VEGAS, HI_LO = PRESETS["vegas-strip"], NAMED_TAGS["hi-lo"]
GRIFFIN = np.array([0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0, -0.18, -0.51, -0.61])


def test_least_squares_gives_the_usual_line_and_its_errors():
    rng = np.random.default_rng(1)
    x = rng.normal(size=50)
    g = 2 - 3 * x + rng.normal(size=50)
    z = np.column_stack([np.ones(50), x, g])
    w, covariance = np.polyfit(x, g, 1, cov=True)
    ours = fit(z.T @ z)
    assert ours.w == pytest.approx(w[::-1])
    assert ours.covariance == pytest.approx(covariance[::-1, ::-1])


@pytest.mark.parametrize("seed", range(5))
def test_the_tags_are_the_best_of_all_balanced_ones(seed):
    effects = np.random.default_rng(seed).normal(size=10)
    every = np.array(list(itertools.product((-1, 0, 1), repeat=10)))
    every = every[np.isclose(every @ SHARES, 0) & every.any(axis=1)]
    best = every[((every * SHARES) @ effects / np.sqrt(every**2 @ SHARES)).argmax()]
    assert choose_tags(Fit(effects, np.zeros((10, 10))), 1) == (tuple(best), True)


def test_tags_are_settled_only_when_the_errors_are_small():
    sure, unsure = (choose_tags(Fit(GRIFFIN, np.eye(10) * error**2), 1) for error in (0.005, 0.1))
    assert (sure, unsure) == ((HI_LO, True), (HI_LO, False))


def test_each_level_follows_the_effects_more_closely():
    exact = Fit(GRIFFIN, np.zeros((10, 10)))
    one, two, three = (correlation(choose_tags(exact, n).tags, GRIFFIN) for n in (1, 2, 3))
    assert one < two < three and three >= correlation(NAMED_TAGS["halves"], GRIFFIN)


def test_card_values_settle_on_hi_lo():
    stage = run(CardValues(VEGAS, optimal_chart(VEGAS), seed=1, level=1))
    assert stage.settled and stage.tags == HI_LO


def test_card_values_tend_to_the_effects_for_that_chart_in_one_deck_without_a_peek():
    rules = load_rules("european", ["decks=1"])
    chart = optimal_chart(rules)
    stage = run(CardValues(rules, chart, seed=2, level=2))
    assert (abs(stage.effects.w - removal_effects(rules, chart)) < 3.5 * stage.errors).all()
    assert stage.errors.max() < 2e-4
