"""What a table is called, and what its records are filed under."""

import csv
import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from engine.common.folders import database_path
from engine.game.rules import rules_named
from engine.game.states import cell_of
from engine.storage.database import Database
from engine.storage.drills import Drills
from engine.storage.filing import key_of
from tests.engine.player import sit
from tests.engine.strategies import play_out
from tui.cli import run

MIXED = Path(__file__).with_name("schema_1_mixed.sql")
# As version 0.1.0 left it when its terminal was closed: every row is in the -wal file.
_WRITE_AND_DIE = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.execute("PRAGMA journal_mode = WAL")
connection.executescript(open(sys.argv[2]).read())
os._exit(0)
"""


@pytest.mark.parametrize(
    "name",
    [
        "vegas-strip decks=8 hit_soft_17=true surrender=false",
        "vegas-strip decks=2 hit_soft_17=true surrender=false",  # downtown in all but name
        "single-deck decks=2 blackjack_pays=3:2",
    ],
)
def test_a_table_keeps_the_name_of_its_preset(name):
    assert rules_named(name).name == name


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("textbook", "textbook"),
        ("gym-natural", "gym-natural"),
        ("vegas-strip", "casino"),
        ("vegas-strip cut_card=0", "casino"),
        ("vegas-strip double_after_split=false", "casino double_after_split=false"),
        ("vegas-strip double_after_split=false max_hands=1", "casino max_hands=1"),
        ("vegas-strip double_after_split=false double=none", "casino double=none"),
        ("downtown", "casino decks=2 hit_soft_17=true surrender=false"),
        ("downtown decks=6 hit_soft_17=false surrender=true", "casino"),
        ("european", "casino double=9-11 max_hands=2 peek=false surrender=false"),
        ("single-deck", "casino blackjack_pays=6:5 decks=1 hit_soft_17=true surrender=false"),
        (
            "vegas-strip decks=infinite resplit_aces=true hit_split_aces=true insurance=false",
            "casino decks=infinite hit_split_aces=true insurance=false resplit_aces=true",
        ),
    ],
)
def test_keys_never_change(name, key):
    """A change here hides somebody's record, and needs a migration."""
    assert key_of(rules_named(name)) == key


@pytest.fixture
def old_database(home):
    home.mkdir()
    subprocess.run([sys.executable, "-c", _WRITE_AND_DIE, database_path(), MIXED], check=True)
    assert Path(f"{database_path()}-wal").stat().st_size
    return database_path()


def test_a_mixed_database_of_the_first_schema_keeps_its_totals(old_database, tmp_path, capsys):
    then = json.loads(MIXED.with_suffix(".json").read_text())
    sums = ("hands", "decisions", "mistakes", "cost", "result", "agent", "perfect", "edge", "skill")
    for _ in range(2):  # as it is migrated, and as it was then written
        assert run(["stats", "--json", "--force", "--out", str(tmp_path / "hands.csv")]) == 0
        now = json.loads(capsys.readouterr().out)
        for name in (*sums, "bankroll"):
            assert now[name] == pytest.approx(then[name])
        *apart, first, second = then["rule_sets"]
        *still_apart, merged = now["rule_sets"]
        for new, old in zip(still_apart, apart, strict=True):
            assert (new["rules"], new["drills"]) == (old["rules"], old["drills"])
            assert [new[name] for name in sums] == pytest.approx([old[name] for name in sums])
            assert [h["habit"] for h in new["habits"]] == [h["habit"] for h in old["habits"]]
        assert [merged[n] for n in sums] == pytest.approx([first[n] + second[n] for n in sums])
        assert list(merged["drills"].values()) == [6, 2, 14.0, 1, 3]
        with (tmp_path / "hands.csv").open() as file:
            rows = list(csv.DictReader(file))[12:]
        assert [row["rules"] for row in rows] == 2 * (3 * [first["rules"]] + 3 * [second["rules"]])
    with closing(sqlite3.connect(old_database)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
        assert connection.execute("PRAGMA user_version").fetchone() == (2,)
        assert connection.execute("PRAGMA freelist_count").fetchone() == (0,)
        decisions = "SELECT sum(times) FROM habits"
        assert connection.execute(decisions).fetchone() == (then["decisions"],)
    left = {path.name for path in old_database.parent.iterdir()}
    assert left == {old_database.name, "progress-reserve"}


def test_a_merged_record_keeps_every_unfinished_round_and_the_latest_schedule(old_database):
    rules = rules_named("vegas-strip cut_card=100")
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(MIXED.read_text())
        query = "SELECT memory FROM drills WHERE rules = ?"
        [(memory,)] = old.execute(query, [rules.name])
    with closing(Database(old_database)) as database:
        assert Drills(database).memory(rules, cell_of(13, 6), str) == memory
    for name, count in (("vegas-strip", 2), ("textbook", 1), ("downtown decks=8", 1)):
        game, history = sit(old_database, rules=rules_named(name))
        for number in range(count + 1):
            game.deal()
            assert game.resumed == (number < count)
            play_out(game, random.Random(0))
        history.database.close()
