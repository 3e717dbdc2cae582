"""Indices: each move is played for as long as it is in doubt."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from engine.charts.chart import MOVE_OF, Chart
from engine.charts.deviations import ValuesByCount, likely_counts, worthwhile_indices
from engine.charts.indexed import indexed_moves
from engine.charts.systems import Index, Tags, size_of
from engine.game.holdings import Floats, Ints
from engine.game.house import house_of
from engine.game.rng import Stream
from engine.game.rules import Rules
from engine.game.states import STATE_COUNT, cell_in
from engine.learning.counting import indices
from engine.learning.counting.least_squares import fit, samples_in
from engine.learning.counting.stages.stage import BLOCKS, RESERVE, Played, Stage, block_workspace
from engine.learning.runtime.compiled import compiled
from engine.learning.runtime.counted import new_counter
from engine.learning.starts import starts_for

_FIRST_PLAYS = 300  # of a move, before its standard errors are believed
_PLAYS_AT_EVERY_COUNT = 10_000  # after those, it is played near the count where it is most in doubt
_REACH = 2.5  # how near, in typical tags
_FIRST_FOLLOWED = 1_000_000  # plays, before any index is followed
_CARDS_AN_EPISODE = 4
_STATES_AT_ONCE = 64  # all of them, at every count, would take 55 MB
_SHOWN_DOUBT = 0.03  # beside an index's gain


class Indices(Stage):
    def __init__(self, rules: Rules, chart: Chart, seed: int, tags: Tags) -> None:
        self._chart, self._seed, self._tags = chart, seed, tags
        size, self._likely = rules.shoe_size, likely_counts(rules, tags)
        depth = min(max(rules.cut_card, size // 2), size - RESERVE)
        self._house = house_of(rules)._replace(cut_card=depth)
        self._starts = starts = starts_for(rules, chart)
        charted = MOVE_OF[chart.codes[cell_in(np.arange(STATE_COUNT))], starts.legal]
        self._charted = np.arange(indices.MOVES) == charted[:, None]
        self._rivals = (starts.legal[:, None] >> np.arange(indices.MOVES) & 1 == 1) & ~self._charted
        self._rivals &= starts.frequency[:, None] > 0
        self.sums = np.zeros((STATE_COUNT, indices.MOVES, *(indices.SAMPLE_SIZE,) * 2))
        # Until it has been tried, a move is in as much doubt as any can be, and at every count.
        self._doubts = self._rivals * np.maximum(starts.frequency, 1e-3)[:, None]
        self._spans = np.tile([-np.inf, np.inf], (STATE_COUNT, indices.MOVES, 1))
        self._follow(self.sums)

    def _follow(self, sums: Floats) -> None:
        """After the first move, play the indices that these sums give."""
        self._followed, self._moves = sums, indexed_moves(self._chart, self._indices_in(sums))

    def _indices_in(self, sums: Floats) -> tuple[Index, ...]:
        starts, states = self._starts, self._starts.states
        q = indices.values_at(fit(sums[states]), self._likely.counts)
        values = ValuesByCount(states, starts.legal[states], starts.frequency[states], q)
        return worthwhile_indices(values, self._likely, self._chart)

    @property
    def _open_doubts(self) -> Floats:
        return np.where(self._doubts > indices.SETTLED_DOUBT, self._doubts, 0)

    @property
    def settled(self) -> bool:
        return not self._open_doubts.any()

    def _take_in(self, sums: Floats) -> None:
        self.sums = self.sums + sums
        self.__dict__.pop("found", None)
        played = np.flatnonzero(samples_in(sums).any(axis=1))
        for first in range(0, len(played), _STATES_AT_ONCE):
            self._weigh_doubts(played[first : first + _STATES_AT_ONCE])

    def _weigh_doubts(self, states: Ints) -> None:
        plays, starts, counts = samples_in(self.sums[states]), self._starts, self._likely.counts
        by_count = indices.doubts(fit(self.sums[states]), starts.legal[states], *self._likely)
        doubts = by_count.sum(axis=2) * starts.frequency[states, None] * self._rivals[states]
        untried = self._rivals[states] & (plays < _FIRST_PLAYS)
        self._doubts[states] = np.where(untried, self._doubts[states], doubts)
        reach = np.where(plays < _PLAYS_AT_EVERY_COUNT, np.inf, _REACH * size_of(self._tags))
        self._spans[states] = counts[by_count.argmax(axis=2), None] + reach[..., None] * [-1, 1]

    def learn(self, sums: Floats) -> None:
        self._take_in(sums)
        if samples_in(self.sums).sum() > max(2 * samples_in(self._followed).sum(), _FIRST_FOLLOWED):
            self._follow(self.sums)

    def saved(self) -> Floats:
        return np.stack([self.sums, self._followed])

    def recall(self, saved: Floats) -> None:
        self._take_in(saved[0])
        self._follow(saved[1])

    @cached_property
    def found(self) -> tuple[Index, ...]:
        """Those that are worth knowing, and are too sure to be luck."""
        doubts = np.bincount(cell_in(np.arange(STATE_COUNT)), self._open_doubts.sum(axis=1))
        every = self._indices_in(self.sums)
        return tuple(each for each in every if doubts[each.cell] < _SHOWN_DOUBT * each.gain)

    def batch(self, number: int, episodes: int) -> Callable[[int], Played]:
        doubts, house = self._open_doubts, self._house
        contests = np.where(doubts[..., None] > 0, self._spans, 0)
        emphasis = np.sqrt(doubts.sum(axis=1))[:, None] * self._charted
        planner = np.random.RandomState(np.random.MT19937([self._seed, Stream.COUNTING, number]))
        plan = self._starts.plan(emphasis, episodes * _CARDS_AN_EPISODE // house.cut_card, planner)

        def play_block(block: int) -> Played:
            own, sums = plan.copy(), np.zeros_like(self.sums)
            own["repeats"] = (plan["repeats"] + (np.arange(len(plan)) + block) % BLOCKS) // BLOCKS
            workspace = block_workspace(house, self._seed, number, block)
            counter = new_counter(house, workspace, self._moves, self._tags)
            arguments = house, workspace, counter, own, contests, sums
            return compiled(indices.play, *arguments)(*arguments), sums

        return play_block
