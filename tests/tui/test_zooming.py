"""Any panel of Train or the Lab fills the screen."""

import pytest

from tests.tui.driver import click_on, press, running, screen_text, settle, train
from tui.config import read_keymap


def on_screen(app):
    """The panels that can be seen, with their sizes."""
    seen = app.main._compositor.visible_widgets
    return {panel.id: panel.region.size for panel in app.main.query(".panel") if panel in seen}


@pytest.mark.parametrize(("tab", "first"), [("2", 0), ("3", 1)])
async def test_each_panel_fills_the_screen_in_turn(tab, first):
    async with running(size=(120, 36)) as pilot:
        await press(pilot, tab)
        before = on_screen(pilot.app)
        assert len(before) > 3
        await press(pilot, "z")
        for name in [*before, *before][first : first + len(before) + 1]:
            assert on_screen(pilot.app) == {name: (120, 34)}
            await press(pilot, "tab")
        await press(pilot, "escape")
        assert on_screen(pilot.app) == before


async def test_a_zoomed_panel_stays_live_and_follows_the_view_and_the_window():
    async with running() as pilot:
        app = pilot.app
        await press(pilot, "2")
        await pilot.double_click("#cell")
        await settle(pilot)
        assert "No episodes yet" in screen_text(app)
        await train(pilot, 5000)
        await press(pilot, "up")
        assert on_screen(app) == {"cell": (80, 22)}
        assert "Q of hard 17" in screen_text(app)
        assert "No episodes yet" not in screen_text(app)
        await press(pilot, "v")
        assert on_screen(app) == {"heat": (80, 22)}
        await pilot.resize_terminal(120, 36)
        await press(pilot, "z")
        await pilot.click("#wrong")
        await press(pilot, "z")
        assert on_screen(app) == {"wrong": (120, 34)}
        await pilot.resize_terminal(80, 24)
        await settle(pilot)
        assert on_screen(app) == {"heat": (80, 22)}
        await press(pilot, "1")
        assert "felt" in on_screen(app)


async def test_a_zoomed_grid_grows_and_a_cell_is_clicked_on_any_of_its_lines():
    async with running(size=(200, 55)) as pilot:
        await press(pilot, "2", "z")
        lines = screen_text(pilot.app).splitlines()
        top, next_row, bottom = (
            next(y for y, line in enumerate(lines) if f" {total} " in line[:12])
            for total in (21, 20, 4)
        )
        assert next_row - top == 2 and bottom > 35 and lines[top].rindex("·") > 180
        await pilot.click(offset=(lines[top].index("·"), next_row - 1))
        await press(pilot, "z")
        assert "hard 20 v 2" in screen_text(pilot.app)


async def test_an_older_config_keeps_its_keys_and_the_palette_still_zooms(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('[keys]\nswitch_theme = "z"\nquiz = "y"\nplay_tab = "esc"\nview = "ctrl+i"')
    async with running(keymap=read_keymap(config)) as pilot:
        app = pilot.app
        await press(pilot, "2", "z")
        assert (app.theme, app.main.maximized) == ("light", None)
        assert "Zoom" not in screen_text(app)
        await press(pilot, "ctrl+p")
        await pilot.press(*"fill")
        await settle(pilot)
        await click_on(pilot, "Fill the screen with one")
        assert list(on_screen(app)) == ["grid"]
        await press(pilot, "tab")
        assert list(on_screen(app)) == ["heat"]
        await press(pilot, "escape")
        assert app.main.tab == "play"


async def test_a_double_click_that_comes_after_its_tab_was_left_zooms_nothing():
    async with running() as pilot:
        await press(pilot, "2", "3")
        pilot.app.main.panes["train"].action_zoom()
        assert pilot.app.main.maximized is None
