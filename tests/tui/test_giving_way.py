"""Background work yields its core to the keys."""

import asyncio
import os
import sys
import threading
import weakref
from dataclasses import replace
from functools import partial

import pytest

from engine.game.rules import PRESETS
from engine.play.judge import judge_of
from tests.tui.driver import press, running, screen_text, settle, train
from tui.background import Latest, work
from tui.widgets import right_of_way


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ranks threads")
async def test_a_job_runs_at_a_lower_priority_and_the_keys_keep_theirs():
    before, seen = os.nice(0), []
    async with running() as pilot:
        work(pilot.app, lambda: seen.append(os.nice(0)))
        await pilot.app.workers.wait_for_complete()
    assert seen == [max(before, 5)] and os.nice(0) == before


@pytest.mark.parametrize(("cores", "threads"), [(1, 1), (4, 3)])
async def test_a_race_leaves_the_keys_a_core(cores, threads, monkeypatch):
    asked = []
    monkeypatch.setattr("engine.common.cores.thread_count", lambda: cores)
    monkeypatch.setattr("engine.analysis.race_runner.RaceRunner.__init__", lambda *_, **__: None)
    monkeypatch.setattr(
        "engine.analysis.race_runner.RaceRunner.standings", lambda _, n: asked.append(n) or ()
    )
    async with running() as pilot:
        await press(pilot, "3")
        pilot.app.main.pane.action_race()
        await pilot.app.workers.wait_for_complete()
    assert asked == [threads]


async def test_a_tab_that_waits_for_the_compiler_says_so(monkeypatch):
    monkeypatch.setattr("tui.screens.casino.jobs.table_figures", lambda _: iter(()))

    async def says(words):
        for compiling in (True, False):
            pilot.app.session.note_compiling(compiling)
            await pilot.pause()
            assert (words in screen_text(pilot.app)) == compiling

    async with running() as pilot:
        await train(pilot, 1)
        await says("compiling")
        await press(pilot, "7")
        await says("Compiling for first use")
        await press(pilot, "3")
        lab = pilot.app.main.pane
        lab._race, lab._state, lab._cancel = lab._next_race(), "racing", threading.Event()
        await says("Compiling for first use")


async def test_a_tab_out_of_sight_lets_the_last_rules_solution_go():
    judge_of.clear()  # or the app of an earlier test would share it
    async with running() as pilot:
        await press(pilot, "4", "1")
        app, last = pilot.app, weakref.ref(pilot.app.session.game.judge)
        app.restart(replace(app.session.settings, rules=PRESETS["gym-v0"]))
        await settle(pilot)
        assert last() is None


async def test_a_key_stops_the_solver_in_the_middle_of_a_job(monkeypatch):
    begun, key_came, steps = threading.Event(), threading.Event(), []

    def job():
        begun.set()
        key_came.wait()
        steps.append("went on")

    def wait_it_out(_):
        key_came.wait()
        steps.append("waited")
        right_of_way._ends = 0

    async with running() as pilot:
        for name, value in (("SECONDS", 3600), ("_ends", 0), ("sleep", wait_it_out)):
            monkeypatch.setattr(right_of_way, name, value)
        Latest(pilot.app, lambda _: None).ask("question", job)
        await asyncio.to_thread(begun.wait)
        await pilot.press("y")
        key_came.set()
        await pilot.app.workers.wait_for_complete()
    assert steps == ["waited", "went on"]


async def test_a_worker_that_has_ended_holds_nothing_of_its_job():
    async with running() as pilot:
        large = {"solution"}
        work(pilot.app, partial(len, large))
        [worker], large = pilot.app.workers, weakref.ref(large)
        await settle(pilot)
        assert worker.is_finished and large() is None
