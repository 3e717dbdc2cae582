"""Progress's chart can be read in a window of any width."""

import pytest

from tests.tui.driver import play_hands, press, running, screen_text


@pytest.mark.parametrize(
    ("rules", "size", "at_once"),
    [
        ("vegas-strip decks=infinite", (120, 36), False),
        ("vegas-strip decks=infinite", (160, 36), True),
        ("textbook", (120, 36), True),
    ],
)
async def test_its_cells_are_apart(rules, size, at_once):
    async with running(rules=rules, size=size) as pilot:
        await play_hands(pilot, 1)
        await press(pilot, "5")
        assert ("Your own chart" in screen_text(pilot.app)) == at_once
        await press(pilot, *["v"] * (not at_once))
        assert "2 3 4 5 6 7 8 9" in " ".join(
            screen_text(pilot.app).split("Your own chart")[1].split()
        )
