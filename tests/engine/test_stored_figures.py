"""Small records whose every figure is known, written and read back."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from fractions import Fraction
from pathlib import Path

import pytest

from engine.game.cards import parse_cards
from engine.game.moves import DOUBLE, HIT, SPLIT, STAND
from engine.game.playback import play
from engine.game.rules import TEXTBOOK, rules_named
from engine.storage import schema
from engine.storage.changes import Change, apply
from engine.storage.database import Database
from engine.storage.drills import Drills
from engine.storage.file import empty_copy
from engine.storage.history import Dealt, History
from engine.storage.journal import Journal, other_journals
from engine.storage.progress import HAND_COLUMNS, Habit, Progress, hand_rows, progress_of, rule_sets
from engine.storage.totals import Totals

VEGAS, DOWNTOWN = rules_named("vegas-strip"), rules_named("downtown")
RECUT = rules_named("vegas-strip cut_card=100")  # filed with VEGAS
WON = parse_cards("T,7,T,9")  # 19 against 17


@pytest.fixture
def history():
    with closing(Database(None)) as database:
        yield History(database)


def finish(history, rules=VEGAS, bet=10, agent=0):
    history.finish(dealt := Dealt(play(rules, WON, [STAND]), bet), Fraction(agent))
    return dealt


def judged(history, rules=VEGAS, decisions=(), **totals):
    history.record_verdict(finish(history, rules), Totals(hands=1, **totals), decisions)


def test_only_casino_rounds_are_for_money(history):
    finish(history, TEXTBOOK)
    assert history.bankroll() == 1000
    finish(history)
    assert history.bankroll() == 1010


def test_a_rebuy_takes_no_money_away_and_leaves_stakes_out(history):
    finish(history)
    history.rebuy()
    assert history.bankroll() == 1010
    history.keep_unfinished(Dealt(play(DOWNTOWN, WON), 50))
    history.keep_unfinished(Dealt(play(TEXTBOOK, WON), 1))
    history.rebuy()
    assert (history.bankroll(), history.stakes()) == (1050, [("downtown", 50)])


def test_a_finished_round_is_never_unfinished_again(history):
    history.keep_unfinished(replace(finish(history), round=play(VEGAS, WON)))
    assert history.unfinished(VEGAS) is None and not history.stakes()


def test_a_table_takes_up_its_own_round_first_and_then_the_oldest(history):
    left = [Dealt(play(rules, WON), 1) for rules in (DOWNTOWN, RECUT, VEGAS, VEGAS)]
    for dealt in left:
        history.keep_unfinished(dealt)
    tables = (DOWNTOWN, RECUT, VEGAS, rules_named("vegas-strip cut_card=0"))
    assert [history.unfinished(rules).token for rules in tables] == [
        left[place].token for place in (0, 1, 2, 1)
    ]


def test_rounds_wait_in_order_under_their_own_rules_and_are_judged_once(history):
    rounds = [finish(history, agent=agent) for agent in (2, -1)]
    assert history.awaits_review(VEGAS) and not history.awaits_review(DOWNTOWN)
    assert not history.unjudged(DOWNTOWN)
    waiting = [(dealt.token, agent) for dealt, agent in history.unjudged(VEGAS)]
    assert waiting == [(rounds[0].token, 2), (rounds[1].token, -1)]
    for dealt in rounds * 2:
        history.record_verdict(dealt, Totals(hands=1), [])
    assert not history.awaits_review(VEGAS) and not history.unjudged(VEGAS)
    assert progress_of(history.database, VEGAS).totals.hands == 2


def test_a_record_has_the_name_it_was_last_played_or_drilled_under(history):
    drills = Drills(history.database)
    for rules in (VEGAS, RECUT):
        finish(history, rules)
        assert rule_sets(history.database) == [rules]
    for rules in (VEGAS, DOWNTOWN):
        drills.answer(rules, 1, True, 1, "", 0, 0)
    assert rule_sets(history.database) == [DOWNTOWN, VEGAS]


def test_habits_add_up_and_the_costliest_come_first(history):
    judged(history, decisions=[(1, HIT, STAND, 0.5), (2, HIT, HIT, 0), (3, HIT, DOUBLE, 0.75)])
    judged(history, decisions=[(1, HIT, STAND, 0.5)])
    judged(history, DOWNTOWN, [(state, HIT, STAND, state) for state in range(4, 11)])
    assert progress_of(history.database, VEGAS).costliest == [
        Habit(1, HIT, STAND, 2, 1.0),
        Habit(3, HIT, DOUBLE, 1, 0.75),
    ]
    costliest = progress_of(history.database, DOWNTOWN).costliest
    assert [habit.state for habit in costliest] == [10, 9, 8, 7, 6]
    assert sorted(Drills(history.database).missed(VEGAS)) == [1, 3]


@pytest.mark.parametrize(("hands", "steps"), [(0, [0]), (3, [0, 1, 2, 3]), (122, range(0, 123, 2))])
def test_a_course_goes_by_even_steps_from_nothing_to_the_latest(history, hands, steps):
    for rules in [DOWNTOWN] * 2 + [VEGAS] * hands:
        judged(history, rules)
    assert [each.hands for each in progress_of(history.database, VEGAS).course] == list(steps)


@pytest.mark.parametrize(
    ("course", "spans"),
    [([0], []), ([0, 1], [1]), ([0, 50, 100, 150], [50, 100, 100]), ([0, 200, 400], [200, 200])],
)
def test_recent_form_looks_back_a_hundred_hands_or_one_step(course, spans):
    form = Progress([Totals(hands) for hands in course], []).recent_form()
    assert [(hands, span.hands) for hands, span in form] == list(
        zip(course[1:], spans, strict=True)
    )


def test_each_hand_has_one_row_with_its_own_figures(history):
    judged(history, DOWNTOWN, cost=9)
    for number in range(1, 54):
        judged(history, cost=number, result=10, edge=-1 / 3)
    rows = list(hand_rows(history.database, VEGAS, 52))
    assert [(row["hand"], row["cost"]) for row in rows] == [(n, n) for n in range(1, 53)]
    assert list(rows[-1]) == list(HAND_COLUMNS)
    assert [rows[-1][name] for name in ("bet", "result", "edge")] == [10, 10, -0.333333]
    assert len(list(hand_rows(history.database, VEGAS, 1))) == 1


def test_drill_answers_add_up_and_the_latest_sets_the_schedule(history):
    drills = Drills(history.database)
    drills.answer(DOWNTOWN, 2, False, 5, "elsewhere", 0, 7)
    assert drills.score(VEGAS) == (0, 0, 0, 0, 0)
    for at, right in enumerate([True, False, True, True, False, True]):
        drills.answer(VEGAS, 1, right, 100 if at == 0 else 2, f"after {at}", at, 10 + at)
    drills.answer(VEGAS, 3, True, 2, "", 0, 20)
    assert drills.score(VEGAS) == (7, 2, 30 + 6 * 2, 2, 2)
    assert (drills.memory(VEGAS, 1, str), drills.memory(VEGAS, 2, str)) == ("after 5", None)
    assert (drills.due_dates(VEGAS, 5), drills.due_dates(VEGAS, 4)) == (
        {1: 15, 3: 20},
        {1: 0, 3: 20},
    )
    assert drills.missed(VEGAS) == [1]


def test_a_change_is_made_once_however_often_it_is_read():
    values = {"rules": "casino", "name": "", "state": 1, "memory": "", "right": True}
    values |= {"seconds": 1, "answered_at": 0, "due": 0}
    ours, theirs = ([Change(run, n, "answer", values) for n in (1, 2, 3)] for run in "ab")
    with closing(empty_copy()) as db:
        assert [apply(db, batch) for batch in (ours[:2], ours, ours, theirs)] == [2, 1, 0, 3]
        assert db.execute("SELECT answers FROM drills").fetchall() == [(6,)]


def test_a_split_stakes_two_bets(history):
    history.keep_unfinished(Dealt(play(VEGAS, parse_cards("T,7,8,8,2"), [SPLIT]), 50))
    assert history.stakes() == [("vegas-strip", 100)]


def test_a_journal_holds_what_is_unsaved_and_says_whether_its_run_goes_on(tmp_path):
    path = tmp_path / "new" / "folder" / "progress.sqlite3"
    journal, reader = Journal(path), Journal(path)
    first, second = (Change(journal.run, number, "reset", {}) for number in (1, 2))
    journal.catch_up()
    assert not journal.path.exists()
    journal.append(first)
    assert journal.whole and not other_journals(path, journal)
    assert other_journals(path, reader) == [(journal.path, False, [first])]
    journal.clear()
    journal.append(second)
    journal.close(keep=True)
    assert other_journals(path, reader) == [(journal.path, True, [second])]


def test_a_journal_skips_a_changed_line_and_leaves_nothing_when_all_is_saved(tmp_path):
    path = tmp_path / "progress.sqlite3"
    journal = Journal(path)
    journal.clear()
    changes = [Change(journal.run, 1, "rebuy", {"up_to": money}) for money in ("ten", "six")]
    for change in changes:
        journal.append(change)
    journal.path.write_bytes(journal.path.read_bytes().replace(b"ten", b"two"))
    assert other_journals(path, Journal(path))[0].changes == changes[1:]
    journal.close(keep=False)
    assert not list(tmp_path.iterdir())


def test_a_journal_that_could_not_be_written_forgets_what_was_saved_meanwhile(tmp_path):
    (tmp_path / "file").touch()
    journal = Journal(tmp_path / "file" / "progress.sqlite3")
    journal.append(Change(journal.run, 1, "reset", {}))
    assert not journal.whole
    journal.clear()
    assert journal.whole


def test_merging_an_old_record_adds_its_habits_and_keeps_the_latest_schedule():
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(Path(__file__).with_name("schema_1_mixed.sql").read_text())
        for table in ("habits", "drills", "streaks"):
            db.execute(f"DELETE FROM {table}")
        for rules, at, streak in ((VEGAS, 200, (1, 2)), (RECUT, 100, (4, 5))):
            memory = json.dumps({"last_review": datetime.fromtimestamp(at, UTC).isoformat()})
            db.execute("INSERT INTO habits VALUES (?, 1, 0, 1, 2, 0.5)", [rules.name])
            db.execute(
                "INSERT INTO drills VALUES (?, 1, ?, ?, 3, 1, 2)", (rules.name, memory, at + 1)
            )
            db.execute("INSERT INTO streaks VALUES (?, ?, ?)", (rules.name, *streak))
        bets = db.execute("SELECT rules, seat, bet FROM unfinished").fetchall()
        schema.upgrade(db)

        assert db.execute("SELECT times, cost FROM habits").fetchall() == [(4, 1.0)]
        drills = "SELECT answered_at, due, answers, misses, seconds FROM drills"
        assert db.execute(drills).fetchall() == [(200, 201, 6, 2, 4)]
        assert db.execute("SELECT current, best FROM streaks").fetchall() == [(1, 5)]
        assert ("casino", RECUT.name) in db.execute("SELECT * FROM rule_sets").fetchall()
        assert set(db.execute("SELECT name, seat, stake FROM unfinished")) == {
            (name, seat, bet * rules_named(name).casino) for name, seat, bet in bets
        }
        assert not db.execute("SELECT 1 FROM sqlite_master WHERE name LIKE 'old%'").fetchall()
