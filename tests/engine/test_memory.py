"""The trainer remembers its agents."""

import os
from dataclasses import replace

import numpy as np
import pytest

import engine
from engine.game.rules import rules_named
from engine.learning.saving import read_saved, saved_bytes
from engine.learning.settings import Settings
from engine.live import memory as memory_module
from engine.live.memory import Memory
from engine.live.report import Phase
from engine.live.trainer import Trainer
from engine.live.training import Training
from tests.engine.test_live import Watcher

SETTINGS = Settings(seed=1)


@pytest.fixture
def memory(tmp_path):
    return Memory(tmp_path)


def launch(memory, settings=SETTINGS, episodes=0, **options):
    """The report of a run that plays that many episodes, and is then stopped."""
    trainer = Trainer(settings, lambda: None, memory, **options)
    trainer.play(episodes)
    trainer.toggle_pause()
    trainer.start()
    trainer.stop(patience=60)
    return trainer.status.report


def history(report):
    marks = [(m.episodes, m.expected_return, m.wrong_cells, m.rates) for m in report.milestones]
    return marks, report.prediction_errors, [m.q[165].tobytes() for m in report.milestones]


def test_the_next_launch_goes_on_as_if_there_had_been_no_break(memory):
    assert not launch(memory, episodes=5500).remembered
    again, unbroken = launch(memory, Settings(seed=2), 4500), launch(None, episodes=10_000)
    assert again.remembered and again.settings.seed == 1
    assert history(again) == history(unbroken)
    for agent in ("control", "prediction"):
        assert np.array_equal(getattr(again, agent).entries, getattr(unbroken, agent).entries)


def test_each_choice_has_its_own_agent_but_a_cut_card_is_no_choice(memory):
    deep, shallow = (rules_named(f"single-deck cut_card={cut}") for cut in (40, 10))
    launch(memory, Settings(deep), 100)
    back = launch(memory, Settings(shallow))
    assert (back.control.episodes, back.settings.rules) == (100, shallow)
    assert not launch(memory, Settings(deep, gamma=0.9)).remembered
    assert not launch(memory, SETTINGS).remembered


def test_learning_again_replaces_an_agent_only_with_a_better_one(memory):
    launch(memory, episodes=500)
    for episodes, kept in ((100, 500), (900, 900)):
        assert launch(memory, episodes=episodes, recall=False).control.episodes == episodes
        assert launch(memory).control.episodes == kept


def test_a_change_of_settings_keeps_the_agent_that_it_leaves(memory):
    trainer = Trainer(SETTINGS, lambda: None, memory)
    trainer.play(300)
    for settings, episodes in ((replace(SETTINGS, gamma=0.5), 0), (SETTINGS, 300)):
        trainer.restart(settings, recall=True)
        trainer.play(0)
        assert trainer.status.report.control.episodes == episodes


def test_a_settled_agent_is_kept_at_once_and_comes_back_settled(memory, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.learning.estimates._SETTLED_ERROR", 0.02)  # of prediction
    watcher = Watcher(SETTINGS, memory)
    watcher.trainer.toggle_flat_out()
    watcher.trainer.start()
    settled = watcher.until(lambda status: status.phase is Phase.SETTLED).report
    watcher.trainer.stop(patience=60)
    trainer = Trainer(SETTINGS, lambda: None, memory)
    trainer.play(0)
    assert trainer.status.phase is Phase.SETTLED
    [file] = tmp_path.glob("*.npz")
    assert engine.train(resume=file).episodes == settled.control.episodes


@pytest.mark.parametrize("inside", [False, True])
def test_a_damaged_agent_is_learned_again(memory, tmp_path, inside):
    launch(memory, episodes=500)
    [file] = tmp_path.glob("*.npz")
    file.write_bytes(saved_bytes(read_saved(file).plus({"tracks": 7}, {})) if inside else b"PK?")
    assert not launch(memory, episodes=10).remembered
    assert launch(memory).control.episodes == 10


def test_a_folder_that_cannot_be_written_stops_nothing(tmp_path):
    (tmp_path / "file").touch()
    assert launch(Memory(tmp_path / "file" / "agents"), episodes=10).control.episodes == 10


def test_only_recent_agents_are_kept(memory, tmp_path, monkeypatch):
    monkeypatch.setattr(memory_module, "RECENT", 2)
    choices = [replace(SETTINGS, gamma=gamma) for gamma in (0.1, 0.2, 0.3)]
    for settings in choices:
        for file in tmp_path.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 100))
        memory.recall(choices[0])
        memory.keep(settings, Training(settings).saved())
    assert [bool(memory.recall(settings)) for settings in choices] == [True, False, True]
