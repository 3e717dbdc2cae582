"""What each part loads, and the compiled code's cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def python(code, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, text=True, capture_output=True, check=True, **options).stdout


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
        ("engine.api.exact, tui.commands.pictures", "engine.learning.methods"),
        ("engine.api.exact, tui.commands.pictures", "engine.charts.files"),
        ("engine.api.comparing, engine.api.plotting, tui.commands.book_figures", "matplotlib"),
    ],
)
def test_what_is_never_loaded(modules, never):
    assert python(f"import sys, {modules}; print({never!r} in sys.modules)") == "False\n"


def test_compiled_code_is_never_stale_and_survives_a_damaged_cache(tmp_path):
    for package in ("engine", "assets"):
        shutil.copytree(
            ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    code = "import engine; print(engine.simulate('stick-17', episodes=9999, seed=1).mean_return)"
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    environment["NUMBA_OPT"] = "0"  # it compiles three times, and hardly runs
    first = python(code, cwd=tmp_path, env=environment)

    cached = list(tmp_path.rglob("*.nbc"))
    assert cached
    for path in cached:
        path.write_bytes(path.read_bytes()[:100])
    assert python(code, cwd=tmp_path, env=environment) == first

    house = tmp_path / "engine/game/house.py"
    house.write_text(house.read_text().replace("total_of(hand) < 17", "total_of(hand) < 12"))
    assert python(code, cwd=tmp_path, env=environment) != first
