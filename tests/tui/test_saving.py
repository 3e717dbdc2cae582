"""The app as a real process, when its terminal, its disk or its database gives trouble."""

import errno
import json
import os
import re
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager, suppress
from functools import partial

import pytest

from engine.common.folders import database_path
from tests.engine.trouble import locked
from tests.tui.driver import press, running, screen_text, settle
from tests.tui.terminal import COMMAND, Terminal
from tui.cli import run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def test_the_app_is_drawn_when_errors_go_to_a_file(tmp_path):
    with Terminal("sh", "-c", 'exec "$0" 2>log', COMMAND, cwd=tmp_path) as terminal:
        terminal.wait_for("Dealer", 30)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert (tmp_path / "log").read_text() == ""


# Trouble lasts until the app speaks up, or for this long: set it to 30 to try a long outage.
TROUBLE_SECONDS = float(os.environ.get("TROUBLE_SECONDS", "0"))
TALLY = re.compile(r"won (\d+) lost (\d+) pushed (\d+) ")


def play_hand(terminal, played):
    """Deal a hand, unless one is on the table, and stand. Returns how many are over.

    The table's tally says when, since a notice may have an old outcome drawn again.
    """
    terminal.send("nsx")  # x skips the dealer's draws
    end = time.monotonic() + 20
    while not any(sum(map(int, tally)) > played for tally in TALLY.findall(terminal.text)):
        assert time.monotonic() < end
        terminal.read(0.5)
    return played + 1


def launch():
    terminal = Terminal(COMMAND, "--seed", "1")
    terminal.wait_for("Your move")
    return terminal


def hands_in(path):
    with closing(sqlite3.connect(path, timeout=60)) as connection:
        return connection.execute("SELECT count(*) FROM rounds").fetchone()[0]


def wait_until_saved(terminal, hands):
    end = time.monotonic() + 60
    while True:
        with suppress(sqlite3.OperationalError):  # there are no tables yet
            if database_path().exists() and hands_in(database_path()) == hands:
                return
        assert time.monotonic() < end
        terminal.drain(0.05)


@contextmanager
def full_disk(terminal):
    """No file of the app's can take another byte."""
    import resource

    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    pid, size = terminal.process.pid, resource.RLIMIT_FSIZE
    usual = resource.prlimit(pid, size)
    resource.prlimit(pid, size, (100, usual[1]))
    yield
    resource.prlimit(pid, size, usual)


@pytest.mark.parametrize("trouble", [lambda _: locked(database_path()), full_disk])
def test_play_goes_on_through_trouble_and_is_saved_after_it(trouble):
    with launch() as terminal:
        played = play_hand(terminal, 0)
        wait_until_saved(terminal, 1)
        with trouble(terminal):
            end = time.monotonic() + TROUBLE_SECONDS
            terminal.send("c")
            terminal.wait_for("Cannot write", 30)
            while played < 4 or time.monotonic() < end:
                played = play_hand(terminal, played)
            terminal.send("5")
            terminal.wait_for("Your record")
        terminal.wait_for("Saving works again")
        assert hands_in(database_path()) == played


async def test_quitting_asks_first_if_hands_can_be_written_nowhere(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with running(path=tmp_path / "saved") as pilot:
        monkeypatch.setattr("engine.storage.file.DatabaseFile.write", full)
        monkeypatch.setattr("engine.storage.journal.Journal._open", full)
        exits = []
        monkeypatch.setattr(pilot.app, "exit", lambda **_: exits.append("Not saved" in shown()))
        shown = partial(screen_text, pilot.app)
        await press(pilot, "s", "x", "q")
        assert "Not saved yet" in shown() and not exits
        pilot.app.session.database.sync()
        await settle(pilot)
        assert "Not saving" in shown()
        await press(pilot, "q")
        assert exits == [True]
        await press(pilot, "enter")  # Stay has the focus
        assert exits == [True]
        await press(pilot, "q", "shift+tab", "enter")
        assert len(exits) == 2
        monkeypatch.undo()
        assert "Not saved yet" not in shown() and not pilot.app.session.database.would_lose_play


async def test_a_folder_that_takes_nothing_is_named_before_play_and_until_it_does(tmp_path):
    (blocked := tmp_path / "file").touch()
    async with running(path=blocked / "saved") as pilot:
        app, database = pilot.app, pilot.app.session.database
        [notice] = app._notifications
        assert str(blocked) in notice.message and "BLACKJACK_TUI_HOME" in notice.message
        app.clear_notifications()
        await press(pilot, "s", "x", "5")
        assert "Not saving" in screen_text(app)
        blocked.unlink()
        database.sync()
        await settle(pilot)
        assert "Not saving" not in screen_text(app) and hands_in(database.path) == 1


@pytest.mark.parametrize("ending", ["q", "kill"])
def test_hands_played_under_a_lock_outlive_the_app(ending, capsys):
    with launch() as terminal:
        wait_until_saved(terminal, 0)
        with locked(database_path()):
            play_hand(terminal, play_hand(terminal, 0))
            if ending == "q":
                terminal.send("q")
                terminal.wait_for("go in at the next launch")
            else:
                terminal.process.kill()
            terminal.wait_for_exit()
    assert run(["stats", "--json"]) == 0 and json.loads(capsys.readouterr().out)["hands"] == 2
    assert hands_in(database_path()) == 2


def test_after_a_closed_terminal_the_database_alone_holds_every_hand(tmp_path):
    with launch() as terminal:
        wait_until_saved(terminal, 0)
        with locked(database_path()):  # so that they are still unsaved a moment before the end
            play_hand(terminal, play_hand(terminal, 0))
        terminal.hang_up()
        terminal.wait_for_exit()
    assert hands_in(shutil.copy(database_path(), tmp_path / "copy")) == 2
