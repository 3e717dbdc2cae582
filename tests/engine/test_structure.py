"""What each part loads, and the compiled code's cache."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, text=True, capture_output=True, check=True, **options)


@pytest.mark.parametrize(
    ("modules", "never"),
    [
        (
            "engine.learning.runtime.agents, engine.gym.env_agent",
            "engine.solver",
        ),
        ("tui.app, tui.launch", "numba"),
        ("tui.app, tui.launch", "gymnasium"),
        ("tui.cli", "numpy"),
        ("engine.api.exact, tui.commands.printer", "engine.learning.methods"),
        ("engine.api.exact, tui.commands.printer", "engine.charts.files"),
        ("engine.api.comparing, engine.api.plotting, tui.commands.book_figures", "matplotlib"),
    ],
)
def test_what_is_never_loaded(modules, never):
    assert python(f"import sys, {modules}; print({never!r} in sys.modules)").stdout == "False\n"


def test_compiled_code_is_never_stale_and_a_command_says_when_it_compiles(tmp_path):
    for package in ("engine", "tui", "assets"):
        shutil.copytree(
            ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    environment["NUMBA_OPT"] = "0"  # it compiles twice, and hardly runs
    options = {"cwd": tmp_path, "env": environment}

    def command():
        line = "simulate --policy stick-17 --episodes 9999 --seed 1 --json"
        ended = python("from tui.cli import main; main()", *line.split(), **options)
        return json.loads(ended.stdout)["mean_return"], ended.stderr

    first, said = command()
    assert said.startswith("Compiling") and said.count("\n") == 1
    assert command() == (first, "")

    house = tmp_path / "engine/game/house.py"
    house.write_text(house.read_text().replace("total_of(hand) < 17", "total_of(hand) < 12"))
    code = "import engine; print(engine.simulate('stick-17', episodes=9999, seed=1).mean_return)"
    ended = python(code, **options)
    assert float(ended.stdout) != first and ended.stderr == ""
