"""Learning when to leave the chart."""

import pytest

from engine.analysis.counting import exact_indices
from engine.charts.named_systems import NAMED_TAGS
from engine.game.rules import PRESETS
from engine.learning.counting.stages.indices import Indices
from engine.solver.optimal import optimal_chart
from tests.engine.published import published_indices
from tests.engine.stages import run

VEGAS, HI_LO = PRESETS["vegas-strip"], NAMED_TAGS["hi-lo"]


def by_moves(indices):
    return {each.choice: each for each in indices}


def test_learned_indices_are_the_published_ones_and_the_solvers():
    stage = run(Indices(VEGAS, optimal_chart(VEGAS), seed=1, tags=HI_LO), batch=8_000_000)
    learned, exact = by_moves(stage.found), by_moves(exact_indices(VEGAS, HI_LO))
    assert stage.settled
    for key, published in by_moves(published_indices()).items():
        assert abs(learned[key].played_from - published.count) <= 1
    for key in list(exact)[:30]:
        assert learned[key].count == pytest.approx(exact[key].count, abs=0.7)


def test_no_index_is_shown_that_luck_could_explain():
    stage = run(Indices(VEGAS, optimal_chart(VEGAS), seed=3, tags=HI_LO), batches=5)
    assert 0 < len(stage.found) < 20
    assert by_moves(stage.found).keys() <= by_moves(exact_indices(VEGAS, HI_LO)).keys()
