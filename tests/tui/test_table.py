"""Money, even money, the whole-screen table and the spot check."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from engine.game.cards import DECK, parse_cards
from engine.game.holdings import set_of, shoe_less
from engine.game.moves import HIT, MOVE_NAMES, SPLIT, STAND, moves_in
from engine.game.playback import Question, play
from engine.game.rules import rules_named
from engine.play.judge import Feedback
from engine.solver.advice import advisor_for
from engine.storage.conditions import RampBet
from engine.storage.counting import SPOT_CHECK
from tests.tui.driver import make_app, play_hands, press, running, screen_text, settle
from tui.drawing.palette import DARK
from tui.screens.play.coach_line import Remarks, draw_coach_line
from tui.screens.play.furniture import Furniture, draw_whole_table
from tui.widgets.canvas import Canvas, Room
from tui.widgets.felt import Scene, draw_felt

VEGAS = "vegas-strip"


async def test_limits_and_a_bet_are_typed_and_remembered(tmp_path):
    path = tmp_path / "saved.sqlite3"
    async with running(rules=VEGAS, hand=("T,6", "T,9", ""), path=path) as pilot:
        await pilot.press("r", "$", *"80", "tab", *"25", "tab", "tab", *"60", "enter")
        assert "80 is not a multiple of the minimum, 25" in screen_text(pilot.app)
        await pilot.press("up", "up", "up", *"75", "enter")
        assert "60 does not cover a bet of 75" in screen_text(pilot.app)
        await pilot.press("down", "down", "down", *"4000", "enter")
        await press(pilot, "}", "]")
        assert "bank 4,000  bet 175" in screen_text(pilot.app)
    async with running(rules=VEGAS, hand=("T,6", "T,9", ""), path=path) as pilot:
        assert "bank 4,000  bet 175" in screen_text(pilot.app)
        await press(pilot, "r", "{")
        assert "bet 75" in screen_text(pilot.app)


async def test_a_natural_against_an_ace_is_offered_even_money():
    async with running(rules=VEGAS, hand=("A,K", "A,5", "")) as pilot:
        text = screen_text(pilot.app)
        assert "Even money? i yes" in text and "i Even money" in text and "decline: 15" in text
        await press(pilot, "w")  # 95 of the 309 unseen cards are tens
        assert f"DECLINE  {1.5 * 214 / 309:+.3f}  even money +1.000" in screen_text(pilot.app)
        await press(pilot, "i")
        assert "WIN +10  even money" in screen_text(pilot.app)


async def test_a_move_that_the_game_lacks_says_where_to_find_it():
    async with running(hand=("5,5", "6,5", "")) as pilot:
        for key, name in zip("dpr", ("doubling", "splitting", "surrender"), strict=True):
            await press(pilot, key)
            assert f"no {name}. Casinos do: press o" in screen_text(pilot.app)
        assert not pilot.app.session.game.round.moves
        felt = pilot.app.main.pane.felt.text
        assert felt.count("▗▄▄▄▖") == 4 and "h takes a card" in felt


@pytest.fixture
def quick_rounds(monkeypatch):
    """And no judging, which would solve the shoe for each round."""
    for name in ("FEWEST_ROUNDS", "MOST_ROUNDS"):
        monkeypatch.setattr(f"engine.play.spot_checks.{name}", 2)
    monkeypatch.setattr("tui.background.Judging.start", lambda _: None)


async def to_a_spot_check(pilot):
    game = pilot.app.session.game
    while not (game.round.finished and game.spot_checks.due):
        if question := game.round.question:
            game.move(moves_in(question.legal)[0])
        else:
            game.deal()
    pilot.app.main.show()
    pilot.app.main.pane.felt.skip_ahead()
    await press(pilot, "n")
    return game.count()[0]


async def test_a_spot_check_hides_the_count_and_records_the_answer(quick_rounds):
    async with running(rules=VEGAS, size=(120, 36)) as pilot:
        app = pilot.app
        await press(pilot, "u", "z")
        count = await to_a_spot_check(pilot)
        behind = "\n".join(canvas.text for canvas in app.main.query(Canvas))
        assert not re.search(
            r"(?i)count [+-]|true|you are at", behind + app.main.pane.felt.border_title
        )
        await pilot.press("?", "enter")
        assert "the count is a number" in screen_text(app)
        await pilot.press("backspace", *f"{count:g}", "enter")
        assert "✓ Right" in screen_text(app) and not app.session.game.spot_checks.due
        await to_a_spot_check(pilot)
        await pilot.press("9", "9", "enter")
        assert "✗ Not +99" in screen_text(app)
        await to_a_spot_check(pilot)
        await pilot.press("escape")
        assert "Skipped" in screen_text(app)
        assert app.session.count_record.scores()[SPOT_CHECK].latest == (True, False)


def test_while_the_player_keeps_the_count_not_even_a_mistake_names_it():
    missed = Feedback(Question(0, 3, (10, 6), 10), HIT, STAND, 0.1, 0, "stand from 0", count=7)
    verdicts = Remarks(missed, (10, RampBet(7, 120, 120)))

    def said(hides_count):
        shown = verdicts._replace(hides_count=hides_count)
        return "".join(map(str, draw_coach_line(Room(200, 2, DARK), shown, "", "")))

    assert said(False).count("+7") == 2
    assert "7" not in said(True) and "bets 120 here" in said(True)


async def test_the_whole_table_hints_by_the_shoe_until_told_not_to():
    async with running(rules="single-deck", seed=2) as pilot:
        app, game = pilot.app, pilot.app.session.game
        await play_hands(pilot, 2)
        await press(pilot, "w")
        question, text = game.round.question, screen_text(app)
        seen = [DECK[i].value for i in game.table._shoe.cards[: game.table._start]]
        assert seen and "Learned policy" not in text and "adaptive" not in text
        shoe = shoe_less(game.rules, set_of(seen))
        values = advisor_for(game.rules, question, shoe).values(question)
        best = max(values, key=values.get)
        assert f"{MOVE_NAMES[best].upper()}  {values[best]:+.3f}" in text
        assert all(f"{value:+.3f}" in text for value in values.values())
        await press(pilot, "c")
        assert f"{values[best]:+.3f}" not in screen_text(app) and "discards" in screen_text(app)
        await press(pilot, "w")
        assert "discards" not in screen_text(app) and "adaptive" in screen_text(app)


@pytest.mark.parametrize("size", [(30, 3), (76, 16), (80, 18), (200, 49)])
def test_four_long_hands_fit_a_whole_table_of_any_size(size):
    rules = rules_named(VEGAS)
    cards = parse_cards("T,6,8,8,8,8,2,3,A,2,2,A,2,2,3,A,9,3,9")
    played = play(rules, cards, [SPLIT] * 3 + [HIT] * 5 + [STAND] + [HIT] * 3 + [STAND])
    furniture = Furniture(rules, 0.5, 999_999_999, Fraction(1999_999_997, 2), "bet", False)
    lines = draw_whole_table(Room(*size, DARK), Scene.of(played, 1, 10), furniture)
    assert [len(line) for line in lines] == [size[0]] * size[1]
    text = "\n".join(line.plain for line in lines)
    assert "shows 6" in text and (size[0] < 76 or ("waiting" in text and "999,999,998.50" in text))


@pytest.mark.parametrize(
    ("width", "shown"),
    [(40, "over 2 hands; insurance lost"), (29, "insurance lost"), (20, "")],
)
def test_a_narrow_table_drops_an_outcome_s_reasons_whole(width, shown):
    played = play(rules_named(VEGAS), parse_cards("T,6,8,8"), [])
    scene = replace(Scene.of(played, 1, 10), headline="WIN +15  over 2 hands; insurance lost")
    lines = [line.plain.strip() for line in draw_felt(Room(width, 10, DARK), scene)]
    assert f"WIN +15  {shown}".strip() in lines


SCENES = {
    "whole": ({"rules": VEGAS}, 12, "w"),
    "whole_textbook": ({"hand": ("9,7", "K,5", "4,2"), "theme": "light"}, 0, "w h s x"),
    "even_money": ({"rules": VEGAS, "hand": ("A,K", "A,5", "")}, 0, "w"),
    "money": ({"rules": VEGAS}, 0, "$"),
    "spot_check": ({"rules": VEGAS}, 0, "w z"),
}


@pytest.mark.parametrize(
    ("name", "size"),
    [*((name, (80, 24)) for name in SCENES), ("whole", (200, 55)), ("spot_check", (120, 36))],
    ids=lambda each: each if isinstance(each, str) else f"{each[0]}",
)
def test_screen(snap_compare, request, name, size):
    if name in ("whole", "spot_check"):
        request.getfixturevalue("quick_rounds")
    options, hands, keys = SCENES[name]

    async def set_the_scene(pilot):
        await settle(pilot)
        await play_hands(pilot, hands)
        await press(pilot, *keys.split())
        if name == "spot_check":
            await to_a_spot_check(pilot)
        for field in pilot.app.screen.query("Input"):
            field.cursor_blink = False

    assert snap_compare(make_app(**options), terminal_size=size, run_before=set_the_scene)
