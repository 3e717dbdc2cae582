"""Money, even money, the whole-screen table and the spot check."""

import re

from engine.game.moves import moves_in
from engine.storage.counting import SPOT_CHECK
from tests.tui.driver import press, running, screen_text
from tui.widgets.canvas import Canvas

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
        await press(pilot, "i")
        assert "WIN +10  even money" in screen_text(pilot.app)


async def test_a_move_that_the_game_lacks_says_where_to_find_it():
    async with running(hand=("5,5", "6,5", "")) as pilot:
        for key, name in zip("dpr", ("doubling", "splitting", "surrender"), strict=True):
            await press(pilot, key)
            assert f"no {name}. Casinos do: press o" in screen_text(pilot.app)
        assert not pilot.app.session.game.round.moves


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


async def test_a_spot_check_hides_the_count_and_records_the_answer():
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
