"""A counting agent that is content with large errors, so that a whole run takes a second or two."""

from contextlib import contextmanager

import pytest

from engine.learning.counting import indices, tags
from engine.learning.counting.stages import bets, card_values
from engine.learning.estimates import ActionValues


@contextmanager
def hasty():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ActionValues, "settled", property(lambda known: known.episodes > 2_000_000))
        patch.setattr(tags, "_NEAR_TIE", 0.1)
        patch.setattr(card_values, "_SETTLED_EFFECTS", 0.1)
        patch.setattr(indices, "SETTLED_DOUBT", 1e-5)
        patch.setattr(bets, "_RAMP_ERROR", 1.2e-3)
        patch.setattr(bets, "_TRIAL_ERROR", 1e-3)
        yield
