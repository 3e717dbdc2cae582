"""What Train tells a student who steps through episodes."""

from engine.game.states import DRAWN, stage_in, state_name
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


async def test_a_state_that_is_not_the_two_cards_dealt_is_starred():
    async with running(rules="vegas-strip") as pilot:
        await press(pilot, "m")
        await train(pilot, 2000)
        seen = set()
        while len(seen) < 2:
            await press(pilot, "full_stop")
            steps = pilot.app.session.report.episode.steps
            drawn = [step.state for step in steps if stage_in(step.state) == DRAWN]
            text = screen_text(pilot.app)
            if len(steps) == 2 and drawn:
                assert f"{state_name(drawn[0])}* " in text and "its own Q" in text
                assert f"{state_name(steps[0].state)}*" not in text
                seen.add("drawn")
            elif len(steps) == 1:
                assert "*" not in text
                seen.add("dealt")
