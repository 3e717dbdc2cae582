"""A short tour that uses every dependency. CI runs it again at their lowest allowed versions."""

import os
import subprocess

import pytest

from tests.tui.terminal import COMMAND, Terminal
from tui.cli import _COMPILING


@pytest.mark.parametrize(
    "line",
    [
        "train --rules vegas-strip --episodes 9k",
        "predict --env Blackjack-v1 --episodes 99 --plot 7",
        "train --env BlackjackTUI-v0 --rules european --episodes 99",
        "solve --out figure.pdf --json",
        "completion bash",
        "stats",
    ],
)
def test_a_command(line, monkeypatch, tmp_path):
    if os.name == "posix":  # so that platformdirs is asked where the data goes
        monkeypatch.delenv("BLACKJACK_TUI_HOME")
        for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
            monkeypatch.setenv(name, str(tmp_path))
    ended = subprocess.run([COMMAND, *line.split()], cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == 0 and ended.stderr in ("", f"{_COMPILING}\n")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_app(home):
    with Terminal(COMMAND, "--player", "T,9", "--dealer", "T,7", "--seed", "1") as terminal:
        terminal.wait_for("Your move")
        tour = [("s", "is right|was best"), ("2", "Export"), ("3", "Race"), ("4", "Deck")]
        tour += [("hs" * 4, "was best|should|✗"), ("5", "Reset"), ("6", "darts"), ("o", "Cancel")]
        for keys, shown in tour:
            terminal.send(keys)
            terminal.wait_for(shown, 30)
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0
