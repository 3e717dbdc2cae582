"""The runner of the app's own training, which goes episode by episode."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from engine.common.cores import spare_cores
from engine.learning.saving import FAULTS, Saved
from engine.learning.settings import Settings
from engine.live.memory import Memory
from engine.live.pace import watchable_rate
from engine.live.report import Report
from engine.live.runner import FRAME, Runner

if TYPE_CHECKING:
    from engine.live.training import Training

_SLICE = 200_000 * spare_cores()  # episodes between looks at the commands
# Plain Python holds the GIL, so it gets short slices, and a small share of the time.
_PYTHON_SLICE, _PYTHON_SHARE = 10, 0.2
_LONGEST_FRAME = 1.0  # seconds, with its rest


class Trainer(Runner["Training", Report]):
    _owed = 0.0

    def keep_going(self) -> None:
        with self._commands:
            self._endless = True
            self._run_at(self.status.speed)

    def _save(self, run: "Training", memory: Memory) -> None:
        memory.keep(run.settings, run.saved())

    def _begin(self, settings: Settings, recall: bool) -> "Training":
        from engine.live.training import Training  # loads the solver

        if recall and self._memory and (saved := self._memory.recall(settings)):
            with suppress(*FAULTS):
                return Training.recalled(settings, saved)
            self._memory.forget(settings)
        training = Training(settings)
        training.compile(self._report_again)
        return training

    def _is_unsaved(self) -> bool:
        """A few seconds' episodes are not worth saving without their milestones' rates."""
        run = self._run
        return bool(run and not run.in_python and super()._is_unsaved())

    def play(self, episodes: int, *, step: bool = False) -> None:
        """Play some episodes now, on this thread, and report. A step is one more, shown in full."""
        training = self._current_run()
        if episodes or step:  # a remembered agent that only reports needs no loops
            training.compile(self._report_again)
        training.keep_going(self._endless or training.done)
        training.advance(episodes)
        training.keep_going(self._endless)
        if step:
            training.step()
        self._publish_result(report=training.report())

    def saved_control(self) -> Saved:
        """A copy of what control has learned, for another thread. It may have to be recalled."""
        with self._playing:
            self.play(0)
            assert self._run
            return self._run.control.saved()

    def _play_steps(self, steps: int) -> None:
        self.play(max(steps - 1, 0), step=steps > 0)

    def _play_frame(self) -> float:
        training = self._current_run()
        training.compile(self._report_again)
        training.keep_going(self._endless)
        before, began = training.episodes, time.monotonic()
        most, share = (_PYTHON_SLICE, _PYTHON_SHARE) if training.in_python else (_SLICE, 1.0)
        rate, end = watchable_rate(before) * self.status.speed, began + share * FRAME
        self._owed = self._owed % 1 + min(rate * FRAME, 1e12)
        while self._owed >= 1 and time.monotonic() < end and self._is_running():
            count = int(min(self._owed, most))
            training.advance(count)
            self._owed -= count
        rested = min((time.monotonic() - began) / share, _LONGEST_FRAME)  # a slice may overrun
        report = training.report()
        seconds = max(time.monotonic() - began, FRAME, rested)
        rate = rate if rate < 100 else (training.episodes - before) / seconds
        self._publish_result(report=report, rate=rate)
        return began + seconds
