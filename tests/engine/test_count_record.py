"""Counting answers, written and read back."""

from contextlib import closing

from engine.charts.named_systems import NAMED_TAGS
from engine.game.rules import rules_named
from engine.storage.counting import ONES, SPOT_CHECK, TRAY, CountRecord, CountScore
from engine.storage.database import Database
from engine.storage.history import History
from engine.storage.progress import rule_sets

VEGAS, DOWNTOWN = rules_named("vegas-strip"), rules_named("downtown")
HI_LO, ZEN = NAMED_TAGS["hi-lo"], NAMED_TAGS["zen"]


def test_answers_add_up_by_kind_and_are_there_for_the_first_frame(tmp_path):
    with closing(Database(tmp_path / "saved")) as database:
        record = CountRecord(database, VEGAS, HI_LO)
        for right, seconds in [(False, 20), (True, 45), (True, 40), (False, 9), (True, 50)]:
            record.answer(ONES, right, seconds)
        record.answer(SPOT_CHECK, False, 1000)
        for number in range(25):
            record.answer(TRAY, number > 5, 1)
    with closing(Database(tmp_path / "saved", lazy=True)) as database:
        scores = CountRecord(database, VEGAS, HI_LO).scores()
        assert scores[ONES] == (5, 2, 164, 40, (False, True, True, False, True))
        assert scores[SPOT_CHECK] == (1, 1, 30, None, (False,))
        assert scores[TRAY].latest == (False, *[True] * 19)
        assert CountRecord(database, VEGAS, ZEN).scores()[ONES] == CountScore()
        assert rule_sets(database) == [VEGAS]


def test_a_reset_forgets_the_counting_under_those_rules_only():
    with closing(Database(None)) as database:
        records = [CountRecord(database, rules, HI_LO) for rules in (VEGAS, DOWNTOWN)]
        for record in records:
            record.answer(TRAY, True, 1)
        History(database).reset(VEGAS)
        assert [record.scores()[TRAY].answers for record in records] == [0, 1]
