"""`train --count`, as a command and in Python."""

import json
from pathlib import Path

import pytest

import engine
from tests.hasty import hasty

LEARN = "train --count --rules single-deck --set blackjack_pays=3:2 --seed 2"


@hasty()
def test_it_reports_a_system_that_simulate_plays_and_resume_finishes(command):
    report = command(f"{LEARN} --level 2 --spread 6 --out a.toml --out a.json --out a.csv")
    whole = json.loads(Path("a.json").read_text())
    assert "Insure from" in report and "a SCORE of" in report and "\nSettled." in report
    assert whole["settled"] and max(whole["tags"].values()) == 2 and whole["bets"][-1] == 6
    assert whole["episodes"] == sum(whole["episodes_by_stage"].values())
    for card, effect in whole["removal_effects"].items():
        assert (
            abs(effect - whole["exact_effects"][card]) < 4 * whole["removal_effects_stderr"][card]
        )
    assert whole["indices"][0]["index"] == pytest.approx(whole["indices"][0]["exact"], abs=1)

    rules = "--rules single-deck --set blackjack_pays=3:2"
    played = command(
        f"simulate {rules} --system a.toml --policy a.csv --episodes 4m --seed 1 --json"
    )
    assert played["bets"] == whole["bets"]
    assert abs(played["mean_return"] - whole["mean_return"]) < 5 * whole["stderr"]

    assert "Not settled" in command(f"{LEARN} --level 2 --spread 6 --episodes 2200k --out a.npz")
    assert "own level, 2" in command("train --resume a.npz --level 3", status=2)
    resumed = command("train --resume a.npz --threads 1 --json")
    assert resumed | {"seconds": 0} == whole | {"seconds": 0}


@hasty()
def test_it_says_when_a_game_cannot_be_beaten(command):
    assert "cannot be beaten" in command("train --count --rules single-deck --spread 1 --seed 1")


def test_a_run_that_stops_in_the_chart_has_no_system(tmp_path):
    result = engine.train(count=True, episodes=10)
    assert (result.rules, result.tags, result.score) == ("vegas-strip", None, None)
    with pytest.raises(engine.InputError, match="no tags yet"):
        result.save(tmp_path / "a.toml")


def test_save_writes_the_kind_of_file_that_its_name_says(tmp_path):
    result = engine.train(count=True, episodes=10)
    result.save(tmp_path / "a.JSON")
    assert json.loads((tmp_path / "a.JSON").read_text())["episodes"] == 10
    result.save(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().startswith("hand,2,3")
    with pytest.raises(engine.InputError, match=r"must end in \.json or \.toml or \.csv or \.npz"):
        result.save(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rules textbook", "nothing to count"),
        ("--set decks=infinite", "nothing to count"),
        ("--level 4", "level must be"),
        ("--spread 0", "spread must be"),
        ("--method sarsa", "cannot have method sarsa"),
        ("--gamma 0.9", "cannot have gamma"),
        ("--env Blackjack-v1", "not in an environment"),
        ("--out a.png", "must end in"),
    ],
)
def test_what_cannot_be_counted_is_refused_by_name(command, options, cause):
    assert cause in command(f"train --count {options}", status=2)


@pytest.mark.parametrize("option", ["--count", "--level 2", "--spread 4"])
def test_set_changes_the_same_casino_however_counting_is_asked_for(command, option):
    learned = command(f"train {option} --set decks=2 --episodes 10 --json")
    assert learned["rules"].startswith("vegas-strip decks=2")


def test_set_may_repeat_the_rules_of_a_counting_agent(command):
    command("train --count --set decks=2 --episodes 10 --out a.npz")
    assert command("train --resume a.npz --set decks=2 --episodes 10 --json")["episodes"] == 20


def test_an_agent_with_no_tags_to_write_is_still_saved(command):
    line = "train --count --episodes 10 --out a.toml --out a.npz --json"
    assert "no tags yet" in command(line, status=2)
    assert Path("a.npz").exists() and not Path("a.toml").exists()
