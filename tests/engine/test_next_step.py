"""The one thing to practise next, as a player goes from a first hand to a counted shoe."""

import time
from dataclasses import replace

import pytest

from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import Index, System
from engine.game.moves import HIT, STAND
from engine.game.rules import TEXTBOOK, rules_named
from engine.play.practice import GOALS, next_step, practice_of
from engine.storage.counting import COUNT_DRILLS, SPOT_CHECK, TRAY, CountRecord
from engine.storage.database import Database
from engine.storage.drills import Drills
from engine.storage.progress import Habit, Progress
from engine.storage.table_counting import BetsAt, TableCounting
from engine.storage.totals import Totals

VEGAS, HI_LO = rules_named("vegas-strip"), System("hi-lo", NAMED_TAGS["hi-lo"])
INDEX = Index(168, 0, STAND, HIT)
NOTHING = Progress([Totals()], [])


def played(hands, mistakes):
    habits = [Habit(168, STAND, HIT, mistakes, 0.5)] * bool(mistakes)
    return Progress([Totals(), Totals(hands, 100, mistakes)], habits)


@pytest.fixture
def database():
    return Database(None)


def step(database, progress=NOTHING, rules=VEGAS, system=HI_LO, bets=(), indices=None):
    practice = practice_of(database, rules, system, lambda: indices)
    return next_step(replace(practice, table=TableCounting(list(bets), [])), progress)


def test_the_chart_comes_before_the_count(database):
    assert step(database).kind == step(database, played(49, 0)).kind == "hands"
    assert step(database, played(50, 3)).kind == "tags"
    assert step(database, played(50, 3), TEXTBOOK).kind == "hands"
    assert step(database, played(50, 4)) == ("habits", [168])
    Drills(database).answer(VEGAS, 168, True, 1, "", 0, time.time() + 1000)
    assert step(database, played(50, 4)).kind == "hands"
    Drills(database).answer(VEGAS, 150, False, 1, "", 0, 10)
    assert step(database, played(50, 0)) == ("due", [150])


def test_the_drills_come_in_order_and_then_the_table(database):
    record = CountRecord(database, VEGAS, HI_LO.tags)

    def answer_until_passed(kind, **known):
        for _ in range(GOALS[kind].right):
            assert step(database, **known).kind == kind
            record.answer(kind, True, 1)

    record.answer(TRAY, False, 1)  # the player has begun to count
    for kind in COUNT_DRILLS[:-1]:
        answer_until_passed(kind)
    assert step(database, system=replace(HI_LO, indices=())).kind == "bets"
    answer_until_passed("indices")
    for bets in (BetsAt(0, 39, 0, 0), BetsAt(2, 50, 4, 2)):
        assert step(database, bets=[bets]).kind == "bets"
    good = [BetsAt(2, 50, 3, 2)]
    answer_until_passed(SPOT_CHECK, bets=good)
    assert step(database, bets=good).kind == "shoe"

    record.schedule(INDEX.choice, "", 0, 10)
    assert step(database, indices=[INDEX]).kind == "bets"
    assert step(database, bets=good, indices=[INDEX]).kind == "indices"
    assert step(database, bets=good, indices=[replace(INDEX, cell=169)]).kind == "shoe"
    for _ in range(3):
        record.answer(TRAY, False, 1)
    assert step(database, bets=good).kind == "tray"
