"""A batch's plan, cut between deals into blocks that threads can share."""

from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np

from engine.game.episode import Records

_BLOCKS, _SMALLEST, _LARGEST = 8, 16_000, 32_000  # so many in a batch, where their episodes allow
_FIRST_EPISODES, _FIRST_SIZE = 6000, 100  # plain Python may play these, and must not take long
_MOVES_IN = np.array([moves.bit_count() for moves in range(256)])


class DealBlocks:
    """A deal is an episode for each of its first moves. Episodes are numbered over the run."""

    def __init__(self, plan: Records, first: int) -> None:
        self.plan, self._moves = plan, _MOVES_IN[plan["moves"]]
        self._row_firsts = np.cumsum(np.append(first, plan["repeats"] * self._moves))
        self.end = int(self._row_firsts[-1])
        size = min(max((self.end - first) // _BLOCKS + 1, _SMALLEST), _LARGEST)
        cuts = np.arange(first, self.end, size if first >= _FIRST_EPISODES else _FIRST_SIZE)
        rows = self._row_of(cuts)
        cuts -= (cuts - self._row_firsts[rows]) % self._moves[rows]
        self.firsts: list[int] = [*cuts.tolist(), self.end]  # each block's first episode

    def _row_of(self, episodes: Any) -> Any:
        return self._row_firsts.searchsorted(episodes, side="right") - 1

    def between(self, begin: int, end: int) -> range:
        """The blocks that hold any of those episodes."""
        return range(
            bisect_right(self.firsts, begin, 1) - 1, bisect_left(self.firsts, min(end, self.end))
        )

    def start_of(self, episode: int) -> Any:
        return self.plan[self._row_of(episode)]

    def plan_of(self, block: int) -> Records:
        """Its last start may run on into the next block."""
        row, last = self._row_of([self.firsts[block], self.firsts[block + 1] - 1])
        plan = self.plan.take(np.arange(row, last + 1))
        plan["repeats"][0] -= (self.firsts[block] - self._row_firsts[row]) // self._moves[row]
        return plan
