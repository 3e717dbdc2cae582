"""The script that makes the README's animation."""

import io
from contextlib import aclosing

import numpy as np
from PIL import Image, ImageSequence

from tests.tui.driver import SMALL
from tests.tui.raster import gif_of
from tests.tui.screenshot import learning_frames


async def test_frames_differ_as_the_agent_learns_and_the_gif_keeps_them():
    async with aclosing(learning_frames(SMALL)) as film:
        frames = [await anext(film) for _ in range(2)]
    gif = Image.open(io.BytesIO(gif_of(frames, [100, 200])))
    shown = [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    assert np.shape(shown) == (2, 432, 720, 3) and (shown[0] != shown[1]).mean() > 0.005
    assert abs(np.array(shown) - np.array(frames)).max() < 32
