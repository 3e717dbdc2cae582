"""Each tab's own keys and status, and a picture without notices."""

import math
from dataclasses import replace

import pytest

from engine.game.rules import rules_named
from engine.learning.settings import Settings
from engine.live.report import Phase, Status
from engine.live.training import Training
from tests.tui.driver import press, running, screen_text, settle
from tui.drawing.palette import DARK
from tui.keys import TABS, Keymap
from tui.notices import tell
from tui.screens.bars import draw_phrases, draw_status, draw_tabs
from tui.widgets.canvas import Room

ROOM = Room(80, 1, DARK)


async def test_only_play_and_train_show_training():
    async with running(size=(160, 12)) as pilot:
        for tab in ("play", "train", "lab", "drill", "progress"):
            await press(pilot, str(TABS.index(tab) + 1))
            status, keys = screen_text(pilot.app).splitlines()[-2:]
            trains = tab in ("play", "train")
            assert ("adaptive" in status, "Pause" in keys) == (trains, trains), tab
            assert ("Faster" in keys) == (tab == "train")


@pytest.mark.parametrize("name", ["textbook", "vegas-strip", "single-deck", "european"])
def test_every_tab_is_named_beside_the_rules_in_80_columns(name):
    [line] = draw_tabs(ROOM, "play", rules_named(name), Keymap())
    assert len(line) == 80 and name in line.plain
    assert all(f" {n} {tab.title()}  " in line.plain for n, tab in enumerate(TABS, 1))


def test_a_status_drops_whole_phrases():
    [line] = draw_phrases(ROOM._replace(width=20), ["first", "", "second", "the third"])
    assert line.plain == " first · second"


@pytest.mark.parametrize("keys", [(), ("?",)])
async def test_a_notice_stays_on_the_screen_and_out_of_the_picture(keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running() as pilot:
        tell(pilot.app, "Unread")
        await settle(pilot)
        await press(pilot, *keys, "ctrl+s")
        picture = (tmp_path / "blackjack-play.svg").read_text()
        assert "Unread" not in picture and "ealer" in picture
        assert "Unread" in screen_text(pilot.app)


async def test_between_rounds_80_columns_hold_the_keys_for_bets_and_counting():
    async with running(rules="single-deck", hand=("T,9", "T,9", "")) as pilot:
        await press(pilot, "s")
        keys = " ".join(screen_text(pilot.app).splitlines()[-1].split())
        assert keys == "n Deal [ ] $ Bet c Coach w Zoom u Count z Quiz o Options ? Help q Quit"


@pytest.mark.parametrize("gamma", [1, 0.9])
def test_a_remembered_agent_s_status_fits_80_columns_while_prediction_goes_on(gamma):
    training = Training(Settings(gamma=gamma))
    training.advance(20_000)
    report = training.report()
    ahead = replace(report.prediction, episodes=12_300_000)
    report = replace(report, prediction=ahead, remembered=True)
    status = Status(report.settings, Phase.RUNNING, speed=math.inf, report=report)
    [line] = draw_status(ROOM, status, Keymap())
    assert len(line) == 80 and line.plain.endswith("predicting: 12.3M flat out ")
