"""The Drill tab: flash hands, and the drills for counting."""

import re
from random import Random
from types import SimpleNamespace

import pytest

from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import INSURANCE_CELL, Index, System
from engine.game.moves import DECLINE, INSURE
from engine.game.states import cell_of
from engine.play.chosen_count import ChosenCount
from engine.play.count_questions import tray_to_judge
from engine.storage.counting import INDICES, TAGS, TRAY, TRUE_COUNT, TWOS
from tests.tui.driver import SMALL, press, running, screen_text, settle
from tui.drawing.palette import DARK
from tui.screens.drill.pictures import draw_tray
from tui.session import HandedDeck
from tui.widgets.canvas import Room

INSURANCE = Index(INSURANCE_CELL, 3.0, INSURE, DECLINE)


async def type_keys(pilot, *keys):
    """All at once, as a quick typist's arrive."""
    for key in keys:
        pilot.app.simulate_key(key)
    await settle(pilot)


async def type_number(pilot, number):
    names = {"-": "minus", ".": "full_stop"}
    await type_keys(pilot, *(names.get(each, each) for each in f"{number:g}"), "enter")


@pytest.mark.parametrize("size", [SMALL, (60, 14)])
async def test_a_handed_deck_has_its_own_title_and_its_hands_no_total(size):
    async with running(rules="vegas-strip", size=size) as pilot:
        pilot.app.session.handed_deck = HandedDeck("changes", [cell_of(15, 7)])
        await press(pilot, "4")
        text = screen_text(pilot.app)
        assert pilot.app.main.pane.question.state == cell_of(15, 7)
        assert "changes" in text and "You" in text and "15" not in text


async def test_a_miss_waits_until_it_has_been_read():
    async with running(rules="vegas-strip") as pilot:
        session = pilot.app.session
        session.handed_deck = HandedDeck("changes", [cell_of(12, 5)])
        await press(pilot, "4")
        await type_keys(pilot, "h", "h", "s")
        assert "✗ Stand, not hit" in screen_text(pilot.app) and session.drill_score().answers == 1
        await type_keys(pilot, "enter", "s", "s")
        assert session.drill_score()[:2] == (3, 1)


async def test_an_infinite_deck_hides_counting_but_says_where_it_is():
    async with running() as pilot:
        pilot.app.session.prefer(deck=TAGS)  # as left at another table
        await press(pilot, "4", "c")
        text = screen_text(pilot.app)
        assert "Flash hand" in text and "c counting" not in text and "c Counting" not in text
        assert "to drill counting, choose a casino with o" in text


async def test_a_number_is_an_answer_only_while_its_drill_runs():
    async with running(rules="vegas-strip") as pilot:
        app, session = pilot.app, pilot.app.session
        await press(pilot, "4", "c")
        assert "+1: 2 3 4 5 6   0: 7 8 9   -1: 10 J Q K A" in screen_text(app)
        status = session.trainer.status
        await type_keys(pilot, "enter", "minus", "enter", "minus", "plus", "2", "full_stop", "0")
        assert "Its tag? -2.0_" in screen_text(app)
        await type_keys(pilot, "backspace", "5", "enter", "1", "minus")
        assert "not -2.5" in screen_text(app) and session.count_record.scores()[TAGS].misses == 1
        assert (app.main.tab, session.trainer.status) == ("drill", status)
        await press(pilot, "escape", "l")
        assert "10 J Q K A" not in screen_text(app)
        await press(pilot, "5")
        assert app.main.tab == "progress"


@pytest.mark.parametrize(("kind", "to_pass"), [(TAGS, 18), (TRAY, 8), (TRUE_COUNT, 9)])
async def test_right_answers_pass_a_drill_in_the_chosen_system(kind, to_pass):
    async with running(rules="vegas-strip") as pilot:
        session = pilot.app.session
        session.choose_count(ChosenCount(System("halves", NAMED_TAGS["halves"], ())))
        session.choose_deck(kind)
        await press(pilot, "4", "enter")
        exercise = pilot.app.main.pane.exercise
        for _ in range(to_pass - 2):
            session.record_count(kind, True, 1)
        for _ in range(2):
            assert "Passed" not in screen_text(pilot.app)
            await type_number(pilot, exercise.asked.answer)
        text = screen_text(pilot.app)
        assert f"✓{kind}" in text and "Passed" in text and "Counting with halves" in text
        assert ("+1.5: 5" in text) == (kind == TAGS)


async def test_only_a_right_count_without_hints_sets_a_best_time(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("tui.screens.drill.pane.monotonic", lambda: clock.now)
    async with running(rules="vegas-strip") as pilot:
        app, session = pilot.app, pilot.app.session
        session.choose_deck(TWOS)
        await press(pilot, "4")
        for keys, seconds, off_by, best in [
            (["l"], 10, 0, None),  # the hints were on for the first cards
            ([], 30, 0, 30),
            ([], 20, 1, 30),
            ([], 25, 0, 25),
        ]:
            await type_keys(pilot, "enter", *keys, "1")
            clock.now += seconds
            await type_keys(pilot, *["enter"] * 26)  # too many do no harm
            clock.now += 100  # typing the answer is not timed
            await type_number(pilot, app.main.pane.exercise.asked.answer + off_by)
            assert session.count_record.scores()[TWOS].quickest == best
        assert "(25.0 s)" in screen_text(app) and "your best" in screen_text(app)


async def test_an_index_is_taught_once_and_then_asked():
    async with running(rules="vegas-strip") as pilot:
        app, session = pilot.app, pilot.app.session
        session.choose_count(ChosenCount(System("mine", NAMED_TAGS["hi-lo"], (INSURANCE,))))
        session.choose_deck(INDICES)
        await press(pilot, "4")

        def key(right):
            count = int(re.search(r"True count (\S+)\. Insurance", screen_text(app))[1])
            return "i" if (count >= 3) == right else "x"

        assert "New: Insure from +3." in screen_text(app)
        await type_keys(pilot, "h", key(right=True))
        assert "New:" not in screen_text(app) and "1 of 1" in screen_text(app)
        await type_keys(pilot, key(right=False), "i", "x")
        assert "enter goes on" in screen_text(app)
        assert session.count_record.scores()[INDICES].latest == (False,)

        session.choose_count(ChosenCount(System("none", NAMED_TAGS["hi-lo"], ())))
        await press(pilot, "l")
        assert "This system has no indices" in screen_text(app)


@pytest.mark.parametrize(("decks", "height"), [(1, 10), (6, 10), (8, 10), (6, 40)])
def test_the_tray_is_drawn_to_the_scale_of_the_deck_beside_it(decks, height):
    fill = {block: eighths / 8 for eighths, block in enumerate(" ▁▂▃▄▅▆▇█")} | {"▀": 0.5}
    for seed in range(20):
        tray = tray_to_judge(decks, Random(seed))
        lines = [line.plain for line in draw_tray(Room(46, height, DARK), tray, True, ["?"])]
        one_deck, stack = (sum(fill.get(line[x], 0) for line in lines) for x in (6, 21))
        assert tray.accepts(decks - stack / one_deck)
