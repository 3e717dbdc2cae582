"""Card values, and the tags that follow them."""

from collections.abc import Callable

import numpy as np

from engine.charts.chart import Chart
from engine.charts.systems import size_of
from engine.game.holdings import Floats
from engine.game.house import house_of
from engine.game.rules import Rules
from engine.learning.counting import card_values
from engine.learning.counting.stages.stage import BLOCKS, RESERVE, Played, Stage, block_workspace
from engine.learning.counting.tags import choose_tags
from engine.learning.entries import new_entries
from engine.learning.method import Learner
from engine.learning.runtime.compiled import compiled

_SAMPLES_AT_ONCE = 2048  # so that they stay in the processor's cache
_SETTLED_EFFECTS = 0.03  # their standard errors, beside their size


class CardValues(Stage):
    def __init__(self, rules: Rules, chart: Chart, seed: int, level: int) -> None:
        self._chart, self._seed, self._level = chart, seed, level
        # Whatever the cut card, the weights tend to the same, and deep shoes teach them sooner.
        self._house = house_of(rules)._replace(cut_card=rules.shoe_size - RESERVE)
        self.sums = np.zeros((card_values.SAMPLE_SIZE,) * 2)
        self.learn(self.sums)

    def learn(self, sums: Floats) -> None:
        self.sums = self.sums + sums
        self.effects = card_values.effects_from(self.sums)
        self.errors = np.sqrt(abs(self.effects.covariance.diagonal()))
        self.tags, self._sure = choose_tags(self.effects, self._level)

    @property
    def settled(self) -> bool:
        return self._sure and size_of(self.errors) < _SETTLED_EFFECTS * size_of(self.effects.w)

    def batch(self, number: int, episodes: int) -> Callable[[int], Played]:
        def play_block(block: int) -> Played:
            workspace = block_workspace(self._house, self._seed, number, block)
            seat = workspace, Learner(new_entries(0), self._chart.moves, workspace.shoe.rng)
            gone, z = np.zeros(card_values.CARDS), np.empty((_SAMPLES_AT_ONCE, len(self.sums)))
            play, sums = compiled(card_values.play, self._house, *seat, gone, z), 0 * self.sums
            for left in range(episodes // BLOCKS, 0, -_SAMPLES_AT_ONCE):
                play(self._house, *seat, gone, samples := z[:left])
                sums += samples.T @ samples
            return episodes // BLOCKS, sums

        return play_block
