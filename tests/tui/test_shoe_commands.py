"""`count`, and `solve` and `advise` on a shoe that is not fresh."""

import csv
import json
import shlex

import pytest

from engine.charts.system_files import load_system
from tui.cli import run


def printed(capsys, line):
    assert run(shlex.split(line)) == 0
    return capsys.readouterr().out


def test_count_speaks_a_players_words_and_saves_each_kind_of_file(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = printed(capsys, "count --out a.toml --out a.csv --out a.json")
    for words in (
        "vegas-strip (the default",
        "1  Insure from +3",
        "Stand 16 v 10 from 0, else hit",
        "Split 10,10 v 6 from +4, else stand",
    ):
        assert words in report
    data = json.loads((tmp_path / "a.json").read_text())
    assert {"removal_effects", "betting_correlation", "insurance_correlation"} <= set(data)
    assert data["tags"] == dict(
        zip([*"23456789", "10", "A"], [1] * 5 + [0] * 3 + [-1] * 2, strict=True)
    )
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert list(rows[0]) == ["hand", "dealer", "index", "above", "below", "gain"]
    assert len(rows) == len(data["indices"]) == len(load_system("a.toml").indices) > 22


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("count --rules textbook", "nothing to count"),
        ("count --system 1,1,1,1,1,1,0,0,-1,-1", "balanced"),
        ("count --out a.png", "must end in .toml"),
        ("solve --seen 5", "infinite deck"),
        ("advise --rules single-deck --player 5,5 --dealer 5 --seen 5,5", "the shoe holds 2"),
    ],
)
def test_bad_input_is_refused_by_name(capsys, line, cause):
    assert run(shlex.split(line)) == 2
    assert cause in capsys.readouterr().err


def test_a_report_says_which_shoe_it_is_of(capsys):
    shoe = "--rules single-deck --seen 5,5,5,5,6,6,4"
    solved = printed(capsys, f"solve {shoe}")
    advised = printed(capsys, f"advise {shoe} --player T,6 --dealer T")
    for report in (solved, advised):
        assert "45 cards left before the deal: 2×4 3×4 4×3 5×0 6×2" in report
    assert "player's edge" in solved and "off the top" not in solved and "cut card" not in solved
    assert advised.startswith("Stand with hard 16")


def test_cards_seen_in_several_parts_have_all_left_the_shoe(capsys):
    line = "advise --rules single-deck --player T,6 --dealer T --json --seen 5,5 --seen 4"
    assert json.loads(printed(capsys, line))["shoe"] == [4, 4, 3, 2, 4, 4, 4, 4, 16, 4]
