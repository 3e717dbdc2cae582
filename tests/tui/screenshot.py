"""Redraws the manual's pictures from the real app: all, or those named."""

import asyncio
import sys
from dataclasses import replace
from pathlib import Path

from engine.live.pace import watchable_rate
from engine.live.report import Phase
from tests.tui.driver import count, press, running, settle
from tests.tui.raster import gif_of, raster_of
from tui.screenshots import picture_of

DOCS = Path(__file__).parents[2] / "docs"
APP_SECONDS, FRAME_MS, LAST_FRAME_MS = 0.6, 300, 3000  # so it runs at twice the app's pace
FRAMES_A_MOVE = 4


def _play_on(app):
    """One move by the best chart, or the next deal."""
    game = app.session.game
    if question := game.round.question:
        game.move(game.judge.chart.move(question.state, question.legal))
    else:
        game.deal()
    app.main.show()
    app.main.pane.felt.skip_ahead()


async def learning_frames(size=(120, 36)):
    """The first screen until training stops. It is stepped, so no clock has a say in it."""
    async with running(size=size, seed=12) as pilot:
        trainer, episodes, frame = pilot.app.session.trainer, 0, 0
        while trainer.status.phase in (Phase.LOADING, Phase.RUNNING):
            rate, frame = watchable_rate(episodes), frame + 1
            batch = round(rate * APP_SECONDS)
            trainer.play(batch)
            trainer.status, episodes = replace(trainer.status, rate=rate), episodes + batch
            await settle(pilot)
            if frame % FRAMES_A_MOVE == 0:
                _play_on(pilot.app)
                await settle(pilot)
            yield raster_of(pilot.app)


async def learning():
    frames = [frame async for frame in learning_frames()]
    return gif_of(frames, [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS])


async def counting():
    async with running(size=(150, 44), rules="vegas-strip", seed=12) as pilot:
        await press(pilot, "2", "c")
        await count(pilot, 10**6)
        return picture_of(pilot.app).encode()


if __name__ == "__main__":
    for scene, suffix in ((learning, "gif"), (counting, "svg")):
        if scene.__name__ in sys.argv[1:] or not sys.argv[1:]:
            (DOCS / f"{scene.__name__}.{suffix}").write_bytes(asyncio.run(scene()))
