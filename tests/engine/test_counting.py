"""The solver's account of counting, against published figures."""

import numpy as np
import pytest

import engine
from engine.analysis.counting import (
    average_shoe,
    exact_indices,
    insurance_correlation,
    removal_effects,
)
from engine.charts.named_systems import NAMED_TAGS
from engine.charts.system_files import load_system
from engine.charts.systems import INSURANCE_CELL, correlation
from engine.common.errors import InputError
from engine.game.holdings import fresh_shoe, set_of
from engine.game.moves import SPLIT, STAND
from engine.game.rules import PRESETS, rules_named
from engine.solver.advice import advisor_for, question_for
from engine.solver.optimal import optimal_chart
from tests.engine.published import published_indices

STRIP, HI_LO = PRESETS["vegas-strip"], (1, 1, 1, 1, 1, 0, 0, 0, -1, -1)
# In percent, from Eric Farmer's analyser (possibly-wrong/blackjack).
FARMER = (0.0693, 0.0832, 0.1134, 0.1452, 0.0782, 0.0401, -0.0110, -0.0414, -0.0919, -0.0934)
GRIFFIN = (
    0.38,
    0.44,
    0.55,
    0.69,
    0.46,
    0.28,
    0.0,
    -0.18,
    -0.51,
    -0.61,
)  # one deck, as often quoted


def test_the_effects_of_removal_are_farmers():
    assert 100 * removal_effects(STRIP) == pytest.approx(FARMER, abs=0.0003)


def test_the_published_indices_are_found_within_a_count():
    found = {(each.cell, each.above, each.below): each for each in exact_indices(STRIP, HI_LO)}
    for each in published_indices():
        assert abs(found[each.cell, each.above, each.below].count - each.count) <= 1, each
    gains = [each.gain for each in found.values()]
    assert gains == sorted(gains, reverse=True)
    assert exact_indices(STRIP, HI_LO)[0].cell == INSURANCE_CELL


# Blackjack Apprenticeship's table, whose betting correlations are with Griffin's effects.
@pytest.mark.parametrize(
    ("name", "betting", "insurance"),
    [
        ("hi-lo", 0.97, 0.76),
        ("hi-opt-1", 0.88, 0.85),
        ("hi-opt-2", 0.91, 0.91),
        ("omega-2", 0.92, 0.85),
        ("zen", 0.96, 0.85),
        ("halves", 0.99, 0.72),
    ],
)
def test_the_published_correlations(name, betting, insurance):
    assert correlation(NAMED_TAGS[name], GRIFFIN) == pytest.approx(betting, abs=0.01)
    assert insurance_correlation(NAMED_TAGS[name]) == pytest.approx(insurance, abs=0.01)


def test_a_fixed_charts_effects_cancel_over_the_shoe_and_the_best_plays_do_not():
    rules = PRESETS["european"]
    fixed, best = removal_effects(rules, optimal_chart(rules)), removal_effects(rules)
    assert fixed @ fresh_shoe(rules) == pytest.approx(0, abs=1e-12)
    assert best @ fresh_shoe(rules) > 1e-4 and correlation(fixed, best) > 0.99


def test_one_decks_insurance_index_allows_for_the_ace_that_shows():
    """With the ace out, the tens' share is a line in the count, which reaches a third at 1.4."""
    tags, left = np.array(HI_LO), fresh_shoe(PRESETS["single-deck"]) - set_of([11])
    mean, shares = np.average(tags, weights=left), left / left.sum()
    slope = shares[8] * (tags[8] - mean) / (shares @ (tags - mean) ** 2)
    index = -52 * (mean + (1 / 3 - shares[8]) / slope)
    assert exact_indices(PRESETS["single-deck"], HI_LO)[0].count == pytest.approx(index, abs=0.2)


@pytest.mark.parametrize(
    ("name", "hand", "up", "above", "below"),
    [("single-deck", (10, 10), 5, SPLIT, STAND), ("european", (10, 10), 6, SPLIT, STAND)],
)
def test_an_index_is_where_the_moves_tie_over_real_shoes(name, hand, up, above, below):
    rules, rng, seen = PRESETS[name], np.random.default_rng(1), set_of([*hand, up])
    question, rest = question_for(rules, hand, up), (fresh_shoe(rules) - seen).astype(int)
    [index] = [
        each.count
        for each in exact_indices(rules, HI_LO)
        if (each.cell, each.above, each.below) == (question.state, above, below)
    ]
    counts, leads = [], []
    while len(counts) < 100:
        left = rng.multivariate_hypergeometric(rest, rest.sum() - rng.integers(rules.cut_card))
        if abs((count := -52 * (left @ HI_LO) / left.sum()) - index) < 3:
            q = advisor_for(rules, question, left + seen).values(question)
            counts.append(count)
            leads.append(q[above] - q[below])
    assert np.roots(np.polyfit(counts, leads, 1))[0] == pytest.approx(index, abs=0.6)


def test_count_reports_the_solvers_indices_and_saves_them(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        f"tags = {list(HI_LO)}\nbets = [1, 5]\nindices = []"
    )
    result = engine.count(path)
    assert result.rules == "vegas-strip" and "the solver's" in result.notes[0]
    assert result.betting_correlation == pytest.approx(correlation(HI_LO, FARMER), abs=1e-3)
    assert result.removal_effects["A"] == pytest.approx(FARMER[-1] / 100, abs=3e-6)
    result.save(tmp_path / "saved.toml")
    saved = load_system(tmp_path / "saved.toml")
    assert saved.bets == (1, 5)
    assert [each.count for each in saved.indices] == [row["index"] for row in result.indices]


def test_an_average_shoe_has_every_card_however_large_a_tag():
    shoe = average_shoe(PRESETS["single-deck"], (0, 0, 0, 12, 0, 0, 0, 0, 0, -12), 0.5)
    assert shoe.min() > 0 and shoe.sum() == pytest.approx(52) and np.argmin(shoe) == 3


@pytest.mark.parametrize("name", ["textbook", "vegas-strip decks=infinite"])
def test_an_infinite_deck_cannot_be_counted(name):
    for work in (removal_effects, lambda rules: exact_indices(rules, HI_LO)):
        with pytest.raises(InputError, match=f"{name} deals from an infinite deck"):
            work(rules_named(name))
