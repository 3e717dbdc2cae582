"""The watchable pace: 1,000 episodes in a second, 100,000 in seven, settled in twenty."""

import math

SPEEDS = (1 / 256, 1 / 64, 1 / 16, 1 / 4, 1 / 2, 1.0, 2.0, 4.0, 8.0, math.inf)  # its multiples

_FIRST_RATE = 1000.0
_EARLY_EPISODES = 100_000  # by then the policy has its shape, and only close calls are left
_EARLY_GROWTH, _LATE_GROWTH = 0.85, 0.32  # a second, as a share of the episodes so far


def watchable_rate(episodes: int) -> float:
    """Episodes a second, after that many."""
    early = min(episodes, _EARLY_EPISODES)
    return max(_FIRST_RATE, _EARLY_GROWTH * early, _LATE_GROWTH * episodes)


# A counting agent plays in growing batches, some forty to a stage. These are the least seconds for
# one, by stage. The chart has been watched already, and the card values are the thing to see.
BATCH_SECONDS = (0.0, 0.35, 0.2, 0.12, 0.1, 0.0)
