"""One launch of the app with the random user at the keys, and what must hold meanwhile."""

import asyncio
import math
import operator
import time
import traceback
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from engine.live.report import Phase
from tests.tui.driver import make_app
from tests.tui.monkey.places import places_in_sight, places_left_behind, watch_answers
from tests.tui.monkey.texts import FILES
from tests.tui.monkey.user import User, Wait, key_event
from tui.exports import finish_exports
from tui.widgets.canvas import Canvas

_CHECKED = 0.03  # the share of events after which the panels are checked
_PATIENCE_SECONDS = 120
_HASTY = 0.25  # the share of events that the next one follows without waiting to be handled


def _busy_node(app):
    return next((node for node in (app, *app._registry) if node.message_queue_size), None)


async def _catch_up(app):
    """Until every message has been handled. The Pilot would wait for the processor to go idle."""
    for _ in range(50):  # a running agent may never let the queues empty
        await asyncio.sleep(0)
        if app._exit or not app.is_running:
            await asyncio.Event().wait()  # to be cancelled: the app may have no screen to look at
        if not (busy := _busy_node(app)):
            return
        if busy.call_later((handled := asyncio.Event()).set):
            with suppress(TimeoutError):  # it may be closing
                await asyncio.wait_for(handled.wait(), 0.1)


def _is_working(app):
    status = app.session.watched.status
    flat_out = status.phase is Phase.RUNNING and status.speed == math.inf
    counting = flat_out and app.session.watched is app.session.counter
    return counting or status.phase is Phase.LOADING or bool(app.workers)


async def _look_on(app, seconds):
    """Only while the app is busy, so that no time is spent idle."""
    end = time.monotonic() + seconds
    await _catch_up(app)
    while _is_working(app) and time.monotonic() < end:
        await asyncio.sleep(0.01)
    await _catch_up(app)


def _background(app):
    session = app.session
    return session.trainer.status, session.counter.status, session.database.loaded


def _is_painted(canvas):
    """In sight, and not waiting for its turn."""
    in_sight = canvas in canvas.screen._compositor.visible_widgets
    due = canvas.repaint in canvas.app.paint_queue.waiting
    return in_sight and canvas._drawn == canvas._surface() and not due


async def _checked_for_stale_panels(app):
    """Every panel must be what drawing it afresh gives. No verdict while news is on its way."""
    before = _background(app)
    await _catch_up(app)
    app.screen._on_timer_update()  # the next frame
    await _catch_up(app)
    # A backlog of rounds is shown only when the last of them has been judged.
    if _busy_node(app) or app.screen is not app.main or app.session.awaits_review():
        return False
    shown = {canvas: canvas.text for canvas in filter(_is_painted, app.main.query(Canvas))}
    app.main.show()
    for canvas in shown:
        canvas.paint()
    if any(map(operator.is_not, before, _background(app))):
        return False
    for canvas, text in shown.items():
        assert canvas.text == text, f"{canvas.id} on {app.main.tab}:\n{text}\nfor\n{canvas.text}"
    return True


def _watch_failures(app, problems):
    """Both are told of while their exception is being handled, so it can be traced."""
    notify = app.notify

    def noted(text, **options):
        if options.get("severity") == "error" and "failing.py" not in text:
            problems.append(f"{text}\n{traceback.format_exc()}")
        notify(text, **options)

    def reported(on_training=app.session.on_training):
        runners = app.session.trainer, app.session.counter
        if any(runner.status.failure for runner in runners):
            problems.append(f"{app.session.settings}\n{traceback.format_exc()}")
        on_training()

    app.notify, app.session.on_training = noted, reported


async def _use(app, luck, count, reached):
    user, problems = User(app, luck), []
    _watch_failures(app, problems)
    for event in user.events():
        async with asyncio.timeout(_PATIENCE_SECONDS):
            if isinstance(event, Wait):
                await _look_on(app, event.seconds)
            else:
                event()
                reached["events"] += 1
                if luck.random() < _HASTY and reached["events"] < count:
                    continue
                await _catch_up(app)
            reached.update(places_in_sight(app))
            if luck.random() < _CHECKED:
                reached["checks for stale panels"] += await _checked_for_stale_panels(app)
        assert not problems, problems[0]
        if reached["events"] == count:
            break
    user.quit()
    await asyncio.sleep(_PATIENCE_SECONDS)  # which is cancelled as the app closes
    raise AssertionError(f"it did not quit, and shows {app.screen}")


async def _launch(folder, luck, count, reached):
    """It runs and closes as it does in a terminal. `run_test` would close it with keys in hand."""
    app = make_app(path=folder / "monkey.sqlite3", seed=luck.randrange(10**6), trains=True)
    for key in "hs2n1":  # before the first frame
        app.post_message(key_event(key))
    using = []

    async def sit_down(_pilot):
        using.append(asyncio.create_task(_use(app, luck, count, reached)))
        using[0].add_done_callback(lambda use: use.cancelled() or (use.exception() and app.exit()))

    try:
        await app.run_async(headless=True, auto_pilot=sit_down)
    finally:  # nothing may be written to the folder while it is being removed
        for use in using:
            use.cancel()
        app.session.database.stop(60)
        app.session.stop_training(60)
    if app._exception:
        raise app._exception
    with suppress(asyncio.CancelledError):
        await using[0]


async def monkey(count, seed, folder):
    """Returns how often it was in each place. If it quits early, it launches the app again."""
    luck, reached = Random(seed), Counter()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("BLACKJACK_TUI_HOME", str(folder))  # for the tables that it saves
        watch_answers(patch, reached)
        try:
            while reached["events"] < count:
                reached["launches"] += 1
                await _launch(folder, luck, count, reached)
        finally:  # an export that is still being drawn must land in this folder
            finish_exports(lambda _: None)
            await asyncio.get_running_loop().shutdown_default_executor()
        reached.update(places_left_behind(folder))
    return reached
