"""An episode: the decisions of one round, or of one run of any other environment."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Records: TypeAlias = NDArray[Any]

STEP = np.dtype(
    [
        ("state", np.uint32),
        ("move", np.uint32),
        ("legal", np.int64),
        # The step that led here: the one before, except that a split leads to two hands.
        ("parent", np.int64),
        ("reward", np.float64),
        # Filled in by the learner as it walks backward.
        ("future", np.float64),  # the return of what follows
        ("ratio", np.float64),  # the importance-sampling ratio of what follows
        ("chance", np.float64),  # the behaviour policy's probability of this move
        ("target", np.int64),  # the move that the target policy would have made
    ],
    align=True,
)
NO_STEP = -1


def new_episode(max_steps: int) -> Records:
    """The spare last entry is episode[NO_STEP]: it absorbs what is owed to no step."""
    return np.zeros(max_steps + 1, STEP)


def note_dealt(episode: Records, end: int) -> None:
    """The spare entry also tells a player who counts how far the deal has gone."""
    episode[NO_STEP]["legal"] = end


def dealt_so_far(episode: Records) -> int:
    """At a decision: the position of the next card, so the hole card is among those before it."""
    return int(episode[NO_STEP]["legal"])


def record_step(episode: Records, t: int, state: int, legal: int, move: int, parent: int) -> None:
    step = episode[t]
    step["state"], step["legal"], step["move"], step["parent"] = state, legal, move, parent
    step["reward"], step["future"] = 0.0, 0.0
