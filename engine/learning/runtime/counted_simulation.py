"""Play a count system for many rounds, on several threads."""

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

import numpy as np

from engine.charts.chart import Chart
from engine.charts.indexed import indexed_moves
from engine.charts.systems import Index, Tags
from engine.game.holdings import Floats
from engine.game.house import house_of
from engine.game.rng import Stream, new_rng
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.estimates import Outcomes
from engine.learning.runtime.blocks import in_blocks
from engine.learning.runtime.compiled import compiled
from engine.learning.runtime.counted import (
    TOTAL,
    CounterArrays,
    new_counter,
    new_tally,
    play_counted,
)
from engine.learning.runtime.dealing import Workspace, new_workspace, outcomes_of


class CountedRun(NamedTuple):
    tally: Floats
    outcomes: Outcomes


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
        assert rules.shoe_size  # compiled code checks no bounds
        self._house, self._seed, self._stream = house_of(rules), seed, stream
        self._moves, self._tags = indexed_moves(chart, indices), tags
        self._loop = compiled(play_counted, self._house, *self._block(0), new_tally(), 0, 0)

    def _block(self, block: int) -> tuple[Workspace, CounterArrays]:
        workspace = new_workspace(self._house, new_rng(self._seed, self._stream, block))
        return workspace, new_counter(self._house, workspace, self._moves, self._tags)

    def _play(self, block: int, rounds: int) -> tuple[Floats, Outcomes]:
        tally, (workspace, counter) = new_tally(), self._block(block)
        self._loop(self._house, workspace, counter, tally, block, rounds)
        return tally, outcomes_of(workspace)

    def tally(self, block: int, rounds: int) -> Floats:
        """One block's rounds, from a shoe of its own: see `new_tally`."""
        return self._play(block, rounds)[0]

    def course(self, block: int, stretches: int, rounds: int) -> Floats:
        """[stretch, floored true count + MAX_COUNT]: what one unit has won after each stretch."""
        tally, seat, won = new_tally(), self._block(block), []
        for _ in range(stretches):
            self._loop(self._house, *seat, tally, 0, rounds)
            won.append(tally[..., TOTAL].sum(axis=0))
        return np.array(won)

    def run(self, rounds: int, threads: int, progress: Progress | None = None) -> CountedRun:
        """Blocks 0, 1 and so on, added up."""
        total, outcomes = new_tally(), Outcomes(0, 0, 0, 0.0)
        for tally, more in in_blocks(self._play, rounds, threads):
            total += tally
            outcomes = Outcomes._make(map(add, outcomes, more))
            if progress:
                progress(outcomes.lost + outcomes.drawn + outcomes.won)
        return CountedRun(total, outcomes)
