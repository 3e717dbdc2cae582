"""The boundaries between the parts, and the compiled code's cache."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def importers(pattern, *folders):
    files = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    imports = re.compile(rf"^\s*(from|import) ({pattern})\b", re.MULTILINE)
    return [path.name for path in files if imports.search(path.read_text(encoding="utf-8"))]


def python(code, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, text=True, capture_output=True, check=True, **options).stdout


def test_who_imports_what():
    assert importers("textual|rich|plotext|tui", "engine") == []
    assert importers("engine.learning", "engine/solver", "engine/game") == []
    assert importers("numba", "engine", "tui") == ["compiled.py"]
    assert importers("plotext", "engine", "tui") == ["plot.py"]


@pytest.mark.parametrize(
    ("modules", "never"),
    [
        (
            "engine.learning.control, engine.learning.prediction, engine.gym.learner",
            "engine.solver",
        ),
        ("tui.app, tui.commands.play", "numba"),
        ("tui.app, tui.commands.play", "gymnasium"),
        ("tui.cli", "numpy"),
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
    first = python(code, cwd=tmp_path, env=environment)

    cached = list(tmp_path.rglob("*.nb[ic]"))
    assert cached
    for path in cached:
        path.write_bytes(path.read_bytes()[:100])
    assert python(code, cwd=tmp_path, env=environment) == first

    house = tmp_path / "engine/game/house.py"
    house.write_text(house.read_text().replace("total_of(hand) < 17", "total_of(hand) < 12"))
    assert python(code, cwd=tmp_path, env=environment) != first
