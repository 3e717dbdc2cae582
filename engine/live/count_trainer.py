"""The runner of a counting agent. It is held until someone looks, and loads nothing till then."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.charts.systems import USUAL_SPREAD
from engine.common.cores import spare_cores
from engine.learning.counting.tags import MAX_LEVEL
from engine.learning.saving import FAULTS, require
from engine.learning.settings import Settings
from engine.live.memory import Memory
from engine.live.pace import BATCH_SECONDS
from engine.live.report import Status
from engine.live.runner import FRAME, Runner
from engine.live.trainer import Trainer

if TYPE_CHECKING:
    from engine.learning.counting.agent import CountingAgent
    from engine.learning.runtime.control import Control
    from engine.live.count_report import CountReport, LearnedSystem
    from engine.live.count_training import CountTraining

LEVELS = tuple(range(1, MAX_LEVEL + 1))


def _plain(settings: Settings) -> Settings:
    """A count needs the best chart, which other methods and a discount do not promise."""
    return Settings(settings.rules, seed=settings.seed)


class CountTrainer(Runner["CountTraining", "CountReport"]):
    """It goes on from the chart that `trainer` has learned, if that was learned the plain way."""

    status: "Status[CountReport]"

    def __init__(
        self,
        trainer: Trainer,
        level: int,
        changed: Callable[[], object],
        memory: Memory | None = None,
        *,
        recall: bool = True,
    ) -> None:
        super().__init__(_plain(trainer.status.settings), changed, memory, recall=recall)
        self._trainer, self.level, self._held = trainer, level, True
        self._may_recall = recall
        self._learned: tuple[Settings, LearnedSystem] | None = None
        self._last_chart: tuple[Settings, Control] | None = None

    def restart(self, settings: Settings, *, recall: bool = False) -> None:
        super().restart(_plain(settings), recall=recall)

    def next_level(self) -> None:
        with self._commands:
            self.level = LEVELS[self.level % len(LEVELS)]
            self.restart(self.status.settings, recall=self._may_recall)

    def learned_system(self) -> "LearnedSystem | None":
        """The last to settle under these rules, or else a remembered one, of any level.

        Recalling one takes a second or so, so call it off the UI thread.
        """
        from engine.live.count_report import LearnedSystem

        settings = self.status.settings
        if (latest := self._learned) and latest[0].rules == settings.rules:
            return latest[1]
        for level in dict.fromkeys((self.level, *LEVELS[::-1])) if self._may_recall else ():
            agent = self._recalled(settings, level)
            if agent and (learned := LearnedSystem.of(agent.snapshot())):
                self._learned = settings, learned
                return learned
        return None

    def _save(self, run: "CountTraining", memory: Memory) -> None:
        memory.of_counting(run.agent.level).keep(run.agent.settings, run.agent.saved())

    def _recalled(self, settings: Settings, level: int) -> "CountingAgent | None":
        from engine.learning.counting.agent import CountingAgent

        memory = self._memory and self._memory.of_counting(level)
        if memory and (saved := memory.recall(settings)):
            with suppress(*FAULTS):
                # The same game may go by another name, so it takes these rules for its own.
                own = replace(settings, seed=saved.settings.seed).facts()
                agent = CountingAgent.recalled(saved.plus({"settings": own}, {}), spare_cores())
                require(agent.level == level)
                return agent
            memory.forget(settings)
        return None

    def _control(self, settings: Settings, before: "Control | None") -> "Control":
        """A copy of whichever has learned more of the chart: the app's agent, or the last run."""
        from engine.learning.runtime.agents import new_control

        known = [before.saved()] if before else []
        own = self._trainer.status
        if replace(own.settings, prediction=settings.prediction) == settings and not own.failure:
            known.append(self._trainer.saved_control())
        saved = max(known, key=lambda each: each.count("episodes"), default=None)
        if not saved or saved.facts["settings"]["rules"] != settings.rules.name:  # just changed
            return new_control(settings, spare_cores())
        control = new_control(replace(settings, seed=saved.settings.seed), spare_cores())
        control.recall(saved)
        return control

    def _begin(self, settings: Settings, recall: bool) -> "CountTraining":
        from engine.learning.counting.agent import CountingAgent
        from engine.live.count_training import CountTraining

        level, last = self.level, self._last_chart
        agent = self._recalled(settings, level) if recall else None
        remembered = agent is not None
        if not agent:
            control = self._control(settings, last[1] if last and last[0] == settings else None)
            agent = CountingAgent(control, level, USUAL_SPREAD, spare_cores())
        self._last_chart = settings, agent.control
        return CountTraining(agent, self._show_referee, remembered=remembered)

    def _show_referee(self) -> None:
        with self._commands:
            if (run := self._run) and (report := self.status.report):
                self._publish_result(report=replace(report, exact=run.referee.exact))

    def _report(self, run: "CountTraining", **changes: object) -> None:
        from engine.live.count_report import LearnedSystem

        report = run.report()
        if learned := LearnedSystem.of(report.known):
            self._learned = report.settings, learned
        with self._commands:  # the referee may have spoken meanwhile
            self._publish_result(report=replace(report, exact=run.referee.exact), **changes)

    def play(self, batches: int, *, refereed: bool = False) -> None:
        """Play some batches now, on this thread, and report, if need be waiting for the solver."""
        run = self._current_run()
        for _ in range(batches):
            if not run.done:
                run.play_batch()
        self._report(run)
        if refereed:
            run.referee.wait()

    def _play_steps(self, steps: int) -> None:
        self.play(steps)

    def _play_frame(self) -> float:
        run, began = self._current_run(), time.monotonic()
        before, due = run.episodes, began
        while max(due, time.monotonic()) < began + FRAME and self._is_running():
            due += BATCH_SECONDS[run.agent.learning] / self.status.speed
            run.play_batch()
        seconds = max(due, time.monotonic(), began + FRAME) - began
        self._report(run, rate=(run.episodes - before) / seconds)
        return due
