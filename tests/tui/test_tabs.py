"""Train, Lab, Drill, Progress, Learn and the dialogs."""

import csv
import json
import math
import re
import shlex
import threading
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from textual.widgets import Input, Select

import engine
from engine.game.moves import MOVE_NAMES
from engine.game.rules import rules_named
from engine.live.report import Phase
from engine.play.judge import judge_of
from engine.storage.progress import progress_of
from tests.tui.driver import (
    LARGE,
    SMALL,
    click_on,
    play_hands,
    press,
    running,
    screen_text,
    settle,
    train,
)
from tui.cli import run
from tui.keys import DEFAULT_KEYS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def fill(pilot, **values):
    for name, value in values.items():
        widget = pilot.app.screen.query_one(f"#{name}")
        assert isinstance(widget, Input | Select)
        widget.value = value
        await settle(pilot)
    pilot.app.screen.query_one("#accept").press()
    await settle(pilot)


async def test_wrong_cells_are_shown_from_a_view_or_a_zoom_without_the_grid():
    async with running() as pilot:
        await press(pilot, "2")
        for away in (["v"], ["z", "tab"]):
            await press(pilot, *away, "w")
            assert "differs from optimal" in screen_text(pilot.app)


async def test_a_cell_can_be_inspected_and_wrong_ones_marked():
    async with running() as pilot:
        await train(pilot, 3000)
        await press(pilot, "2", "up", "up", "right", "right")
        exact = engine.solve().state("soft 18", 2)["q"]["stand"]
        assert "Cell: soft 18 v 2" in screen_text(pilot.app) and f"{exact:+.3f}" in screen_text(
            pilot.app
        )
        assert "!h" not in screen_text(pilot.app)
        await press(pilot, "w")
        assert "!h" in screen_text(pilot.app)


async def test_the_training_keys():
    async with running() as pilot:
        trainer = pilot.app.session.trainer
        await train(pilot, 10)
        await press(pilot, "space")
        assert trainer.status.phase is Phase.PAUSED and "paused" in screen_text(pilot.app)
        await press(pilot, "+", "+", "-")
        assert (trainer.status.phase, trainer.status.speed) == (Phase.RUNNING, 2)
        await press(pilot, "f", "m")
        assert trainer.status.speed == math.inf and trainer.status.report is None
        assert "epsilon-soft" in screen_text(pilot.app)


async def test_the_options_dialog_names_bad_input_and_applies_good():
    async with running() as pilot:
        await press(pilot, "o")
        await fill(pilot, preset="downtown", gamma="[2]")
        assert "gamma must be a number from 0 to 1, not '[2]'" in screen_text(pilot.app)
        await fill(pilot, gamma="0.9", decks="4", method="off-policy", seed="7")
        settings = pilot.app.session.settings
        assert (settings.gamma, settings.method, settings.seed) == (0.9, "off-policy", 7)
        assert settings.rules == pilot.app.session.game.rules == rules_named("downtown decks=4")
        assert "downtown* 4D H17" in screen_text(pilot.app)


async def test_quick_rule_changes_solve_only_the_first_and_the_last(monkeypatch):
    solved, go_on = [], threading.Event()

    def slow_judge(rules):
        solved.append(rules.name)
        go_on.wait(60)
        return judge_of(rules)

    async with running() as pilot:
        app = pilot.app
        monkeypatch.setattr("tui.background.judge_of", slow_judge)
        for name in ("gym-v0", "downtown", "european", "gym-natural"):
            app.restart(replace(app.session.settings, rules=rules_named(name)))
        go_on.set()
        await settle(pilot)
        assert solved == ["gym-v0", "gym-natural"]
        assert app.session.game.judge.rules.name == "gym-natural"


async def test_exports_never_replace_a_file(folder):
    async with running() as pilot:
        await train(pilot, 1000)
        (folder / "blackjack-chart.csv").write_text("mine")
        await press(pilot, "2", "e", "ctrl+s")
        learned = engine.train(episodes=1000, seed=1)
        assert engine.grade("blackjack-chart-2.csv").expected_return == learned.expected_return
        assert (folder / "blackjack-chart.csv").read_text() == "mine"
        assert (folder / "blackjack-train.svg").read_text().startswith("<svg")


async def test_a_control_character_in_a_dialog_leaves_the_picture_valid(folder):
    async with running() as pilot:
        await press(pilot, "o", "right")
        pilot.app.screen.query_one("#seed").value = "4\x01\x1b\uffff2"
        await press(pilot, "ctrl+s")
    assert "42" in "".join(ElementTree.parse(folder / "blackjack-play.svg").getroot().itertext())


async def test_the_palette_runs_what_the_tab_can_do():
    async with running(hand=("T,4", "9,8", "5")) as pilot:
        titles = [command.title for command in pilot.app.get_system_commands(pilot.app.screen)]
        assert "Take another card" in titles and "Deal the next hand" not in titles
        await press(pilot, "ctrl+p", *"another", "enter")
        assert "hard 19" in screen_text(pilot.app)


async def test_a_race_is_exported_with_the_command_that_repeats_it(folder, capsys):
    async with running() as pilot:
        await press(pilot, "3", "s")
        await fill(
            pilot,
            entrant1="ε = 0.3, alpha=0.05",
            entrant2="",
            entrant3="",
            episodes="5k",
            seeds="3",
        )
        assert "Finished · 3 of 3 seeds" in screen_text(pilot.app)
        await press(pilot, "e")
    saved = json.loads((folder / "blackjack-race.json").read_text())
    capsys.readouterr()
    run([*shlex.split(saved["command"])[1:], "--json", "--threads", "1"])
    assert json.loads(capsys.readouterr().out)["results"] == saved["results"]
    last = list(csv.DictReader((folder / "blackjack-race.csv").open()))[-1]
    alone = engine.train(
        **{key: last[key] for key in ("method", "epsilon", "alpha", "seed", "episodes")}
    )
    assert alone.wrong_cells == float(last["wrong_cells"])


async def test_a_race_can_be_cancelled():
    async with running() as pilot:
        await press(pilot, "3", "s")
        pilot.app.screen.query_one("#episodes").value = "1e11"
        await pilot.press("enter")
        await pilot.pause()
        await press(pilot, "x")
        assert "Cancelled · 0 of 20" in screen_text(pilot.app)


async def test_drills_keep_score_and_gather_misses():
    async with running(rules="vegas-strip") as pilot:
        await press(pilot, "4")
        pane, chart = pilot.app.main.pane, pilot.app.session.game.judge.chart
        for _ in range(3):
            await press(
                pilot,
                DEFAULT_KEYS[MOVE_NAMES[chart.move(pane.question.state, pane.question.legal)]],
            )
        await click_on(pilot, "soft   pairs")
        missed = pane.question.state
        await press(pilot, "r", "v", "v", "v")  # no soft hand surrenders
        assert pane.question.state == missed
        assert "75.0%" in screen_text(pilot.app) and "was best" in screen_text(pilot.app)


async def test_progress_drills_habits_replays_hands_and_asks_before_a_reset(folder, capsys):
    async with running(rules="vegas-strip") as pilot:
        app, session = pilot.app, pilot.app.session
        await press(pilot, "5")
        assert "No hands yet" in screen_text(app)
        await play_hands(pilot, 40)
        progress = progress_of(session.database, session.rules)
        await press(pilot, "d")
        assert app.main.pane.question.state in [habit.state for habit in progress.costliest]

        await press(pilot, "5", "v", "v", "down")
        assert "Hand 39" in screen_text(app) and "step 1 of" in screen_text(app)
        await press(pilot, "c", "e")
        rows = list(csv.DictReader((folder / "blackjack-hands.csv").open()))
        assert len(rows) == progress.totals.hands and app.clipboard == rows[38]["replay"]

        await press(pilot, "x", "enter")
        assert progress_of(session.database, session.rules) == progress
        await press(pilot, "x", "shift+tab", "enter")
        assert "No hands yet" in screen_text(app)
    capsys.readouterr()
    for row in rows:
        assert run([*shlex.split(row["replay"])[1:], "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["result"] == float(row["result"])


async def test_the_hand_list_scrolls_and_reads_only_what_is_in_sight(monkeypatch):
    async with running() as pilot:
        app, read = pilot.app, []
        await play_hands(pilot, 90)
        past_hand = app.session.past_hand
        monkeypatch.setattr(app.session, "past_hand", lambda n: read.append(n) or past_hand(n))
        await press(pilot, "5", "v", "v", *["down"] * 16)
        assert "Hand 74" in screen_text(app) and "│ 74 " in screen_text(app)
        assert "│ 90 " not in screen_text(app) and sorted(read) == list(range(74, 91))

        app.main.query_one("#hands").scroll_end(animate=False)
        await settle(pilot)
        await click_on(pilot, "│  3 ", right=2)
        assert "Hand 3 " in screen_text(app) and 40 not in read
        await press(pilot, "1", "5")
        assert "Hand 90" in screen_text(app) and "│ 90 " in screen_text(app)


@pytest.mark.parametrize(
    ("size", "keys", "title"),
    [(SMALL, "2 v v v", "V(s), stick on 20: hard"), (LARGE, "2 v", "V(s), stick on 20 ─")],
)
async def test_train_shows_stick_on_20s_values(size, keys, title):
    async with running(size=size) as pilot:
        await train(pilot, 3000)
        await press(pilot, *keys.split())
        state = engine.predict(episodes=3000, seed=1).state("hard 16", 10)
        text = screen_text(pilot.app).replace("−", "-")
        assert title in text and f"V {state['value']:+.3f}" in text
        assert f"exact {state['exact']:+.3f} n={state['visits']}" in text
        await press(pilot, "v")
        assert title not in screen_text(pilot.app)


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_a_step_shows_its_episode_and_the_cell_that_changed(size):
    async with running(size=size) as pilot:
        await press(pilot, "m")
        await train(pilot, 2000)
        await press(pilot, "full_stop")
        before, after = (engine.train("epsilon-soft", episodes=n, seed=1) for n in (2000, 2001))
        changed = [
            (f"{new['hand']} v {new['dealer']}", move, old["q"][move] or 0, q)
            for old, new in zip(before.states, after.states, strict=True)
            for move, q in new["q"].items()
            if new["visits"][move] != old["visits"][move]
        ]
        text = screen_text(pilot.app)
        assert "Episode 2,001" in text and any(f"Cell: {name}" in text for name, *_ in changed)
        for name, move, old, new in changed:
            line = rf"{name} +{move} +(?:greedy|exploring) .* (\S+) → (\S+)"
            shown = [float(number) for number in re.search(line, text).groups()]
            assert shown == pytest.approx([old, new], abs=6e-4)
        await press(pilot, "z")
        assert pilot.app.screen.maximized.id == "episode"
        await train(pilot, 10)
        assert "Episode 2" not in screen_text(pilot.app)


async def test_a_report_that_arrives_as_the_app_closes_does_no_harm():
    async with running() as pilot:
        await press(pilot, "3")
        await pilot.app._shutdown()
        pilot.app.on_training_changed()
        assert pilot.app._exception is None
