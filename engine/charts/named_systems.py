"""The count systems that have names. No learner may import this."""

import numpy as np
from numpy.typing import ArrayLike

from engine.charts.systems import Tags, size_of

USUAL_SYSTEM = "hi-lo"

# As in Blackjack Apprenticeship's table of card counting systems.
NAMED_TAGS: dict[str, Tags] = {
    "hi-lo": (1, 1, 1, 1, 1, 0, 0, 0, -1, -1),
    "hi-opt-1": (0, 1, 1, 1, 1, 0, 0, 0, -1, 0),
    "hi-opt-2": (1, 1, 2, 2, 1, 1, 0, 0, -2, 0),
    "omega-2": (1, 1, 2, 2, 2, 1, 0, -1, -2, 0),
    "zen": (1, 1, 2, 2, 2, 1, 0, 0, -2, -1),
    "halves": (0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1),
}


def name_of(tags: ArrayLike) -> str | None:
    """The system that has these tags, or a multiple of them: many players double Halves."""
    size = size_of(tags)
    for name, named in NAMED_TAGS.items():
        if size and np.allclose(np.divide(tags, size), np.divide(named, size_of(named))):
            return name
    return None
