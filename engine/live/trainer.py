"""The background thread that runs a training at a pace, and the commands that steer it."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.learning.settings import Settings
from engine.live.report import Phase, Status

if TYPE_CHECKING:
    from engine.live.training import Training

# The watchable pace starts at a few episodes a second and settles in about half a minute.
_SLOWEST_RATE, _GROWTH = 4.0, 0.55
_SPEEDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1.0, 2.0, 4.0, 8.0, math.inf)
_FRAME = 0.125  # seconds between reports
_SLICE = 200_000  # episodes between looks at the commands


class Trainer:
    """Commands may come from any thread. `changed` is called when `status` has been replaced."""

    def __init__(self, settings: Settings, changed: Callable[[], object]) -> None:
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
        threading.Thread(target=self._work, name="trainer", daemon=True).start()

    def stop(self) -> None:
        with self._commands:
            self._stopping = True
            self._commands.notify()

    def restart(self, settings: Settings) -> None:
        with self._commands:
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
        index = _SPEEDS.index(self.status.speed) + steps
        self._run_at(_SPEEDS[min(max(index, 0), len(_SPEEDS) - 1)])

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

    def _current_training(self) -> "Training":
        with self._commands:
            if self._restart:
                self._restart, self._training = False, None
            settings = self.status.settings
        if self._training is None:
            from engine.live.training import Training  # loads numba

            self._training = Training(settings)
        self._training.keep_going(self._endless)
        return self._training

    def play(self, episodes: int) -> None:
        """Play some episodes now, on this thread, and report."""
        training = self._current_training()
        training.keep_going(self._endless or training.done)
        training.advance(episodes)
        training.keep_going(self._endless)
        self._publish_result(report=training.report())

    def _play_frame(self) -> None:
        training, began = self._current_training(), time.monotonic()
        before, end = training.episodes, began + _FRAME
        rate = max(_SLOWEST_RATE, _GROWTH * before) * self.status.speed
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
            if self._stopping:
                return
            try:
                if steps or self._restart:
                    self.play(steps)
                else:
                    self._play_frame()
            except Exception as error:
                self._publish_result(failure=f"{type(error).__name__}: {error}")
