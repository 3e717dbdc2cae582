"""`simulate` for a player who counts, from Python and as a command."""

import json
from contextlib import suppress
from functools import partial

import numpy as np
import pytest

import engine
from engine.api import simulating_count
from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import System
from tests.engine.published import published_indices
from tests.engine.test_api import ODD
from tui.cli import run

RAMP = [1, 2, 4, 8, 12]
PUBLISHED = System("published", NAMED_TAGS["hi-lo"], published_indices(), tuple(RAMP))
vegas = partial(engine.simulate, rules="vegas-strip", seed=1, episodes=50_000)


@pytest.fixture(autouse=True)
def quick_ramps(monkeypatch):
    monkeypatch.setattr(simulating_count, "_FEWEST_FOR_A_RAMP", 50_000)


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line):
        status = run(["simulate", "--rules", "vegas-strip", "--seed", "1", *line.split()])
        return capsys.readouterr()[status > 0]

    return call


def test_hi_lo_is_worth_what_two_other_simulators_found():
    """They were written for trials of this project, apart from each other and from the engine."""
    rules = engine.load_rules("vegas-strip", "surrender=false")
    result = vegas(rules=rules, system=PUBLISHED, indices=18, episodes="20m")
    assert result.mean_return == pytest.approx(0.0168, abs=3 * result.stderr)
    assert result.sd == pytest.approx(3.906, abs=0.015)
    rows = [row for row in result.by_count if -2 <= row["count"] <= 4]
    frequencies = [12.38, 18.92, 26.67, 11.81, 6.50, 3.69, 2.10]
    returns = [-1.08, -0.63, -0.19, 0.42, 0.91, 1.44, 2.07]
    for row, frequency, mean in zip(rows, frequencies, returns, strict=True):
        assert row["frequency"] == pytest.approx(frequency / 100, abs=4 * row["frequency_stderr"])
        assert row["mean_return"] == pytest.approx(mean / 100, abs=3 * row["stderr"])
    assert result.score * result.n0 == pytest.approx(1e6) and result.verdict == "wins"


def test_flat_bets_without_indices_play_as_the_plain_simulation_does():
    plain, flat = vegas("stick-16"), vegas("stick-16", bets=1, indices="none")
    assert (flat.mean_return, flat.win_rate) == (plain.mean_return, plain.win_rate)
    assert flat.system == "hi-lo" and flat.indices == []


def test_a_ramp_is_chosen_on_other_rounds_than_score_it(monkeypatch):
    seen = []
    monkeypatch.setattr(simulating_count, "best_ramp", lambda *given: seen.append(given) or (1, 7))
    result = vegas(system=PUBLISHED, spread=7)
    ((tally, spread),) = seen
    assert (spread, result.bets, result.ramp_episodes) == (7, [1, 7], result.episodes)
    assert not np.array_equal(tally, result.tally)
    assert result.mean_return == vegas(system=PUBLISHED, bets="1,7").mean_return


def test_a_spread_of_one_leaves_no_ramp_to_choose():
    result = vegas(system=PUBLISHED, spread=1)
    assert (result.bets, result.ramp_episodes) == ([1], 0)


def test_a_system_brings_its_own_indices_and_bets_or_gets_the_best():
    own, usual = vegas(system=PUBLISHED), vegas(unit=5)
    assert (len(own.indices), own.bets, own.spread) == (22, RAMP, None)
    assert len(usual.indices) > 40 and usual.spread == 12
    assert vegas(indices=3).indices == usual.indices[:3]


def test_a_counter_sits_at_vegas_strip_unless_told_otherwise(capsys):
    assert engine.simulate(system=PUBLISHED, episodes=9).rules == "vegas-strip"
    assert engine.simulate(episodes=9).rules == "textbook"
    line = "simulate --bets 1,2 --indices none --set decks=2 --episodes 9 --json"
    assert run(line.split()) == 0
    assert json.loads(capsys.readouterr().out)["rules"] == "vegas-strip decks=2"


def test_money_is_in_proportion():
    result = vegas(system=PUBLISHED, episodes="2m", unit="$2.50", bankroll="1k", rounds_per_hour=64)
    assert result.hourly == pytest.approx(result.mean_return * 2.5 * 64)
    assert result.hourly_sd == pytest.approx(result.sd * 2.5 * 8)
    assert result.risk_of_ruin == pytest.approx(
        np.exp(-2 * result.mean_return * 400 / result.sd**2)
    )
    assert result.risk_of_ruin_range[0] < result.risk_of_ruin < result.risk_of_ruin_range[1]


def test_the_command_saves_a_system_that_plays_the_same_again(command):
    first = json.loads(command("--indices 5 --episodes 50k --out s.toml --out s.csv --json"))
    again = json.loads(command("--system s.toml --episodes 50k --threads 1 --json"))
    promised = {"mean_return", "stderr", "sd", "score", "n0", "bets", "hourly", "risk_of_ruin"}
    assert promised <= first.keys() and again["ramp_episodes"] == 0
    assert {"count", "frequency", "mean_return", "stderr"} <= first["by_count"][0].keys()
    assert sum(row["frequency"] for row in first["by_count"]) == pytest.approx(1)
    assert (again["by_count"], again["bets"]) == (first["by_count"], first["bets"])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--bets 0,1,8 --episodes 3m --unit 25 --bankroll 10,000", "This beats the game"),
        ("--policy stick-17 --spread 4 --episodes 50k --bankroll 99", "cannot be beaten"),
        ("--policy stick-17 --bets 1,2 --episodes 50k", "these bets lose"),
        ("--bets 0,1 --episodes 1 --bankroll 5", "Too few rounds"),
    ],
)
def test_the_report_says_whether_the_game_is_beaten(command, line, said):
    report = command(line)
    assert said in report and ("SCORE" in report) == ("beats the game." in report)
    assert max(map(len, report.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--rules textbook --spread 8", "infinite deck"),
        ("--set decks=infinite --system zen", "infinite deck"),
        ("--system -1,1,1,1,1,0,0,0,-1,-1", "unbalanced"),
        ("--policy random --system zen", "mixes its moves"),
        ("--bets 1,2 --spread 8", "not both"),
        ("--bets -1,2", "a bet must be"),
        ("--spread 0", "spread must be"),
        ("--indices some", "all, none or a number"),
        ("--unit 0", "unit must be"),
        ("--bankroll nan", "bankroll must be"),
        ("--out s.toml", "add --system"),
    ],
)
def test_what_cannot_be_counted_is_refused_by_name(command, line, cause):
    assert cause in command(line)


@pytest.mark.parametrize(
    "argument", ["system", "indices", "bets", "spread", "unit", "bankroll", "rounds_per_hour"]
)
def test_an_argument_of_any_type_is_understood_or_refused(argument):
    for value in [*ODD, float("inf"), True, 1e-300, ""]:
        with suppress(engine.InputError):
            usual = {"system": PUBLISHED, "indices": 0, "bankroll": 9}
            assert vegas("stick-17", episodes=9, **usual | {argument: value}).episodes == 9
