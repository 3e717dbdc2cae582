"""The Learn tab."""

import re
from dataclasses import replace

from rich.text import Text

from engine.game.cards import parse_cards
from engine.game.moves import HIT, STAND
from engine.game.playback import replay
from engine.game.rules import TEXTBOOK, rules_named
from engine.learning.settings import Settings
from engine.lessons.your_hand import beginner
from tests.tui.driver import keys_to, press, running, screen_text, train
from tui.drawing.palette import DARK
from tui.screens.learn.counting import COUNTING
from tui.screens.learn.course import LESSONS, WORDS
from tui.screens.learn.lesson import Place
from tui.screens.learn.off_policy import RATIO
from tui.screens.learn.your_hand import YOUR_HAND
from tui.widgets.canvas import Room


def drawn(panel):
    return Text("\n").join(panel.draw(Room(46, 12, DARK))).plain


def test_a_td_agent_goes_forward_through_your_hand_to_its_own_targets():
    hand = replay(TEXTBOOK, *map(parse_cards, ("T,4", "9,T", "6")), [HIT, STAND])
    live = replace(beginner(), settings=Settings(method="sarsa", alpha=0.3))
    panel = YOUR_HAND.page(Place(0, 1, 1, hand, live)).left
    assert "sarsa" in panel.title
    assert "hit: R +0, target +0\n   n 0 → 1, step 0.3\n" in drawn(panel)
    assert "stand: R +1\n" in drawn(panel)


async def test_the_arrow_visits_every_page_and_each_fits_cites_and_answers_its_keys():
    assert [lesson.title for lesson in LESSONS] == list(WORDS)
    async with running() as pilot:
        await train(pilot, 1000)
        await press(pilot, "6")
        for lesson in LESSONS:
            source, text = WORDS[lesson.title]
            assert lesson.title in screen_text(pilot.app) and source in screen_text(pilot.app)
            assert "section" in source or "chapter" in source
            shown = pilot.app.screen.query_one("LearnPane #text").text
            assert shown.split()[-2:] == text.replace("{try_it}", "enter").split()[-2:]
            assert ("{vary}" in text) == (lesson.variants > 1)
            for key in ["enter", *["v"] * (lesson.variants > 1), "r", "right"]:
                before = screen_text(pilot.app)
                await press(pilot, key)
                assert screen_text(pilot.app) != before and not pilot.app._notifications
        assert "Lesson 1 of" in screen_text(pilot.app)


async def test_the_lesson_on_your_hand_uses_your_hand():
    async with running(hand=("T,4", "9,T", "6")) as pilot:
        await press(pilot, "h", "s", *keys_to(YOUR_HAND), "enter", "enter")
        text = screen_text(pilot.app)
        assert "hard 14 v 9, hit: R +0, G +1" in text and text.count("n 0 → 1") == 2


def test_a_hand_that_strays_ends_with_no_weight_however_far_the_last_one_was_taken():
    assert "a weight of 0." in drawn(RATIO.page(Place(1, step=9, variant=1)).left)


def test_the_counting_lesson_uses_the_tables_shoe_or_else_six_decks():
    assert "vegas-strip" in COUNTING.page(Place(1)).left.title
    page = COUNTING.page(Place(1, step=2, rules=rules_named("single-deck cut_card=0")))
    assert "single-deck" in page.left.title and "it loses" in drawn(page.right)
    assert float(re.search(r"exact +(\S+)", drawn(page.right))[1]) > 0.85
