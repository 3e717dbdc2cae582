"""`--agent FILE` puts the user's policy in the grid, the suggestion and the agent's seat."""

import json
import random
from collections import Counter
from itertools import product

import pytest

import engine
from engine.api.policies import own_agent
from engine.game.moves import HIT, HIT_OR_STAND, STAND
from engine.game.rules import TEXTBOOK
from engine.game.states import cell_of
from tests.tui.driver import LARGE, press, running, screen_text, settle
from tests.tui.test_tabs import fill
from tui.cli import run

STATES = list(product(range(4, 22), range(1, 11), (False, True)))


def saved(path, entry):
    seen = [state for state in STATES if state[0] > 11 or not state[2]]
    path.write_text(json.dumps({str(state): entry(state[0]) for state in seen}))
    return path


async def test_it_is_shown_marked_and_seated(tmp_path):
    file = saved(tmp_path / "[b]ada.json", lambda total: [-0.25, -0.125 if total < 19 else -0.5])
    async with running(size=LARGE, agent=file, hand=("T,8", "6,T", "2,T")) as pilot:
        text, marks = screen_text(pilot.app), engine.grade(file)
        assert "[b]ada.json ─" in text and "Your agent suggests: hard 18 v 6" in text
        assert " HIT " in text and "Q -0.125" in text.replace("−", "-")
        lost = marks.optimal_return - marks.expected_return
        assert f"{len(marks.mistakes)} wrong, costing {lost:.2%}" in text
        assert pilot.app.query_one("#grid").text.count("!") == len(marks.mistakes)
        await press(pilot, "a")
        for _ in range(2):
            pilot.app.main.pane.agent_step()
        await settle(pilot)
        assert list(pilot.app.session.game.round.moves) == [HIT, STAND]


def test_a_mixed_policy_is_seated_as_mixed(tmp_path):
    agent = own_agent(str(saved(tmp_path / "mix.json", lambda _: [0.2, 0.8])), TEXTBOOK)
    luck = random.Random(1)
    moves = Counter(agent.choose(cell_of(15, 9), HIT_OR_STAND, luck) for _ in range(2000))
    assert moves[HIT] / 2000 == pytest.approx(0.8, abs=0.03)


async def test_at_a_table_that_it_does_not_fit_it_stands_aside(tmp_path):
    engine.train(episodes=100, seed=1).save(tmp_path / "ada.npz")
    async with running(size=LARGE, agent=tmp_path / "ada.npz") as pilot:
        for rules, fits in (("vegas-strip", False), ("textbook", True)):
            await press(pilot, "o")
            await fill(pilot, preset=rules)
            assert ("─ ada.npz ─" in screen_text(pilot.app)) == fits
            assert ("knows nothing of pairs" in pilot.app.session.agent_problem) != fits


def test_a_bad_file_is_refused_before_the_app_opens(tmp_path, capsys):
    assert run(["--agent", str(saved(tmp_path / "v.json", lambda total: total / 50))]) == 2
    assert "no moves to play" in capsys.readouterr().err
