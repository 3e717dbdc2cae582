"""A background thread that plays a run at a pace, and the commands that steer it."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Generic, Protocol, TypeVar

from engine.learning.settings import Settings
from engine.live.memory import Memory
from engine.live.pace import SPEEDS
from engine.live.report import AnyReport, Phase, Status

FRAME = 0.125  # seconds between reports
_DROP_SECONDS = 2  # to save a run and let it go; nothing waits longer for that
_KEEP_SECONDS = 10  # between saves while it runs, which is all that a killed app loses


class Run(Protocol):
    @property
    def episodes(self) -> int: ...

    @property
    def done(self) -> bool: ...

    @property
    def settled(self) -> bool: ...


AnyRun = TypeVar("AnyRun", bound=Run)


class Runner(ABC, Generic[AnyRun, AnyReport]):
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
        self.status: Status[AnyReport] = Status(settings)
        self._changed = changed
        self._commands = threading.Condition()
        self._playing = threading.RLock()  # whoever holds it may touch the run
        self._run: AnyRun | None = None
        self._restart = True
        self._dropped = threading.Event()  # no run of earlier settings is left
        self._dropped.set()
        self._paused = self._held = self._endless = self._stopping = self._stale = False
        self._steps = 0

    @abstractmethod
    def _begin(self, settings: Settings, recall: bool) -> AnyRun: ...

    @abstractmethod
    def _save(self, run: AnyRun, memory: Memory) -> None: ...

    @abstractmethod
    def _play_steps(self, steps: int) -> None:
        """That many single steps, which may be none, and a report."""

    @abstractmethod
    def _play_frame(self) -> float:
        """Play a little, and report. Returns the time by which that was due."""

    def start(self) -> None:
        # A daemon, so that quitting never waits for a compile.
        self._thread = threading.Thread(target=self._work, name=type(self).__name__, daemon=True)
        self._thread.start()

    def stop(self, patience: float = 0.0) -> None:
        """Waits up to that many seconds for the agent to be saved."""
        with self._commands:
            self._stopping = True
            self._commands.notify()
        if self._thread and self._is_unsaved():
            self._thread.join(patience)

    def restart(self, settings: Settings, *, recall: bool = False) -> None:
        with self._commands:
            self._recall = recall
            self._dropped.clear()
            self._restart, self._endless, self._steps = True, False, 0
            self._publish(settings=settings, phase=Phase.LOADING, report=None, failure="")

    def wait_for_room(self) -> None:
        """After a restart, until the last run's memory is free. For another thread."""
        if self._thread:
            self._dropped.wait(_DROP_SECONDS)

    def hold(self, held: bool) -> None:
        """While another run is being watched, this one is saved and waits, paused or not."""
        with self._commands:
            self._held = held
            self._commands.notify()

    def note_compiling(self, compiling: bool) -> None:
        with self._commands:
            self._publish(compiling=compiling)

    def _report_again(self) -> None:
        """Even if it is paused."""
        with self._commands:
            self._stale = True
            self._commands.notify()

    def toggle_pause(self) -> None:
        with self._commands:
            self._paused = not self._paused
            self._publish()

    def one_step(self) -> None:
        with self._commands:
            self._paused, self._steps = True, self._steps + 1
            self._publish()

    def change_speed(self, steps: int) -> None:
        index = SPEEDS.index(self.status.speed) + steps
        self._run_at(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])

    def toggle_flat_out(self) -> None:
        self._run_at(1.0 if self.status.speed == math.inf else math.inf)

    def _run_at(self, speed: float) -> None:
        with self._commands:
            self._paused = False
            self._publish(speed=speed)

    def _phase(self) -> Phase:
        if self.status.failure:
            return Phase.FAILED
        if self._restart or not self._run:
            return Phase.LOADING
        if self._run.done and not self._endless:
            return Phase.SETTLED if self._run.settled else Phase.STOPPED
        return Phase.PAUSED if self._paused else Phase.RUNNING

    def _publish(self, **changes: object) -> None:
        """Call it holding `_commands`."""
        self.status = replace(self.status, **changes)  # type: ignore[arg-type]
        self.status = replace(self.status, phase=self._phase())
        self._commands.notify()
        self._changed()

    def _publish_result(self, **changes: object) -> None:
        with self._commands:
            if not self._restart:  # otherwise it belongs to a run that has been dropped
                self._publish(**changes)

    def _is_unsaved(self) -> bool:
        run = self._run
        return bool(run and run.episodes > self._kept and not self.status.failure)

    def _keep(self) -> None:
        run, self._kept_at = self._run, time.monotonic()
        if run and self._is_unsaved():
            if self._memory:
                self._save(run, self._memory)
            self._kept = run.episodes

    def _drop(self) -> None:
        self._keep()
        with self._commands:
            self._run = None
            self._dropped.set()

    def _current_run(self) -> AnyRun:
        if self._restart:
            self._drop()
        with self._commands:
            if self._restart:
                self._restart, self._run = False, None
                self._dropped.set()
            settings, recall = self.status.settings, self._recall
        if self._run is None:
            self._run = self._begin(settings, recall)
            self._kept = self._run.episodes
        return self._run

    def _rest_until(self, due: float) -> None:
        speed = self.status.speed
        with self._commands:
            self._commands.wait_for(
                lambda: not self._is_running() or self.status.speed != speed,
                due - time.monotonic(),
            )

    def _is_running(self) -> bool:
        return not (self._stopping or self._held) and self._phase() is Phase.RUNNING

    def _has_work(self) -> bool:
        stepping = self._steps > 0 and not self.status.failure
        waits = self._restart or self._stale or self._is_running()
        due = (self._is_unsaved() or not self._dropped.is_set()) if self._held else waits
        return self._stopping or stepping or due

    def _take_turn(self, steps: int, stale: bool) -> float:
        """Returns the time to rest until."""
        due = 0.0
        if steps or (self._restart and not self._held):
            self._play_steps(steps)
        elif self._is_running():
            due = self._play_frame()
        elif stale and not self.status.failure:
            self._play_steps(0)
        if self._held and self._restart:
            self._drop()
        overdue = time.monotonic() - self._kept_at > _KEEP_SECONDS
        if overdue or self._held or self.status.phase in (Phase.SETTLED, Phase.STOPPED):
            self._keep()
        return due

    def _work(self) -> None:
        while True:
            with self._commands:
                self._commands.wait_for(self._has_work)
                steps, self._steps = self._steps, 0
                stale, self._stale = self._stale, False
            try:
                with self._playing:
                    if self._stopping:
                        self._keep()
                        return
                    due = self._take_turn(steps, stale)
                self._rest_until(due)
            except Exception as error:
                self._kept = self._run.episodes if self._run else 0  # it cannot be trusted
                self._publish_result(failure=f"{type(error).__name__}: {error}")
                if self._stopping:
                    return
