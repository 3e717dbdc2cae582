"""Drills and counting on Progress and in `stats`, and what to practise next."""

import threading
from contextlib import closing

from engine.common.folders import database_path
from engine.game.states import cell_of
from engine.learning.estimates import ActionValues
from engine.play.practice import GOALS
from engine.storage.counting import COUNT_DRILLS
from engine.storage.database import Database
from engine.storage.drills import Drills
from tests.tui.counted_record import VEGAS, record_drills, record_table
from tests.tui.driver import play_hands, press, running, screen_text, settle, train


def words(text):
    return " ".join(text.split())


async def test_progress_shows_counting_and_a_reset_forgets_it():
    async with running(rules="vegas-strip") as pilot:
        app = pilot.app
        record_drills(app.session.database)
        await press(pilot, "5")
        text = words(screen_text(app))
        assert "Each card's tag 18 100% 1.0 s passed" in text and "None yet" in text
        assert "A deck in ones 2 50% 38.0 s 41.0 s" in text
        record_table(app.session.database)
        await press(pilot, "5", "v")
        text = words(screen_text(app))
        assert "0 or less 2 0 1" in text and "+2 1 1 0" in text and "+4 or more 1 0 0" in text
        assert "All 2 of 3" in text and "16 v 10 stand/hit 1 of 2" in text
        await press(pilot, "x", "shift+tab", "enter")
        assert "No hands yet" in screen_text(app) and not app.session.practice().begun


async def test_a_reset_waits_for_the_export_that_is_reading_the_hands(tmp_path, monkeypatch):
    def lines(_):
        go_on.wait(30)
        yield "a hand"

    go_on = threading.Event()
    monkeypatch.chdir(tmp_path)
    async with running() as pilot:
        pilot.app.session.hands_as_csv = lines
        await press(pilot, "s", "x", "5")
        await pilot.press("e", "x")
        asked = pilot.app.screen is not pilot.app.main
        go_on.set()
        await settle(pilot)
        assert not asked
        await press(pilot, "x")
        assert "Reset progress" in screen_text(pilot.app)


async def test_one_key_goes_to_what_should_be_practised_next():
    async with running(rules="vegas-strip") as pilot:
        app, session = pilot.app, pilot.app.session

        async def follow(advice):
            await press(pilot, "5")
            assert f"Practise next: {advice}" in screen_text(app)
            await press(pilot, "p")

        record_drills(session.database)
        await follow("a deck in ones")
        assert "A deck against the clock" in screen_text(app)
        for kind in COUNT_DRILLS:
            for _ in range(GOALS[kind].right):
                session.record_count(kind, True, 1)
        await follow("betting by the count")
        assert app.main.tab == "play" and session.preferences.count
        assert "Bet 10, 20, 40, 80, 120 at true counts from 0 to +4" in screen_text(app)
        Drills(session.database).answer(VEGAS, cell_of(15, 7), False, 1, "", 0, 10)
        await follow("1 flash hand due again")
        assert app.main.pane.question.state == cell_of(15, 7)


async def test_an_agent_is_labelled_as_learning_until_it_has_settled(monkeypatch):
    async with running() as pilot:
        await train(pilot, 1000)
        await play_hands(pilot, 3)
        await press(pilot, "v")
        assert "learning agent" in screen_text(pilot.app)
        monkeypatch.setattr(ActionValues, "settled", True)
        await train(pilot, 1000)
        assert "learning agent" not in screen_text(pilot.app)
        assert "━ agent" in screen_text(pilot.app)


def test_stats_has_drills_and_counting_even_before_the_first_hand(command):
    with closing(Database(database_path())) as database:
        record_drills(database)
    text = words(command("stats"))
    assert "vegas-strip: no hands yet" in text and "Flash hands 1 100% 1.5 s" in text
    assert text.endswith("Practise next: a deck in ones.") and "Bets" not in text

    with closing(Database(database_path())) as database:
        record_table(database)
    assert "+2 1 1 0" in words(command("stats")) and "insurance 1 of 1" in words(command("stats"))
    [report] = command("stats --json")["rule_sets"]
    counting = report["counting"]
    assert report["drills"] == {
        "answers": 1,
        "misses": 0,
        "seconds": 1.5,
        "streak": 1,
        "best_streak": 1,
    }
    assert report["hands_due"] == 0
    assert report["practise_next"] == {"kind": "ones", "text": "a deck in ones"}
    assert counting["system"] == "hi-lo" and counting["drills"]["tags"]["passed"]
    assert counting["drills"]["ones"] == {
        "answers": 2,
        "misses": 1,
        "seconds": 76,
        "best_seconds": 41,
        "passed": False,
    }
    assert counting["bets"][2] == {"true_count": 2, "times": 1, "under": 1, "over": 0}
    assert counting["index_plays"][0] == {
        "play": "insurance",
        "times": 1,
        "misses": 1,
        "cost": 0.05,
    }
    assert command("stats --rules textbook --json")["rule_sets"][0]["counting"] is None
