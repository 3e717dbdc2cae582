"""The manual's recipe for a new method, followed to the letter."""

import re
from importlib import import_module
from pathlib import Path

import engine
from engine.analysis.race import Race
from engine.analysis.race_runner import RaceRunner
from engine.game.rules import TEXTBOOK
from engine.learning.methods import METHODS

MANUAL = Path(__file__).parents[2] / "docs/architecture.md"


def test_one_file_and_one_line_make_a_method(tmp_path, monkeypatch, request):
    [source] = re.findall(r"```py\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "try_first.py").write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    METHODS.append(import_module("try_first").METHOD)
    request.addfinalizer(METHODS.pop)

    result = engine.train("try-first", episodes=500_000, seed=1)
    assert result.state("hard 20", 10)["visits"]["hit"] == 100
    assert result.expected_return > engine.solve("stick-17").expected_return

    [standings] = RaceRunner(Race.checked(TEXTBOOK, ["try-first"], 1, 500_000, 1)).standings(1)
    assert standings.mean[0, -1, 0] == result.wrong_cells
    result.save(tmp_path / "agent.npz")
    assert engine.train(resume=tmp_path / "agent.npz", episodes=1).method == "try-first"
