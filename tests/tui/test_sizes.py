"""The stylesheet's breakpoints, as the window changes size."""

import pytest

from tests.tui.driver import LARGE, SMALL, play_hands, press, running, screen_text, settle


async def resize(pilot, size):
    await pilot.resize_terminal(*size)
    while pilot.app.screen.size != size:
        await pilot.pause(0.01)
    await settle(pilot)


@pytest.mark.parametrize(("tab", "extra"), [("1", "three players"), ("2", "Wrong cells")])
async def test_a_large_window_shows_every_panel(tab, extra):
    """Only Train, whose heat map has two views, still needs the key."""
    async with running() as pilot:
        await press(pilot, tab)
        for size, large in [((120, 36), True), ((119, 36), False), ((200, 35), False)]:
            await resize(pilot, size)
            text = screen_text(pilot.app)
            assert (extra in text, "v View" in text) == (large, not large or tab == "2")


async def test_a_window_resized_under_a_dialog_is_laid_out_anew():
    async with running(size=LARGE) as pilot:
        await play_hands(pilot, 2)
        await press(pilot, "5", "o")
        await resize(pilot, SMALL)
        await press(pilot, "escape")
        assert "costliest" not in screen_text(pilot.app)
        await press(pilot, "v")
        assert "costliest" in screen_text(pilot.app)
