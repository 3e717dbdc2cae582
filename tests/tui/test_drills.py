"""The Drill tab: flash hands, and the drills for counting."""

import pytest

from engine.game.states import cell_of
from tests.tui.driver import SMALL, press, running, screen_text
from tui.session import HandedDeck


@pytest.mark.parametrize("size", [SMALL, (60, 14)])
async def test_a_handed_deck_has_its_own_title_and_its_hands_no_total(size):
    async with running(rules="vegas-strip", size=size) as pilot:
        pilot.app.session.handed_deck = HandedDeck("changes", [cell_of(15, 7)])
        await press(pilot, "4")
        text = screen_text(pilot.app)
        assert pilot.app.main.pane.question.state == cell_of(15, 7)
        assert "changes" in text and "You" in text and "15" not in text
