"""What each part loads, and the compiled code's cache."""

import errno
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from engine.game.shoe import swap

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

    cached = list(tmp_path.rglob("*.nb[ic]"))
    assert cached
    for path in cached:
        path.write_bytes(path.read_bytes()[:100])
    assert python(code, cwd=tmp_path, env=environment) == first

    house = tmp_path / "engine/game/house.py"
    house.write_text(house.read_text().replace("total_of(hand) < 17", "total_of(hand) < 12"))
    assert python(code, cwd=tmp_path, env=environment) != first


def test_a_failed_or_crossed_write_to_the_cache_harms_no_later_run(tmp_path, monkeypatch):
    from engine.learning.runtime import compiled, machine_code

    def run(cards):
        machine_code.dispatcher_of.cache_clear()  # as in a new process
        compiled.compiled(swap, cards, 0, 0)(cards, 0, 1)
        return cards.tolist()

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(
        machine_code, "dispatcher_of", cache(machine_code.dispatcher_of.__wrapped__)
    )
    assert run(np.uint8([1, 2])) == [2, 1]
    for index in tmp_path.rglob("*.nbi"):
        index.unlink()  # its data stays, as after an upgrade
    with monkeypatch.context() as disk:
        disk.setattr("numba.core.caching.IndexDataCacheFile._save_data", full)
        assert run(np.int64([1, 2])) == [2, 1]
    assert run(np.int64([1, 2])) == [2, 1]

    one, other = tmp_path.rglob("*.nbc")
    one.write_bytes(other.read_bytes())
    assert run(np.uint8([1, 2])) == run(np.int64([1, 2])) == [2, 1]

    for index in tmp_path.rglob("*.nbi"):
        index.write_bytes(b"damaged")
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile._save_index", full)
    assert run(np.uint8([1, 2])) == [2, 1]
