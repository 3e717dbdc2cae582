"""Panels' words: whole at the sizes where they were once cut short, and plain."""

from engine.learning.settings import Settings
from engine.live.training import Training
from tests.tui.driver import press, running, screen_text
from tui.drawing.cell_styles import heat_scale
from tui.drawing.counting import counts_text
from tui.drawing.palette import DARK, LIGHT
from tui.screens.train.plots import draw_wrong_cells
from tui.widgets.canvas import Room
from tui.widgets.coaching import feedback_text


def test_a_count_of_zero_has_no_sign():
    assert counts_text(0.0, -0.04) == "0, true 0"
    assert counts_text(-1.5, -0.26) == "-1.5, true -0.3"


def test_the_first_few_episodes_have_each_tick_once():
    training = Training(Settings(method="epsilon-soft", seed=1))
    training.advance(3)
    ticks = draw_wrong_cells(Room(48, 10, DARK), training.report())[-1].plain.split()
    assert ticks[0] == "1" and ticks[-1] == "10" and len(set(ticks)) == len(ticks)


async def test_a_drill_cuts_no_words_short_at_120_columns():
    async with running(size=(120, 36)) as pilot:
        await press(pilot, "4", "s")
        [answer], text = pilot.app.main.pane._answers, screen_text(pilot.app)
        right_half = " ".join(" ".join(line[61:-1] for line in text.splitlines()).split())
        assert feedback_text(answer, DARK).plain in right_half and "…" not in text


async def test_a_game_without_splitting_has_no_deck_of_pairs():
    async with running() as pilot:
        pilot.app.session.prefer(deck="pairs")  # as left at another table
        await press(pilot, "4", "v", "v")
        assert "pairs" not in screen_text(pilot.app) and pilot.app.session.deck == "close calls"


async def test_a_casino_cuts_no_title_short_at_120_columns():
    async with running(rules="vegas-strip decks=infinite", size=(120, 36)) as pilot:
        panels = "".join(screen_text(pilot.app).splitlines()[1:-4])
        assert "V(s), stick on 20, v" in panels and "…" not in panels


async def test_the_heat_scale_follows_the_theme():
    async with running(size=(120, 36)) as pilot:
        await press(pilot, "2", "t")
        assert pilot.app.screen.query_one("#heat")._subtitle == heat_scale(LIGHT)
