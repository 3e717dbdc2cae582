"""What Train tells a student who steps through episodes."""

from tests.tui.driver import running, screen_text, train


async def test_the_first_episode_is_singular():
    async with running() as pilot:
        await train(pilot, 1)
        assert " 1 episode " in screen_text(pilot.app)
