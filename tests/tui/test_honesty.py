"""The screen claims no more than is known."""

import re

from engine.game.moves import HIT
from engine.game.states import cell_of
from tests.tui.driver import keys_to, press, running, screen_text, train
from tui.cli import run
from tui.screens.learn.your_hand import YOUR_HAND


async def test_a_guess_looks_like_a_guess():
    async with running(hand=("5,4", "7,T", "")) as pilot:
        await train(pilot, 3000)
        text = screen_text(pilot.app)
        assert "?  only a guess" in text and "±?" in text
        assert "STAND" not in text and "HIT" not in text


def test_a_return_says_whether_it_is_off_the_top_or_as_dealt(capsys):
    def output(line):
        assert run(line.split()) == 0
        return capsys.readouterr().out

    rules = "--rules single-deck --set blackjack_pays=3:2"
    solved = output(f"solve {rules}")
    assert (
        re.search(r"house edge of 0.04\d+% off the top", solved) and f"simulate {rules}" in solved
    )
    assert "off the top" in output(f"train {rules} --episodes 10")
    assert "as dealt" in output(f"simulate {rules} --episodes 10")
    assert "off the top" not in output("solve")


async def test_the_lesson_on_the_live_table_follows_the_agent():
    async with running(hand=("T,4", "9,T", "6")) as pilot:
        await train(pilot, 10)
        await press(pilot, "h", "s", *keys_to(YOUR_HAND), "v")
        await train(pilot, 100_000)
        visits = pilot.app.session.report.control.visits[cell_of(14, 9), HIT]
        assert visits > 50 and f"n {visits:,}" in screen_text(pilot.app)
