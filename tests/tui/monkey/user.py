"""What the random user does: errands that lead somewhere, broken into by acts that mean nothing.

An errand is a generator of events, and looks at the app between them as a person would.
"""

import math
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual import events
from textual.command import CommandPalette
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.widgets import Button, Checkbox, Input, Select

from engine.game.rules import PRESETS, rules_named
from engine.learning.methods import control_methods
from engine.storage.counting import COUNT_DRILLS, INDICES, TIMED_DECKS
from tests.tui.monkey.texts import ANSWERS, text_for
from tui.keys import DEFAULT_KEYS, KEYS, TABS
from tui.screens.dialog import Dialog

_ANY_KEY = [key for name, keys in DEFAULT_KEYS.items() if name != "quit" for key in keys.split(",")]
_ANY_KEY += ["backspace", "ctrl+p", "9", "shift+tab", "pagedown", "home", "ctrl+u", "f1", "é"]
_RULES = [
    *PRESETS,
    "single-deck cut_card=51 resplit_aces=true",
    "european decks=infinite max_hands=1",
]
_SIZES = [(1, 1), (120, 36), (120, 36), (200, 55), (300, 100), *[(80, 24)] * 12]
_STRAYS = 0.12  # the share of events that break into an errand
_WAITS = 0.004  # and after which the user waits for results
_CLICK = (events.MouseDown, events.MouseUp)
_SELDOM = ("card", "money")  # the one is slow, and the other would crowd out the game
_ARROWS = ("up", "down", "left", "right")


def key_event(key):
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, " " if key == "space" else None)


class Wait(NamedTuple):
    """Not an event: the user lets the app finish its work, for so long at most."""

    seconds: float


class Unbroken(partial):
    """An event that no stray follows."""


class User:
    """Each of its events is a function that makes one happen."""

    def __init__(self, app, luck):
        self.app, self.luck = app, luck

    def events(self):
        while True:
            for event in self._errand():
                yield event
                if self.luck.random() < _WAITS:
                    yield Wait(1)
                while self.luck.random() < _STRAYS and not isinstance(event, Unbroken):
                    yield self._stray()

    def quit(self):
        """With more keys and clicks on their way."""
        for event in (self._stray(), self._key("ctrl+c"), *(self._stray() for _ in range(5))):
            event()

    def _key(self, key):
        return partial(self.app.post_message, key_event(key))

    def _do(self, *actions):
        """Press the key of one of these."""
        return self._key(DEFAULT_KEYS[self.luck.choice(actions)].split(",")[0])

    def _mouse(self, x, y, *kinds):
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))

    def _click(self, widget):
        return partial(self._mouse, *widget.region.offset, *_CLICK)

    def _resize(self, size):
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))

    def _stray(self):
        luck, (width, height) = self.luck, self.app.size
        roll, x, y = luck.random(), luck.randrange(width), luck.randrange(height)
        if roll < 0.55:
            return self._key(luck.choice(_ANY_KEY))
        if roll < 0.8:
            return partial(self._mouse, x, y, *_CLICK * luck.randint(1, 2))
        if roll < 0.87:
            kinds = (events.MouseMove, events.MouseScrollDown, events.MouseScrollUp)
            return partial(self._mouse, x, y, luck.choice(kinds))
        if roll < 0.9:
            return partial(self.app.post_message, events.Paste(text_for("name", luck)))
        any_size = luck.randint(1, 300), luck.randint(1, 100)
        return partial(self._resize, Size(*luck.choice([*_SIZES, *[any_size] * 4])))

    def _change_rules(self):
        """As the options dialog would, to tables and methods that it would take long to fill in."""
        rules = rules_named(self.luck.choice(_RULES))
        method = self.luck.choice(["adaptive", self.luck.choice(list(control_methods()))])
        settings = replace(self.app.session.settings, rules=rules).with_method(method)
        return partial(self.app.call_later, self.app.restart, settings)

    def _errand(self):
        app, luck = self.app, self.luck
        if app.screen is not app.main:
            yield from self._overlay(app.screen)
        elif (roll := luck.random()) < (0.02 if app.session.rules.shoe_size else 0.25):
            yield self._change_rules()
        elif roll > 0.85:
            yield self._do(*(key.action for key in KEYS["app"] if key.action != "quit"), "settings")
        else:
            has_played = app.main.tab == "play" and luck.random() < 0.5
            tab = "progress" if has_played else luck.choice(TABS)
            yield from (self._key("escape"), self._do(f"{tab}_tab"))
            for event in getattr(self, f"_{tab}")() if app.main.tab == tab else ():
                yield event
                if app.screen is not app.main:
                    yield from self._overlay(app.screen)
                if app.main.tab != tab:
                    return

    def _own_keys(self, count, *likelier):
        """Mostly those that would do something just now."""
        pane, keys = self.app.main.pane, KEYS[self.app.main.tab]
        for _ in range(self.luck.randint(1, count)):
            possible = [key.action for key in keys if pane.check_action(*key.call)]
            if self.luck.random() < 0.7:
                possible = [action for action in possible if action not in _SELDOM]
            yield self._do(*possible, *likelier, self.luck.choice(keys).action)

    def _play(self):
        yield from self._own_keys(8)
        for _ in range(self.luck.randrange(50)):
            asked = self.app.session.game.round.question
            moves = ("stand", "stand", "hit", "double", "split", "surrender", "insure", "decline")
            yield self._do(*moves) if asked else self._do(*["deal"] * 9, "rebuy")

    def _train(self):
        yield from self._own_keys(20, "view", "view", "one_episode")
        session = self.app.session
        if session.watched is session.counter and self.luck.random() < 0.15:
            if session.counter.status.speed < math.inf:
                yield self._do("flat_out")
            yield from (Wait(12), self._do("export"), self._do("flat_out"))

    def _lab(self):
        yield from self._own_keys(10, "set_up")
        if self.luck.random() < 0.2:
            yield from (Wait(3), self._do("export"))
        if self.luck.random() < 0.8:  # or the race would take the cores for most of the run
            yield self._do("cancel")

    def _progress(self):
        for _ in range(self.luck.randint(1, 4)):
            yield self._do("view")
            yield from self._own_keys(5)

    def _learn(self):
        yield from [self._do("next_lesson", "previous_lesson")] * self.luck.randrange(8)
        yield Wait(1)
        yield from self._own_keys(12, "try_it", "try_it")

    def _casino(self):
        for _ in range(self.luck.randint(1, 4)):
            yield from [self._do("up", "down")] * self.luck.randrange(6)
            yield from self._own_keys(3, "change", "change", "view")

    def _drill(self):
        luck, session = self.luck, self.app.session
        if luck.random() < 0.4:
            yield self._do("counting")
        yield from [self._do("deck")] * luck.randrange(6)
        if session.deck in TIMED_DECKS and luck.random() < 0.5:  # too long to survive strays
            yield from map(Unbroken, [self._do("go_on")] * (54 // TIMED_DECKS[session.deck]))
        if session.deck == INDICES:
            yield Wait(3)
        for _ in range(luck.randint(1, 8)):
            if session.deck in COUNT_DRILLS and session.deck != INDICES:
                if "stop" in self.app.main.panes["drill"].exercise.labels():
                    yield from map(self._key, luck.choice(ANSWERS))
                yield self._do("go_on")
            else:
                yield self._do("hit", "stand", "double", "split", "drill_insure", "go_on")

    def _type(self, field):
        text = text_for(field, self.luck)
        if len(text) < 4 and text.isprintable():
            yield from map(self._key, text)
        else:
            yield partial(self.app.post_message, events.Paste(text))

    def _fill(self, widget):
        yield self._click(widget)
        if isinstance(widget, Input):
            yield from (self._key("end"), self._key("ctrl+u"), *self._type(widget.id))
        elif isinstance(widget, Select):
            yield from [self._key(self.luck.choice(["down", "end"]))] * self.luck.randrange(4)
            yield self._key("enter")

    def _form(self, dialog):
        luck = self.luck
        for _ in range(luck.randrange(4)):
            chain = dialog.focus_chain
            if fields := [each for each in chain if isinstance(each, Input | Select | Checkbox)]:
                yield from self._fill(luck.choice(fields))
            if luck.random() < 0.15:
                yield self._key(luck.choice(["pagedown", "tab", *_ARROWS]))
        buttons = [each for each in dialog.focus_chain if isinstance(each, Button)]
        typing = isinstance(dialog.focused, Input)
        yield self._key("enter") if typing or not buttons else self._click(buttons[0])

    def _overlay(self, screen):
        """A few tries at it, and then it gives up."""
        for _ in range(self.luck.randint(1, 4)):
            if isinstance(screen, Dialog):
                steps = self._form(screen)
            elif isinstance(screen, CommandPalette):
                steps = [*self._type("command"), self._key("down"), self._key("enter")]
            else:
                steps = [self._key(self.luck.choice(["down", "pagedown", "end"]))]
            for event in steps:
                if screen not in self.app.screen_stack:
                    return
                yield event
        yield self._key("escape")
