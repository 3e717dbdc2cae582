"""Redraws the README's picture from the real app."""

import asyncio
from pathlib import Path

from tests.tui.driver import play_hands, running, train


async def main():
    async with running(size=(150, 48), rules="vegas-strip", seed=12) as pilot:
        await train(pilot, 25_000_000)
        await play_hands(pilot, 60)
        pilot.app.session.trainer.toggle_pause()
        await pilot.pause()
        picture = pilot.app.export_screenshot(simplify=True)
    (Path(__file__).parents[2] / "docs/play.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
