"""The training and the trainer's thread."""

import math
import threading
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

from engine.game.rules import PRESETS
from engine.learning.runtime import compiled
from engine.learning.runtime.agents import new_control
from engine.learning.settings import Settings
from engine.live.memory import Memory
from engine.live.report import Phase
from engine.live.trainer import Trainer
from engine.live.training import Training


class Watcher:
    def __init__(self, settings, memory=None):
        self._changed = threading.Event()
        self.trainer = Trainer(settings, self._changed.set, memory)

    def until(self, holds):
        while not holds(status := self.trainer.status):
            assert self._changed.wait(120), "the trainer went quiet"
            self._changed.clear()
        return status


@pytest.fixture
def watcher():
    watcher = Watcher(Settings(seed=9))
    yield watcher
    watcher.trainer.stop()


def episodes(status):
    return status.report.control.episodes if status.report else 0


def test_it_steps_then_settles_on_the_command_lines_table_and_can_keep_going(watcher):
    trainer = watcher.trainer
    trainer.one_step()
    trainer.start()
    assert watcher.until(episodes).phase is Phase.PAUSED
    trainer.one_step()
    assert episodes(watcher.until(lambda status: episodes(status) > 1)) == 2

    trainer.toggle_flat_out()
    report = watcher.until(lambda status: status.phase is Phase.SETTLED).report
    alone = new_control(Settings(seed=9))
    alone.advance(10**9, until_settled=True)
    assert np.array_equal(report.control.entries, alone.snapshot().entries)
    assert np.nanmax(report.prediction.errors) < 0.005
    assert report.milestones[-1].wrong_cells == 0

    trainer.one_step()
    watcher.until(lambda status: episodes(status) == alone.episodes + 1)
    trainer.toggle_pause()
    again = episodes(watcher.until(lambda status: status.phase is Phase.SETTLED))
    trainer.keep_going()
    assert watcher.until(lambda status: episodes(status) > again).phase is Phase.RUNNING
    trainer.toggle_pause()
    trainer.restart(Settings(method="epsilon-soft"))
    report = watcher.until(lambda status: status.report).report
    assert (report.settings.method, report.control.episodes) == ("epsilon-soft", 0)


def test_it_learns_the_same_in_python_until_its_machine_code_comes(tmp_path, monkeypatch):
    def marks(report):
        return [(each.episodes, each.rates) for each in report.milestones]

    settings, come = Settings(seed=9), threading.Event()
    straight = Training(settings)
    straight.compile()
    monkeypatch.setattr(compiled, "_by_outline", {})
    monkeypatch.setattr(compiled, "_elsewhere", SimpleNamespace(import_first=come.wait))
    watcher = Watcher(settings, Memory(tmp_path))
    trainer = watcher.trainer
    trainer.toggle_flat_out()
    trainer.start()
    report = watcher.until(episodes).report
    assert report.in_python and report.milestones[0].rates is None and not trainer._is_unsaved()

    trainer.toggle_pause()
    come.set()
    report = watcher.until(lambda status: not status.report.in_python).report
    assert all(each.rates for each in report.milestones) and episodes(trainer.status) < 20_000
    trainer.toggle_pause()
    report = watcher.until(lambda status: episodes(status) > 20_000).report
    trainer.stop(5)

    straight.advance(report.control.episodes)
    assert np.array_equal(report.control.entries, straight.report().control.entries)
    assert marks(report) == marks(straight.report())


@pytest.mark.parametrize("held", [False, True])
def test_a_restart_lets_the_last_run_go(watcher, held):
    trainer = watcher.trainer
    trainer.start()
    watcher.until(episodes)
    last = weakref.ref(trainer._run)
    trainer.hold(held)
    trainer.restart(Settings(seed=10))
    assert trainer._dropped.wait(120) and last() is None


def test_a_failure_is_reported_and_a_restart_recovers(watcher, monkeypatch):
    monkeypatch.setattr(Training, "advance", lambda *_: 1 / 0)
    watcher.trainer.start()
    assert "ZeroDivisionError" in watcher.until(lambda s: s.phase is Phase.FAILED).failure
    monkeypatch.undo()
    watcher.trainer.restart(Settings())
    assert watcher.until(episodes).phase is Phase.RUNNING


def test_the_pace_has_ends(watcher):
    for steps, speed in ((20, math.inf), (-1, 8), (-20, 1 / 256)):
        watcher.trainer.change_speed(steps)
        assert watcher.trainer.status.speed == speed


def test_the_predictions_error_leaves_out_cells_that_a_casino_never_asks_about():
    training = Training(Settings(PRESETS["european"]))
    training.advance(3_000_000)
    assert training.report().prediction_errors[-1][1] < 0.03


@pytest.mark.parametrize(("method", "win_rate"), [("adaptive", 0.432), ("epsilon-soft", 0.41)])
def test_win_rates_come_from_ordinary_deals(method, win_rate):
    training = Training(Settings(method=method))
    training.advance(1_000_000)
    assert training.report().milestones[-1].rates[2] == pytest.approx(win_rate, abs=0.012)
