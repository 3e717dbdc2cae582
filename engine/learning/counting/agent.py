"""An agent that learns to count, from play alone: one stage after another, in batches.

A batch depends only on the seed and on the batches before it, so neither the pace nor the number
of threads changes what is learned.
"""

import time
from dataclasses import replace

import numpy as np

from engine.charts.system_parts import MAX_BET
from engine.game.rng import Stream
from engine.learning.agent import Progress
from engine.learning.counting.estimates import CountEstimates, Learning
from engine.learning.counting.stages.bets import Ramp, Trial
from engine.learning.counting.stages.card_values import CardValues
from engine.learning.counting.stages.indices import Indices
from engine.learning.counting.stages.stage import BLOCKS, Stage
from engine.learning.counting.tags import MAX_LEVEL
from engine.learning.runtime.agents import new_control
from engine.learning.runtime.blocks import in_order
from engine.learning.runtime.control import Control
from engine.learning.runtime.counted_simulation import CountedSimulator
from engine.learning.saving import Saved, require

_MIN_BATCH, _MAX_BATCH, _BATCH_SHARE = 48_000, 8_000_000, 6  # of the stage's episodes so far


class CountingAgent:
    """`control` learns the chart, and may have done so. Its rules must have a finite shoe."""

    def __init__(self, control: Control, level: int, spread: int, threads: int = 1) -> None:
        self.control, self.settings = control, control.settings
        self.level, self.spread, self.threads = level, spread, threads
        self._stages: list[Stage] = []
        self._episodes: list[int] = []  # by stage
        self._batches, self._seconds = 0, 0.0

    @property
    def episodes(self) -> int:
        return self.control.episodes + sum(self._episodes)

    @property
    def learning(self) -> Learning:
        finished = bool(self._stages) and self._stages[-1].settled
        return Learning(len(self._stages) + finished)

    def _next_stage(self) -> Stage:
        rules, seed = self.settings.rules, self.settings.seed
        match self._stages:
            case []:
                self._chart = self.control.snapshot().chart
                return CardValues(rules, self._chart, seed, self.level)
            case [CardValues(tags=tags)]:
                return Indices(rules, self._chart, seed, tags)
            case [CardValues(tags=tags), Indices(found=found), *ramp]:
                counted = CountedSimulator(rules, self._chart, tags, found, seed, Stream.COUNTING)
                match ramp:
                    case [Ramp(bets=bets)]:
                        return Trial(counted, bets)
                return Ramp(counted, self.spread)
        raise AssertionError("stages come in one order")

    def _begin_stage(self) -> None:
        self._stages.append(self._next_stage())
        self._episodes.append(0)

    def _play_batch(self) -> None:
        stage, size = self._stages[-1], self._episodes[-1] // _BATCH_SHARE
        play = stage.batch(self._batches, min(max(size, _MIN_BATCH), _MAX_BATCH))
        sums = np.zeros_like(stage.sums)
        for episodes, more in in_order(play, range(BLOCKS), self.threads):
            self._episodes[-1] += episodes
            sums += more
        stage.learn(sums)
        self._batches += 1

    def learn_chart(self, episodes: int, progress: Progress | None = None) -> bool:
        """For up to that many episodes. Returns whether the chart is learned."""
        return self.control.advance(episodes, until_settled=True, progress=progress)

    def advance(self, episodes: int, *, progress: Progress | None = None) -> bool:
        """Play that many more, or the rest of a batch besides. Returns whether it has settled."""
        goal = self.episodes + episodes
        if not self._stages and not self.learn_chart(episodes, progress):
            return False
        began = time.perf_counter()
        while self.episodes < goal and self.learning is not Learning.NOTHING:
            if not self._stages or self._stages[-1].settled:
                self._begin_stage()
            self._play_batch()
            if progress:
                progress(self.episodes)
        self._seconds += time.perf_counter() - began
        return self.learning is Learning.NOTHING

    def snapshot(self) -> CountEstimates:
        known = CountEstimates(
            self.learning,
            (self.control.episodes, *self._episodes),
            self.control.seconds + self._seconds,
            self._chart if self._stages else self.control.snapshot().chart,
        )
        for stage in self._stages:
            match stage:
                case CardValues(effects=effects, errors=errors, tags=tags):
                    known = replace(known, effects=effects.w, effect_errors=errors, tags=tags)
                case Indices(found=found):
                    known = replace(known, indices=found)
                case Ramp(bets=bets, sums=tally):
                    known = replace(known, bets=bets, tally=tally)
                case Trial(sums=tally, worth=worth):
                    known = replace(known, tally=tally + self._stages[-2].sums, worth=worth)
        return known

    def saved(self) -> Saved:
        """Control's own file, with the rest added."""
        facts = {
            "level": self.level,
            "spread": self.spread,
            "episodes": self._episodes[:],
            "batches": self._batches,
            "seconds": self._seconds,
        }
        arrays = {f"counting_{number}": each.saved() for number, each in enumerate(self._stages)}
        return self.control.saved().plus({"counting": facts}, arrays)

    @classmethod
    def recalled(cls, saved: Saved, threads: int = 1) -> "CountingAgent":
        """Damage raises one of `saving.FAULTS`."""
        control, own = (
            new_control(saved.settings, threads),
            Saved(saved.facts["counting"], saved.arrays),
        )
        control.recall(saved)
        agent = cls(control, own.count("level"), own.count("spread"), threads)
        require(control.settings.rules.shoe_size and 1 <= agent.level <= MAX_LEVEL)
        require(1 <= agent.spread <= MAX_BET and len(own.facts["episodes"]) < Learning.NOTHING)
        require(min(own.facts["episodes"], default=0) >= 0)
        for number, episodes in enumerate(own.facts["episodes"]):
            agent._begin_stage()
            stage, agent._episodes[-1] = agent._stages[-1], int(episodes)
            stage.recall(own.array(f"counting_{number}", stage.saved()))
        agent._batches, agent._seconds = own.count("batches"), own.seconds
        return agent
