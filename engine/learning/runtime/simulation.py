"""Play a fixed policy for many rounds, on several threads."""

import math
import time
from dataclasses import dataclass

import numpy as np

from engine.charts.chart import Chart
from engine.game.holdings import Floats
from engine.game.house import house_of
from engine.game.rng import Stream, new_rng
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.entries import new_entries
from engine.learning.method import UNMIXED, Learner
from engine.learning.runtime import loops
from engine.learning.runtime.blocks import in_blocks
from engine.learning.runtime.compiled import compiled
from engine.learning.runtime.dealing import TOTAL, Workspace, new_workspace


@dataclass(frozen=True)
class Simulation:
    episodes: int
    seconds: float
    mean_return: float
    stderr: float | None
    loss_rate: float
    draw_rate: float
    win_rate: float

    @classmethod
    def of(cls, tally: Floats, seconds: float = 0.0) -> "Simulation":
        episodes = int(tally[:TOTAL].sum())
        losses, draws, wins, mean, square = (tally / episodes).tolist()
        stderr = math.sqrt(max(square - mean**2, 0) / (episodes - 1)) if episodes > 1 else None
        return cls(episodes, seconds, mean, stderr, losses, draws, wins)


class Simulator:
    def __init__(self, rules: Rules, policy: Chart, seed: int) -> None:
        self._house, self._policy, self._seed = house_of(rules), policy, seed
        self._loop = compiled(loops.simulate, self._house, *self._block(0), 0)

    def _block(self, block: int) -> tuple[Workspace, Learner]:
        workspace = new_workspace(self._house, new_rng(self._seed, Stream.SIMULATION, block))
        mix = UNMIXED if self._policy.mix is None else self._policy.mix
        return workspace, Learner(new_entries(0), self._policy.moves, workspace.shoe.rng, mix=mix)

    def tally(self, block: int, episodes: int) -> Floats:
        workspace, player = self._block(block)
        self._loop(self._house, workspace, player, episodes)
        return workspace.tally

    def run(self, episodes: int, threads: int, progress: Progress | None = None) -> Simulation:
        began, total = time.perf_counter(), np.zeros(5)
        for tally in in_blocks(self.tally, episodes, threads):
            total += tally
            if progress:
                progress(int(total[:TOTAL].sum()))
        return Simulation.of(total, time.perf_counter() - began)
