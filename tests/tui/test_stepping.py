"""What Train tells a student who steps through episodes."""

from tests.tui.driver import press, running, screen_text, train


async def test_the_first_episode_is_singular():
    async with running() as pilot:
        await train(pilot, 1)
        assert " 1 episode " in screen_text(pilot.app)


async def test_the_inspector_explains_v_where_it_shows_no_q():
    async with running() as pilot:
        await train(pilot, 3000)
        await press(pilot, "2", "v", "v", "v")
        text = screen_text(pilot.app)
        assert "average win (V)" in text and "(Q)" not in text
