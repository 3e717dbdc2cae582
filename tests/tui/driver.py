"""Drives the app in tests: a seeded session, stepped by hand, with nothing left to wait for."""

import random
from contextlib import asynccontextmanager
from functools import partial

from engine.api.policies import own_agent
from engine.game.cards import parse_cards
from engine.game.cards_left import cards_left
from engine.game.moves import moves_in
from engine.game.rules import rules_named
from engine.play.table import arranged_cards
from engine.storage.database import Database
from tui.app import BlackjackApp
from tui.screens.learn.course import LESSONS
from tui.session import Session

SMALL, LARGE = (80, 24), (160, 48)


def make_app(
    rules="textbook",
    hand=None,
    theme="dark",
    path=None,
    seed=1,
    keymap=None,
    trains=False,
    agent=None,
    seen=None,
):
    """`hand` is (player, dealer, draws)."""
    rules, cards = rules_named(rules), ()
    left = cards_left(rules, seen)
    if hand:
        typed = (parse_cards(text, suit) for suit, text in enumerate(hand))
        cards = arranged_cards(rules, seed, *typed, left)
    read_agent = agent and partial(own_agent, str(agent))
    session = Session(
        Database(path, lazy=True), rules, seed, cards, left=left, read_agent=read_agent
    )
    if theme != "dark":
        session.prefer(theme=theme)
    return BlackjackApp(session, keymap, trains=trains)


async def settle(pilot):
    """Wait for every worker, and then for every plot."""
    app = pilot.app
    while True:
        await pilot.pause()
        await app.workers.wait_for_complete()
        await pilot.pause()
        if not app.paint_queue.waiting and all(worker.is_finished for worker in app.workers):
            return


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        if key == "full_stop":  # as the runner's thread would
            pilot.app.session.watched._play_steps(1)
        await settle(pilot)


async def train(pilot, episodes):
    pilot.app.session.trainer.play(episodes)
    await settle(pilot)


async def count(pilot, batches):
    pilot.app.session.counter.play(batches, refereed=True)
    await settle(pilot)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


@asynccontextmanager
async def running(app=None, size=SMALL, **options):
    app = app or make_app(**options)
    async with app.run_test(size=size, notifications=True) as pilot:
        app.session.database.sync()
        await settle(pilot)
        yield pilot
    app.session.database.close()


async def click_on(pilot, text, right=0):
    """Click the first place on the screen where the text is."""
    lines = screen_text(pilot.app).splitlines()
    y = next(y for y, line in enumerate(lines) if text in line)
    await pilot.click(offset=(lines[y].index(text) + right, y))
    await settle(pilot)


async def play_hands(pilot, hands):
    """Play like a learner who knows most of the chart, and stop at a decision."""
    game, luck = pilot.app.session.game, random.Random(1)
    while hands and (game.table.tally.total() < hands or game.round.finished):
        if not (question := game.round.question):
            game.deal()
        elif luck.random() < 0.8:
            game.move(game.judge.chart.move(question.state, question.legal))
        else:
            game.move(luck.choice(moves_in(question.legal)))
    pilot.app.main.show()
    await settle(pilot)


def keys_to(lesson):
    """From anywhere to a lesson, the shorter way round."""
    index = LESSONS.index(lesson)
    return ["6", *min(["right"] * index, ["left"] * (len(LESSONS) - index), key=len)]
