"""The solver's account of counting, against published figures."""

import numpy as np
import pytest

from engine.analysis.counting import average_shoe, exact_indices, removal_effects
from engine.charts.systems import INSURANCE_CELL
from engine.common.errors import InputError
from engine.game.rules import PRESETS, rules_named
from tests.engine.published import published_indices

STRIP, HI_LO = PRESETS["vegas-strip"], (1, 1, 1, 1, 1, 0, 0, 0, -1, -1)
# In percent, from Eric Farmer's analyser (possibly-wrong/blackjack).
FARMER = (0.0693, 0.0832, 0.1134, 0.1452, 0.0782, 0.0401, -0.0110, -0.0414, -0.0919, -0.0934)


def test_the_effects_of_removal_are_farmers():
    assert 100 * removal_effects(STRIP) == pytest.approx(FARMER, abs=0.0003)


def test_the_published_indices_are_found_within_a_count():
    found = {(each.cell, each.above, each.below): each for each in exact_indices(STRIP, HI_LO)}
    for each in published_indices():
        assert abs(found[each.cell, each.above, each.below].count - each.count) <= 1, each
    gains = [each.gain for each in found.values()]
    assert gains == sorted(gains, reverse=True)
    assert exact_indices(STRIP, HI_LO)[0].cell == INSURANCE_CELL


def test_an_average_shoe_has_every_card_however_large_a_tag():
    shoe = average_shoe(PRESETS["single-deck"], (0, 0, 0, 12, 0, 0, 0, 0, 0, -12), 0.5)
    assert shoe.min() > 0 and shoe.sum() == pytest.approx(52) and np.argmin(shoe) == 3


@pytest.mark.parametrize("name", ["textbook", "vegas-strip decks=infinite"])
def test_an_infinite_deck_cannot_be_counted(name):
    for work in (removal_effects, lambda rules: exact_indices(rules, HI_LO)):
        with pytest.raises(InputError, match=f"{name} deals from an infinite deck"):
            work(rules_named(name))
