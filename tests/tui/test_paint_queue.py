"""The queue of slow drawings."""

import asyncio
from itertools import count
from types import SimpleNamespace

from textual.app import App

from tui.widgets.paint_queue import PaintQueue


async def test_it_paints_however_long_a_busy_machine_stalls(monkeypatch):
    async with App().run_test() as pilot:
        monkeypatch.setattr("textual.timer._time", SimpleNamespace(get_time=count().__next__))
        queue, painted = PaintQueue(pilot.app), [asyncio.Event(), asyncio.Event()]
        for event in painted:
            queue.add(event.set)
        await asyncio.wait_for(painted[-1].wait(), 20)
        monkeypatch.undo()
        assert painted[0].is_set() and not queue.waiting
