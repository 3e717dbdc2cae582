"""The background thread that runs a training at a pace, and the commands that steer it."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.learning.saving import FAULTS
from engine.learning.settings import Settings
from engine.live.memory import Memory
from engine.live.pace import SPEEDS, watchable_rate
from engine.live.report import Phase, Status

if TYPE_CHECKING:
    from engine.live.training import Training

_FRAME = 0.125  # seconds between reports
_SLICE = 200_000  # episodes between looks at the commands
_KEEP_SECONDS = 10  # between saves while it runs, which is all that a killed app loses


class Trainer:
    """Commands may come from any thread. `changed` is called when `status` has been replaced."""

    def __init__(
        self,
        settings: Settings,
        changed: Callable[[], object],
        memory: Memory | None = None,
        *,
        recall: bool = True,
    ) -> None:
        """With `recall`, it begins from the agent that the memory has for these settings."""
        self._memory, self._recall = memory, recall
        self._kept, self._kept_at = 0, time.monotonic()  # the episodes last saved, and when
        self._thread: threading.Thread | None = None
        self.status = Status(settings)
        self._changed = changed
        self._commands = threading.Condition()
        self._training: Training | None = None
        self._restart = True
        self._paused = self._endless = self._stopping = False
        self._steps = 0
        self._owed = 0.0

    def start(self) -> None:
        # A daemon, so that quitting never waits for a compile.
        self._thread = threading.Thread(target=self._work, name="trainer", daemon=True)
        self._thread.start()

    def stop(self, patience: float = 0.0) -> None:
        """Waits up to that many seconds for the agent to be saved."""
        with self._commands:
            self._stopping = True
            self._commands.notify()
        if self._thread and self._training and self._training.episodes > self._kept:
            self._thread.join(patience)

    def restart(self, settings: Settings, *, recall: bool = False) -> None:
        with self._commands:
            self._recall = recall
            self._restart, self._endless, self._steps = True, False, 0
            self._publish(settings=settings, phase=Phase.LOADING, report=None, failure="")

    def toggle_pause(self) -> None:
        with self._commands:
            self._paused = not self._paused
            self._publish()

    def one_episode(self) -> None:
        with self._commands:
            self._paused, self._steps = True, self._steps + 1
            self._publish()

    def change_speed(self, steps: int) -> None:
        index = SPEEDS.index(self.status.speed) + steps
        self._run_at(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])

    def toggle_flat_out(self) -> None:
        self._run_at(1.0 if self.status.speed == math.inf else math.inf)

    def keep_going(self) -> None:
        with self._commands:
            self._endless = True
            self._run_at(self.status.speed)

    def _run_at(self, speed: float) -> None:
        with self._commands:
            self._paused = False
            self._publish(speed=speed)

    def _phase(self) -> Phase:
        if self.status.failure:
            return Phase.FAILED
        if self._restart or not self._training:
            return Phase.LOADING
        if self._training.done and not self._endless:
            return Phase.SETTLED if self._training.settled else Phase.STOPPED
        return Phase.PAUSED if self._paused else Phase.RUNNING

    def _publish(self, **changes: object) -> None:
        """Call it holding `_commands`."""
        self.status = replace(self.status, **changes)  # type: ignore[arg-type]
        self.status = replace(self.status, phase=self._phase())
        self._commands.notify()
        self._changed()

    def _publish_result(self, **changes: object) -> None:
        with self._commands:
            if not self._restart:  # otherwise it belongs to a training that has been dropped
                self._publish(**changes)

    def _keep(self) -> None:
        training, self._kept_at = self._training, time.monotonic()
        if self._memory and training and training.episodes > self._kept and not self.status.failure:
            self._memory.keep(training.settings, training.saved())
            self._kept = training.episodes

    def _begin(self, settings: Settings, recall: bool) -> "Training":
        from engine.live.training import Training  # loads the solver

        if recall and self._memory and (saved := self._memory.recall(settings)):
            with suppress(*FAULTS):
                return Training.recalled(settings, saved)
            self._memory.forget(settings)
        training = Training(settings)
        training.compile()
        return training

    def _current_training(self) -> "Training":
        if self._restart:
            self._keep()
        with self._commands:
            if self._restart:
                self._restart, self._training = False, None
            settings, recall = self.status.settings, self._recall
        if self._training is None:
            self._training = self._begin(settings, recall)
            self._kept = self._training.episodes
        self._training.keep_going(self._endless)
        return self._training

    def play(self, episodes: int, *, step: bool = False) -> None:
        """Play some episodes now, on this thread, and report. A step is one more, shown in full."""
        training = self._current_training()
        training.keep_going(self._endless or training.done)
        training.advance(episodes)
        training.keep_going(self._endless)
        if step:
            training.step()
        self._publish_result(report=training.report())

    def _play_frame(self) -> None:
        training, began = self._current_training(), time.monotonic()
        before, end = training.episodes, began + _FRAME
        rate = watchable_rate(before) * self.status.speed
        self._owed = self._owed % 1 + min(rate * _FRAME, 1e12)
        while self._owed >= 1 and time.monotonic() < end and self._is_running():
            count = int(min(self._owed, _SLICE))
            training.advance(count)
            self._owed -= count
        report = training.report()
        seconds = max(time.monotonic() - began, _FRAME)
        rate = rate if rate < 100 else (training.episodes - before) / seconds
        self._publish_result(report=report, rate=rate)
        with self._commands:
            self._commands.wait_for(lambda: not self._is_running(), end - time.monotonic())

    def _is_running(self) -> bool:
        return not self._stopping and self._phase() is Phase.RUNNING

    def _has_work(self) -> bool:
        stepping = self._steps > 0 and not self.status.failure
        return self._stopping or self._restart or stepping or self._is_running()

    def _work(self) -> None:
        while True:
            with self._commands:
                self._commands.wait_for(self._has_work)
                steps, self._steps = self._steps, 0
            try:
                if self._stopping:
                    self._keep()
                    return
                if steps or self._restart:
                    self.play(max(steps - 1, 0), step=steps > 0)
                else:
                    self._play_frame()
                overdue = time.monotonic() - self._kept_at > _KEEP_SECONDS
                if overdue or self.status.phase in (Phase.SETTLED, Phase.STOPPED):
                    self._keep()
            except Exception as error:
                self._publish_result(failure=f"{type(error).__name__}: {error}")
                if self._stopping:
                    return
