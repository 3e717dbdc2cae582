"""A casino's chart in a small window: one block at a time, with room between its letters."""

import re

from tests.tui.driver import LARGE, press, running, screen_text, settle

ROW = r"{}( +·){{10}}"  # of an agent that has not played yet


async def test_play_shows_the_block_of_the_hand_and_train_that_of_the_cell():
    async with running(rules="vegas-strip", hand=("A,2", "6,T", "T")) as pilot:
        assert "hard | [soft] | pairs" in screen_text(pilot.app)
        await press(pilot, "h")
        text = screen_text(pilot.app)
        assert "[hard] | soft | pairs" in text and re.search(ROW.format("│ *16"), text)

        await press(pilot, "2", *["left"] * 9)
        text = screen_text(pilot.app)
        assert "hard | soft | [pairs]" in text and re.search(ROW.format("88"), text)

        await pilot.resize_terminal(*LARGE)
        while pilot.app.screen.size != LARGE:
            await pilot.pause(0.01)
        await settle(pilot)
        title, names = screen_text(pilot.app).splitlines()[1:3]
        assert "Learned policy ─" in title and re.match("│ +hard +soft +pairs", names)
