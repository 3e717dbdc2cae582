"""A user's own learner, in the Lab and on the command line."""

import asyncio
import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.learners import FAILING, HANGING, eventually, hanging_has_ended
from tests.tui.driver import press, running, screen_text, settle
from tests.tui.terminal import COMMAND
from tui.cli import run

posix = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@posix
async def test_the_lab_cancels_one_that_hangs_and_reports_one_that_fails(capfd):
    Path("my.py").write_text(HANGING)
    async with running() as pilot:
        await press(pilot, "3", "s")
        fields = {f"entrant{index}": "" for index in (1, 2, 3)}
        for name, value in (fields | {"entrant0": "agent=my.py:Learner", "seeds": "1"}).items():
            pilot.app.screen.query_one(f"#{name}").value = value
        await pilot.press("enter")
        await asyncio.to_thread(eventually, Path("pids").exists)
        await press(pilot, "x")
        assert "Cancelled · 0 of 1" in screen_text(pilot.app)
        eventually(hanging_has_ended)
        assert "printed by" not in "".join(capfd.readouterr())

        Path("my.py").write_text(FAILING)
        await press(pilot, "enter")
        await settle(pilot)
        assert "my.py, line 5: KeyError: '[/bold]'" in screen_text(pilot.app)
    async with running() as pilot:
        await press(pilot, "3")
        assert "Learner" not in screen_text(pilot.app)


@pytest.mark.skipif(not Path("/proc").exists(), reason="only Linux ends a call that holds the GIL")
def test_ctrl_c_leaves_no_process():
    Path("my.py").write_text(HANGING)
    command = [COMMAND, "compare", "agent=my.py", "--seeds", "1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        eventually(Path("pids").exists)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[0] == b""
    eventually(hanging_has_ended)


def test_one_with_no_values_is_drawn_without_them(capsys):
    Path("my.py").write_text(FAILING.replace("{}[", "["))
    assert run(["compare", "agent=my.py:Learner", "--seeds", "1", "--episodes", "9"]) == 0
    *_, row, note = capsys.readouterr().out.splitlines()
    assert row.startswith("Learner ") and row.endswith("–") and "no RMS error" in note
