"""The app as a real process, when its terminal, its disk or its database gives trouble."""

import os

import pytest

from tests.tui.terminal import COMMAND, Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def test_the_app_is_drawn_when_errors_go_to_a_file(tmp_path):
    with Terminal("sh", "-c", 'exec "$0" 2>log', COMMAND, cwd=tmp_path) as terminal:
        terminal.wait_for("Dealer", 30)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert (tmp_path / "log").read_text() == ""
