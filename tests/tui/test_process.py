"""The installed command as a real process."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from engine.common.folders import database_path
from tests.learners import eventually, is_running
from tests.tui.terminal import COMMAND, ENDINGS, Terminal
from tui.cli import run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
ROOT = Path(__file__).parents[2]
LEAVE_FULL_SCREEN = b"\x1b[?1049l"


@pytest.mark.parametrize(("ending", "status"), zip(ENDINGS, (0, 0, 143, None), strict=True))
def test_it_ends_even_while_compiling(ending, status, tmp_path):
    cache = tmp_path / "cold"
    with Terminal(NUMBA_CACHE_DIR=str(cache)) as terminal:
        terminal.wait_for(r"[1-9]\d* episodes[^\n]* compiling")  # it learns meanwhile
        while not (compilers := psutil.Process(terminal.process.pid).children()):
            terminal.read(0.02)
        ENDINGS[ending](terminal)
        ended = terminal.wait_for_exit()
        terminal.master is None or terminal.read(0)
        assert status is None or (ended == status and LEAVE_FULL_SCREEN in terminal.output)
    eventually(lambda: not any(is_running(each.pid) for each in compilers))
    assert not list(cache.rglob("*.nbc"))  # it did not go on to finish


def test_it_ends_when_a_terminal_closes_without_a_hangup_signal():
    with Terminal(controlling=False) as terminal:
        terminal.wait_for("Dealer")
        terminal.hang_up()
        assert terminal.wait_for_exit() == 129


# Its export goes on for as long as the file `../hold` is there.
HELD_EXPORT = """import os, time
from tui.cli import main
from tui.session import Session
def lines(*_):
    while os.path.exists("../hold"):
        time.sleep(0.0001)
        yield ""
    yield "the last line"
Session.hands_as_csv = lines
main()"""


@contextmanager
def exporting(folder):
    folder.mkdir()
    (folder.parent / "hold").touch()
    with Terminal(sys.executable, "-c", HELD_EXPORT, "--seed", "1", cwd=folder) as terminal:
        for keys, shown in [("", "Your move"), ("s5", "Your record")]:
            terminal.send(keys)
            terminal.wait_for(shown, 30)
        terminal.send("e")
        while not any(folder.iterdir()):
            terminal.read(0.05)
        yield terminal


@pytest.mark.parametrize("ending", ["q", "closed terminal"])
def test_an_export_is_finished_after_the_app_has_closed(ending, tmp_path):
    with exporting(folder := tmp_path / "exports") as terminal:
        ENDINGS[ending](terminal)
        if ending == "q":
            terminal.wait_for("Finishing blackjack-hands.csv", 30)
        eventually(lambda: not list(database_path().parent.glob("*.unsaved-1")))  # it has wound up
        (tmp_path / "hold").unlink()
        status = terminal.wait_for_exit()
        if ending == "q":
            assert status == 0 and terminal.wait_for("Saved .*blackjack-hands.csv")
    assert {file.name: file.read_text() for file in folder.iterdir()} == {
        "blackjack-hands.csv": "the last line"
    }


@pytest.mark.parametrize("ending", ["ctrl+c", "SIGTERM"])
def test_an_export_that_is_cut_short_is_named_and_leaves_no_draft(ending, tmp_path):
    with exporting(folder := tmp_path / "exports") as terminal:
        ENDINGS[ending](terminal)
        if ending == "ctrl+c":  # the first only quits
            terminal.wait_for("Finishing", 30)
            ENDINGS[ending](terminal)
        terminal.wait_for("blackjack-hands.csv was not saved", 30)
        terminal.wait_for_exit()
    assert list(folder.iterdir()) == []


def test_a_killed_app_resumes_its_hand_under_the_remembered_rules():
    with Terminal(COMMAND, "--rules", "european", "--seed", "6") as terminal:
        terminal.wait_for("Your move")
        terminal.send("c")
        terminal.wait_for("Coach: no suggestion")
        terminal.send("h")
        terminal.wait_for("is right|was best")
    with Terminal(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0") as terminal:
        terminal.wait_for("european")
        assert terminal.wait_for("left unfinished") and "╭" in terminal.text


def test_ctrl_c_stops_a_long_command_quietly():
    with Terminal(COMMAND, "simulate", "--episodes", "1e12") as terminal:
        terminal.wait_for(r"\dM rounds")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == -signal.SIGINT and "Traceback" not in terminal.text


def test_a_closed_pipe_is_silent():
    with subprocess.Popen(
        [COMMAND, "solve"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("solve >/dev/full", 2, "cannot write the output: No space left on device"),
        ("--help >/dev/full", 2, "cannot write the output: No space left on device"),
        ("--version 1</dev/null", 2, "cannot write the output: Bad file descriptor"),
        ("solve --json >&-", 0, ""),
        ("frobnicate 2>&-", 2, ""),
        ("frobnicate 2>/dev/full", 2, ""),
    ],
)
def test_output_that_cannot_be_written_gets_a_message(line, status, message, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    ended = subprocess.run(["sh", "-c", f'"$0" {line}', COMMAND], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (status, "")
    assert ended.stderr == (message and f"blackjack-tui: {message}\n")


def test_a_locale_that_is_not_utf_8_gets_ascii():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [COMMAND, "predict", "--episodes", "9k", "--plot", "7"]
    output = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert output.isascii() and b"gamma 1" in output


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
def test_the_wheel_runs_from_a_folder_with_packages_of_the_same_names(tmp_path):
    site, work = tmp_path / "site", tmp_path / "work"
    subprocess.run(
        ["uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path], cwd=ROOT, check=True
    )
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), site, "zip")
    for name in ("engine", "assets"):
        (work / name).mkdir(parents=True)
        (work / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    with Terminal(cwd=work, PYTHONPATH=str(site), PYTHONDONTWRITEBYTECODE="") as terminal:
        terminal.wait_for("Dealer")
        terminal.send("6")
        terminal.wait_for("darts")
    assert list(site.glob("tui/screens/learn/__pycache__/pane*"))


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_manuals_completion_line_completes():
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    [line] = re.findall(r"`([^`]*completion bash[^`]*)`", manual)
    assert "<(" not in line  # macOS's bash 3.2 sources nothing from it
    script = f"""{line}; COMP_WORDS=(blackjack-tui solve --rules veg); COMP_CWORD=3
        _shtab_blackjack_tui; echo "${{COMPREPLY[@]}}" """
    environment = os.environ | {"PATH": f"{Path(COMMAND).parent}:{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", script], env=environment) == b"vegas-strip\n"


DEBUGGED = [
    "simulate --rules single-deck --set cut_card=51",
    "predict --method off-policy",
    "train --rules vegas-strip",
    "train --method epsilon-soft",
    "train --env Blackjack-v1",
]


def test_without_the_compiler_a_seed_gives_the_same_results(capsys):
    lines = [f"{line} --episodes 1500 --seed 1 --json".split() for line in DEBUGGED]
    code = f"from tui.cli import run; assert not any(map(run, {lines}))"
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", code]
    plain = subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, text=True)
    assert not any(map(run, lines))
    for one, other in zip(plain.splitlines(), capsys.readouterr().out.splitlines(), strict=True):
        assert json.loads(one) | {"seconds": 0} == json.loads(other) | {"seconds": 0}
