"""The app remembers its agent."""

import os

import pytest

from tests.tui.driver import press, running, screen_text, train
from tests.tui.terminal import COMMAND, ENDINGS, Terminal
from tests.tui.test_tabs import fill


async def test_each_choice_brings_back_its_agent_and_0_starts_afresh(tmp_path):
    async with running(path=tmp_path / "saved.sqlite3") as pilot:
        await train(pilot, 3000)
        for key, episodes in (("m", 0), ("m", 3000), ("0", 0)):
            await press(pilot, key)
            await train(pilot, 0)
            assert pilot.app.session.report.control.episodes == episodes
            assert ("remembered" in screen_text(pilot.app)) == bool(episodes)


async def test_a_schedule_can_be_chosen_and_does_not_follow_to_adaptive(tmp_path):
    async with running(path=tmp_path / "saved.sqlite3") as pilot:
        await press(pilot, "o")
        await fill(pilot, method="sarsa", prediction="td0", epsilon="1/n")
        await train(pilot, 100)
        assert "sarsa  100 episodes" in screen_text(pilot.app) and "ε 1/n" in screen_text(pilot.app)
        await press(pilot, "o", "escape", "m")
    async with running(path=tmp_path / "saved.sqlite3") as pilot:
        settings = pilot.app.session.settings
        assert (settings.method, settings.epsilon, settings.prediction) == ("adaptive", 0.1, "td0")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_agent_is_back_at_the_next_launch_unless_a_seed_is_given(home):
    with Terminal() as terminal:
        terminal.wait_for(r"\dk episodes")
        terminal.send("f")
        terminal.wait_for("settled")
        while not list(home.glob("agents/*.npz")):
            terminal.read(0.05)
        ENDINGS["q"](terminal)
        terminal.wait_for_exit()
    with Terminal() as terminal:
        assert terminal.wait_for(r"(\S+) episodes")[1].endswith("M")
        terminal.wait_for("remembered: 0 relearns")
    with Terminal(COMMAND, "--seed", "1") as terminal:
        assert not terminal.wait_for(r"(\S+) episodes")[1].endswith("M")
        assert "remembered" not in terminal.text
