"""A frame costs only what has changed."""

import gc

import pytest
from rich.text import Text
from textual.app import App

from tests.tui.driver import screen_text, settle
from tui.drawing.palette import DARK
from tui.widgets.canvas import Canvas
from tui.widgets.paint_queue import PaintQueue


def words(room, text):
    return [Text(text)] * room.height


class TwoPanels(App):
    CSS = ".panel { height: 5; border: round white; }"
    palette = DARK

    def compose(self):
        self.paint_queue = PaintQueue(self)
        self.quick, self.slow = Canvas("quick", "Old"), Canvas("slow", slow=True)
        yield from (self.quick, self.slow)


@pytest.fixture
async def pilot():
    async with TwoPanels().run_test(size=(30, 10)) as pilot:
        for canvas in (pilot.app.quick, pilot.app.slow):
            canvas.show(words, canvas.id)
        await settle(pilot)
        yield pilot


async def test_an_unchanged_panel_is_not_rendered_again(pilot):
    app, rendered = pilot.app, []
    screen_text(app)
    app.slow.render_afresh = rendered.append
    app.quick.show(words, "new")
    await settle(pilot)
    assert screen_text(app).count("new") == screen_text(app).count("slow") == 3
    assert not rendered


async def test_new_titles_leave_the_rows_between_them_alone(pilot):
    app, rendered = pilot.app, []
    screen_text(app)
    app.quick.render_line = rendered.append
    app.quick.label("Above", "Below")
    await settle(pilot)
    rows = screen_text(app).splitlines()
    assert "Above" in rows[0] and "quick" in rows[2] and "Below" in rows[4]
    assert not rendered


async def test_a_hidden_plot_takes_no_turns_and_is_up_to_date_when_shown(pilot):
    app = pilot.app
    app.slow.display = False
    await settle(pilot)
    app.slow.show(words, "first")
    await settle(pilot)
    app.slow.show(words, "second")
    assert not app.paint_queue.waiting
    app.slow.display = True
    await settle(pilot)
    assert screen_text(app).count("second") == 3


async def test_a_replaced_row_is_freed_without_the_garbage_collector(pilot):
    canvas = pilot.app.quick
    screen_text(pilot.app)
    row = canvas.render_lines(canvas.outer_size.region)[1]
    canvas.show(words, "new")
    await settle(pilot)
    assert not [holder for holder in gc.get_referrers(row) if isinstance(holder, list)]
