"""Every screen and state, small and large, dark and light."""

import time
from functools import lru_cache
from itertools import count
from types import SimpleNamespace

import pytest

from engine.live.training import Training
from tests.tui.driver import LARGE, SMALL, keys_to, make_app, play_hands, press, settle, train
from tui.screens.learn import course

VEGAS = {"rules": "vegas-strip"}
HAND = {"hand": ("9,7", "K,5", "4,2")}
SPLITS = VEGAS | {"hand": ("8,8", "6,T", "8,8,2,3,A,2,2,A,2,2,3,A,9,3,9,A,2")}


def lesson(which, keys, options=None, first=""):
    return options or {}, 0, 0, " ".join([first, *keys_to(which), keys])


# The app's options, the episodes to train, the hands to play, and then the keys to press.
SCENES = {
    "waking": (HAND, 0, 0, ""),
    "play": (HAND, 300_000, 0, ""),
    "round_over": (HAND, 300_000, 0, "h s x"),
    "splits": (SPLITS, 3_000_000, 0, "p p p h h h h h s h h h s d"),
    "insurance": (VEGAS | {"hand": ("A,K", "A,5", "")}, 300_000, 0, ""),
    "feedback_only": ({"rules": "single-deck"}, 300_000, 30, "u c s z z"),
    "train": (VEGAS, 3_000_000, 0, "2 w"),
    "lab_empty": ({}, 0, 0, "3"),
    "drill": (VEGAS, 0, 0, "4 h s r"),
    "progress_empty": ({}, 0, 0, "5"),
    "progress": (VEGAS, 300_000, 60, "5"),
    "options": (VEGAS, 0, 0, "o"),
    "help": ({}, 0, 0, "?"),
}
LESSER_SCENES = {
    "no_help": (VEGAS, 300_000, 30, "c c h"),
    "own_agent": (HAND | {"agent": "stick-17"}, 300_000, 0, ""),
    "train_values": ({}, 300_000, 0, "2 v"),
    "train_learning": ({}, 300_000, 0, "2 v v"),
    "train_prediction": ({}, 300_000, 0, "2 v v v"),
    "train_step": ({}, 3000, 0, "m" + " full_stop" * 5),
    "lab": ({}, 0, 0, "3 enter"),
    "lab_set_up": ({}, 0, 0, "3 s"),
    "drill_empty": ({}, 0, 0, "4 v v v"),
    "habits": (VEGAS, 300_000, 60, "5 v"),
    "history": (VEGAS, 300_000, 60, "5 v v down right"),
    "reset": (VEGAS, 300_000, 60, "5 x"),
    "lesson_averaging": lesson(course.AVERAGING, "enter enter enter"),
    "lesson_returns": lesson(course.RETURNS, "enter " * 9),
    "lesson_prediction": lesson(course.PREDICTION, "enter"),
    "lesson_mistake": lesson(course.MISTAKE, "v enter"),
    "lesson_your_hand": lesson(course.YOUR_HAND, "enter", HAND, first="h s x"),
    "lesson_step_size": lesson(course.STEP_SIZE, "v" + " enter" * 5),
    "lesson_exploration": lesson(course.EPSILON_SOFT, "enter enter"),
    "lesson_ratio": lesson(course.RATIO, "enter " * 4),
    "lesson_off_policy": lesson(course.OFF_POLICY, "enter enter"),
    "lesson_limits": lesson(course.LIMITS, "enter"),
    "lesson_td": lesson(course.AGAINST_TD, "enter"),
    "lesson_counting": lesson(course.COUNTING, "enter"),
}


@lru_cache(maxsize=6)
def trained(settings, episodes):
    """Scenes only look at it, so they can share it."""
    training = Training(settings)
    training.advance(episodes)
    return training


def compare(snap_compare, monkeypatch, scene, size, theme):
    options, episodes, hands, keys = scene
    seconds, noon = count(), time.mktime((2027, 1, 2, 12, 0, 0, 0, 0, -1))
    monkeypatch.setattr("engine.storage.history.time", SimpleNamespace(time=lambda: noon))
    monkeypatch.setattr("tui.screens.drill.pane.monotonic", lambda: next(seconds))

    async def set_the_scene(pilot):
        await settle(pilot)
        if episodes:
            training = trained(pilot.app.session.settings, episodes)
            with monkeypatch.context() as once:
                once.setattr(pilot.app.session.trainer, "_begin", lambda *_: training)
                await train(pilot, 0)
        await play_hands(pilot, hands)
        await press(pilot, *keys.split())
        for field in pilot.app.screen.query("Input"):
            field.cursor_blink = False

    assert snap_compare(
        make_app(theme=theme, **options), terminal_size=size, run_before=set_the_scene
    )


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, monkeypatch, name, size, theme):
    compare(snap_compare, monkeypatch, SCENES[name], size, theme)


# A large screen has these views at once, in the picture of another scene.
SMALL_ONLY = {"train_prediction", "habits"}


@pytest.mark.parametrize(
    ("name", "size", "theme"),
    [
        pytest.param(name, size, theme, id=f"{name}-{label}-{theme}")
        for name in LESSER_SCENES
        for label, size, theme in (("small", SMALL, "dark"), ("large", LARGE, "light"))
        if size == SMALL or name not in SMALL_ONLY
    ],
)
def test_lesser_screen(snap_compare, monkeypatch, name, size, theme):
    *setting, keys = LESSER_SCENES[name]
    if size == LARGE:  # where Progress has one view fewer
        keys = keys.replace("5 v", "5")
    compare(snap_compare, monkeypatch, (*setting, keys), size, theme)


@pytest.mark.parametrize("name", ["play", "train"])
def test_no_color(snap_compare, monkeypatch, name):
    monkeypatch.setenv("NO_COLOR", "1")
    compare(snap_compare, monkeypatch, SCENES[name], SMALL, "dark")


def test_tiny(snap_compare, monkeypatch):
    compare(snap_compare, monkeypatch, SCENES["splits"], (50, 14), "dark")
