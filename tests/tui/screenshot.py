"""Redraws the manual's pictures from the real app: all, or those named."""

import asyncio
import sys
from pathlib import Path

from tests.tui.driver import count, play_hands, press, running, train
from tui.exports import picture_of

DOCS = Path(__file__).parents[2] / "docs"


async def play():
    async with running(size=(150, 48), rules="vegas-strip", seed=12) as pilot:
        await train(pilot, 25_000_000)
        await play_hands(pilot, 60)
        pilot.app.session.trainer.toggle_pause()
        await pilot.pause()
        return pilot.app.export_screenshot(simplify=True)


async def counting():
    async with running(size=(150, 44), rules="vegas-strip", seed=12) as pilot:
        await press(pilot, "2", "c")
        await count(pilot, 10**6)
        return picture_of(pilot.app)


if __name__ == "__main__":
    for scene in (play, counting):
        if scene.__name__ in sys.argv[1:] or not sys.argv[1:]:
            (DOCS / f"{scene.__name__}.svg").write_text(asyncio.run(scene()), encoding="utf-8")
