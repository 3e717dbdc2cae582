"""The Casino tab."""

import re
import threading
from dataclasses import replace

import pytest

from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import System
from engine.common.folders import tables_path
from engine.game.rule_sources import load_rules
from engine.game.rules import rules_named
from engine.game.saved_tables import saved_tables
from engine.game.states import state_name
from engine.live.count_report import LearnedSystem
from engine.play.chosen_count import ChosenCount
from tests.tui.driver import LARGE, SMALL, click_on, make_app, press, running, screen_text, settle
from tui.screens.casino import jobs
from tui.screens.casino.stepping import Stepping

INFINITE = "vegas-strip decks=infinite"  # which is quick to solve
NO_INDICES = System("plain", NAMED_TAGS["hi-lo"], ())


async def fill(pilot, **fields):
    for id, text in fields.items():
        pilot.app.screen.query_one(f"#{id}").value = text
        await pilot.pause()
    pilot.app.screen.action_accept()
    await settle(pilot)


async def test_a_table_is_edited_saved_printed_drilled_and_deleted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(rules=INFINITE) as pilot:
        app, h17 = pilot.app, rules_named(f"{INFINITE} hit_soft_17=true")
        await press(pilot, "7")
        assert "v Count" not in screen_text(app) and "Cut card" not in screen_text(app)
        await click_on(pilot, "Dealer hits soft 17")
        monkeypatch.setattr(app.session.trainer, "toggle_pause", pytest.fail)
        await press(pilot, "space")
        assert "[ ] (+0.2" in screen_text(app)
        await press(pilot, "enter")
        assert f"Off the top {jobs.best_play(h17).edge:.3%}" in screen_text(app)
        assert "*Rs" in screen_text(app) and app.session.rules != h17

        await press(pilot, "n")
        await fill(pilot, name="european")
        assert "is a preset" in screen_text(app)
        await fill(pilot, name="[b]Joe's $")
        assert load_rules("[b]joe's $") == h17 and "Saved as [b]Joe's $" in screen_text(app)

        await press(pilot, "p")
        [card] = tmp_path.glob("*.pdf")
        assert card.read_bytes().startswith(b"%PDF")
        assert [each.message for each in app._notifications] == [f"Saved {card}"]
        assert card.name in app.main.pane.status()[0]

        await press(pilot, "d")
        assert (app.main.tab, app.session.rules) == ("drill", h17)
        hands = set(map(state_name, app.session.handed_deck.states))
        assert "hard 17 v A" in hands and "hard 12 v 2" not in hands

        await press(pilot, "7", "x")
        await fill(pilot)
        assert not saved_tables() and app.main.pane.choice.rules == h17


async def test_keys_go_on_while_it_solves_and_only_the_latest_table_is_solved(monkeypatch):
    async with running(rules=INFINITE) as pilot:
        await press(pilot, "7")
        asked, may_go, real = [], threading.Event(), jobs.best_play

        def held(rules):
            asked.append(rules.text_of("blackjack_pays"))
            assert may_go.wait(60)
            return real(rules)

        monkeypatch.setattr(jobs, "best_play", held)
        await pilot.press(*["down"] * 4, "right", "right", "right")
        waiting = screen_text(pilot.app)
        may_go.set()
        await settle(pilot)
        assert "‹ 1:1 ›" in waiting and "out of date" in waiting
        assert set(asked) == {"7:5", "1:1", "3:2"}  # the first, the last, and the other table
        assert "out of date" not in screen_text(pilot.app)


async def test_a_drill_asked_for_while_it_solves_follows_when_it_can(monkeypatch):
    async with running(rules=INFINITE) as pilot:
        app, may_go, real = pilot.app, threading.Event(), jobs.differences
        await press(pilot, "7")
        app.main.pane.choice.tables["vegas-strip"] = app.session.rules
        await press(pilot, "down", "d")
        assert "Nothing to drill: vegas-strip has the same chart" in screen_text(app)
        monkeypatch.setattr(jobs, "differences", lambda *both: may_go.wait(60) and real(*both))
        await pilot.press("down", "down", "enter", "d")
        waiting = screen_text(app)
        may_go.set()
        await settle(pilot)
        assert "Finding the cells that differ" in waiting
        assert app.main.tab == "drill" and app.session.rules.hit_soft_17


async def test_early_surrender_is_named_while_it_is_refused_and_priced_once_it_is_not():
    async with running(rules=INFINITE) as pilot:
        await press(pilot, "7")
        await click_on(pilot, "Surrender")
        assert "early needs a dealer who does not peek" in screen_text(pilot.app)
        await click_on(pilot, "Dealer peeks")
        await click_on(pilot, "Surrender")
        await press(pilot, "right", "right")
        text = screen_text(pilot.app)
        assert re.search(r"‹ early › +-0\.\d\d%", text) and "Original bets only" in text

        await click_on(pilot, "Blackjack pays")
        await press(pilot, "enter")
        await fill(pilot, value="5:4")
        assert "‹ 5:4 ›" in screen_text(pilot.app)


async def test_from_the_textbook_game_a_count_is_chosen_priced_and_sat_down_with(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("tags = [1, 1, 2, 2, 2, 1, 0, 0, -2, -1]\nindices = []")
    tables_path().parent.mkdir(parents=True, exist_ok=True)
    tables_path().write_text("{")
    async with running() as pilot:
        app, session = pilot.app, pilot.app.session
        session.choose_count(ChosenCount(NO_INDICES).with_bets((1, 0)))
        await press(pilot, "7")
        assert "the saved tables in" in screen_text(app)
        await press(pilot, "v")
        assert "cannot be beaten" in screen_text(app) and "100%" in screen_text(app)

        await press(pilot, "enter")
        await fill(pilot, bets="0," * 60 + "1")
        assert "sat out every round" in screen_text(app)

        await press(pilot, "enter")
        await fill(pilot, system="tags or a file", own="1,1,1")
        assert app.screen is not app.main and session.chosen_count.system.name == "plain"
        await fill(pilot, own=str(path), bets="1-8", unit="25", bankroll="10k")
        chosen, outlook = session.chosen_count, app.main.pane.count.figures.outlook
        assert (chosen.system.name, chosen.unit, chosen.bankroll) == ("mine", 25, 10_000)
        assert max(outlook.bets) == 8 and chosen.bets == (0,) * 60 + (1,)  # not at this table
        assert f"{outlook.hourly.value:+.2f} ±" in screen_text(app)
        assert ChosenCount.from_record(chosen.record()) == chosen

        learned = replace(NO_INDICES, name="learned", bets=(1, 3, 5))
        session.learned_system = lambda: LearnedSystem(learned, None, None)
        await press(pilot, "s")
        assert (app.main.tab, session.rules.name) == ("play", "vegas-strip")
        assert session.chosen_count.bets == outlook.bets
        await press(pilot, "7", "enter")
        await fill(pilot, bets="5")
        assert max(session.chosen_count.bets) == 5
        await press(pilot, "enter")
        await fill(pilot, system="the agent's own")
        assert session.chosen_count.system == learned


@pytest.mark.parametrize(("name", "heading"), [("Сочи é", "Сочи é"), ("澳门 1", "Basic strategy")])
def test_a_card_leaves_out_a_name_that_its_font_cannot_write(monkeypatch, name, heading):
    monkeypatch.setattr("engine.figures.page.Page.file_bytes", lambda page, _: page.texts[0])
    warnings = []
    assert jobs.card_pdf(rules_named(INFINITE), name, warnings.append).get_text() == heading
    assert [name in each for each in warnings] == [True] * (heading != name)


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
@pytest.mark.parametrize("scene", ["solving", "table", "dealing", "counting"])
def test_screen(snap_compare, monkeypatch, scene, size):
    async def set_the_scene(pilot):
        await settle(pilot)
        for job, ends_in in (("table_figures", "table"), ("count_figures", "counting")):
            if scene != ends_in:
                monkeypatch.setattr(jobs, job, lambda _: iter(()))
        await press(pilot, "7", *["v"] * (scene in ("dealing", "counting")))
        if scene == "table":
            await press(pilot, "down", "right")

    assert snap_compare(make_app(), terminal_size=size, run_before=set_the_scene)


async def test_the_chart_comes_back_whole_from_the_counting_view(monkeypatch):
    async with running(size=(200, 30)) as pilot:
        await press(pilot, "7")
        monkeypatch.setattr(Stepping, "start", lambda *_: None)  # its results would redraw it
        await press(pilot, "v", "v")
        chart = pilot.app.main.query_one("#chart").text
        assert "hard" in chart and "pairs" in chart
