"""Money, even money, the whole-screen table and the spot check."""

from tests.tui.driver import press, running, screen_text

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
