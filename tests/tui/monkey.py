"""A seeded random user. For a long run: python -m tests.tui.monkey EVENTS [SEED]"""

import asyncio
import contextlib
import os
import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from textual import events
from textual.geometry import Size

from engine.game.rules import PRESETS, rules_named
from engine.learning.methods import control_methods
from engine.live.report import Phase
from tests.tui.driver import make_app, settle
from tui.keys import DEFAULT_KEYS
from tui.screens.casino import jobs
from tui.widgets.canvas import Canvas

KEYS = [key for action, keys in DEFAULT_KEYS.items() if action != "quit" for key in keys.split(",")]
KEYS += [*"hhhsssnnnpd11", "enter", "enter", "tab", "backspace", "ctrl+p", "9", *["escape"] * 8]
# Single keys seldom get far into a counting drill.
DRILLING = [
    ["escape", "4", "c"],
    ["v", "enter"],
    ["enter"] * 50,
    ["minus", "1", "enter"],
    ["2", "full_stop", "5", "backspace", "enter", "enter"],
]
# Nor do they change many rules, or fill in a form.
SHOPPING = [
    ["escape", "7"],
    ["down", "down", "right"],
    ["up", "left", "enter"],
    ["down", "enter", "2", "enter"],
    ["n", "a", "enter"],
    ["v", "enter", "tab", "8", "tab", "5", "enter"],
]
RULES = [
    *PRESETS,
    "single-deck cut_card=51 resplit_aces=true",
    "european decks=infinite max_hands=1",
]
SIZES = [(1, 1), (120, 36), (300, 100), *[(80, 24)] * 9]


def _act(app, luck):
    roll = luck.random()
    if roll < (0.3 if app.main.tab == "drill" else 0.01) and app.screen is app.main:
        for key in luck.choice(DRILLING if app.main.tab == "drill" else DRILLING[:1]):
            app.simulate_key(key)
    elif roll < (0.3 if app.main.tab == "casino" else 0.02) and app.screen is app.main:
        for key in luck.choice(SHOPPING if app.main.tab == "casino" else SHOPPING[:1]):
            app.simulate_key(key)
    elif roll < 0.87:
        app.simulate_key(luck.choice(KEYS))
    elif roll < 0.96:
        x, y = luck.randrange(app.size.width), luck.randrange(app.size.height - 1 or 1)  # not Quit
        for kind in (events.MouseDown, events.MouseUp):
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    elif roll < 0.995:
        size = Size(*luck.choice([*SIZES, *[(luck.randint(1, 300), luck.randint(1, 100))] * 3]))
        app._driver._size = size
        app.post_message(events.Resize(size, size))
    elif app.screen is app.main:
        rules = rules_named(luck.choice(RULES))
        app.call_later(
            app.restart,
            replace(app.session.settings, rules=rules, method=luck.choice(list(control_methods()))),
        )


async def _check_nothing_is_stale(pilot):
    """With training paused, every panel must be what drawing it afresh gives."""
    app = pilot.app
    while app.screen is not app.main:
        await pilot.press("escape")
        await pilot.pause()
    if lab := app.main.panes.get("lab"):
        lab.action_cancel()
    await pilot.pause()
    (trainer := app.session.watched).one_step()
    while trainer.status.phase is Phase.LOADING:
        await pilot.pause(0.05)
    assert trainer.status.phase is not Phase.FAILED, trainer.status.failure
    assert not [notice for notice in app._notifications if notice.severity == "error"]

    for _ in range(5):  # the dealer, the agent or a last report may land between the two looks
        await settle(pilot)
        canvases = [
            canvas
            for canvas in app.main.query(Canvas)
            if canvas in app.main._compositor.visible_widgets and canvas.size.area
        ]
        shown = [canvas.text for canvas in canvases]
        app.main.show()
        for canvas in canvases:
            canvas.paint()
        if shown == [canvas.text for canvas in canvases]:
            return
        stale = [
            canvas.id for canvas, text in zip(canvases, shown, strict=True) if canvas.text != text
        ]
    raise AssertionError(f"stale panels on {app.main.tab}: {stale}")


@contextlib.asynccontextmanager
async def _closing(app):
    """Nothing may be written to the folder while it is being removed."""
    try:
        yield
    finally:
        app.session.database.stop(60)
        app.session.stop_training(60)


async def monkey(count, seed, folder):
    luck, app = (
        random.Random(seed),
        make_app(path=Path(folder) / "monkey.sqlite3", seed=seed, trains=True),
    )
    for key in "hs2n1":  # before the first frame
        app.post_message(events.Key(key, key))
    async with app.run_test(notifications=True) as pilot, _closing(app):
        for number in range(1, count + 1):
            async with asyncio.timeout(120):
                _act(app, luck)
                if luck.random() < 0.1:
                    await pilot.pause(0)
                if number % 200 == 0:
                    await _check_nothing_is_stale(pilot)
            if not app.is_running:  # the palette and the key bar can quit
                return number
    return count


def main(total, seed=0):
    jobs.ROUNDS = 1_000_000  # every check waits for the Casino tab's simulations
    while total > 0:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            os.environ["BLACKJACK_TUI_HOME"] = folder  # for the tables that it saves
            total -= asyncio.run(monkey(min(total, 5000), seed, folder))
        print(f"seed {seed} passed; {total:,} events to go", flush=True)
        seed += 1


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
