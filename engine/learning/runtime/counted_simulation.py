"""Play a count system for many rounds, on several threads."""

from collections.abc import Sequence

import numpy as np

from engine.charts.chart import Chart
from engine.charts.indexed import indexed_moves
from engine.charts.systems import TAG_PARTS, Index, Tags
from engine.game.cards import LOWEST
from engine.game.holdings import Floats
from engine.game.house import house_of
from engine.game.rng import Stream, new_rng
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.runtime.blocks import in_blocks
from engine.learning.runtime.counted import ROUNDS, Counter, new_tally, play_counted
from engine.learning.runtime.dealing import Workspace, new_workspace


class CountedSimulator:
    """The rules must have a finite shoe. Two streams of one seed deal different cards."""

    def __init__(
        self,
        rules: Rules,
        chart: Chart,
        tags: Tags,
        indices: Sequence[Index],
        seed: int,
        stream: Stream = Stream.SIMULATION,
    ) -> None:
        from engine.learning.runtime.compiled import compiled  # loads numba

        assert rules.shoe_size  # compiled code checks no bounds
        self._house, self._seed, self._stream = house_of(rules), seed, stream
        self._moves = indexed_moves(chart, indices)
        self._tags = np.array([0] * LOWEST + [round(tag * TAG_PARTS) for tag in tags], np.int64)
        self._loop = compiled(play_counted, self._house, *self._block(0), new_tally(), 0, 0)

    def _block(self, block: int) -> tuple[Workspace, Counter]:
        workspace = new_workspace(self._house, new_rng(self._seed, self._stream, block))
        running = np.zeros(self._house.shoe_size + 1, np.int64)
        return workspace, Counter(
            self._moves, self._tags, running, workspace.shoe, workspace.episode
        )

    def tally(self, block: int, rounds: int) -> Floats:
        """One block's rounds, from a shoe of its own: see `new_tally`."""
        tally = new_tally()
        self._loop(self._house, *self._block(block), tally, block, rounds)
        return tally

    def run(self, rounds: int, threads: int, progress: Progress | None = None) -> Floats:
        """The tally of blocks 0, 1 and so on."""
        total = new_tally()
        for tally in in_blocks(self.tally, rounds, threads):
            total += tally
            if progress:
                progress(int(total[..., ROUNDS].sum()))
        return total
