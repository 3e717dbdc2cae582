"""Every key that the config accepts must fire."""

import os

import pytest
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser

from engine.common.errors import InputError
from tests.tui.terminal import COMMAND, Terminal
from tui.config import read_keymap
from tui.key_names import key_name


@pytest.fixture
def keymap(home):
    def read(**keys):
        home.mkdir(exist_ok=True)
        lines = [f"{action} = {key!r}" for action, key in keys.items()]
        (home / "config.toml").write_text("\n".join(["[keys]", *lines]), encoding="utf-8")
        return read_keymap(home / "config.toml")

    return read


def reported(sequence):
    return [event.key for event in XTermParser()._sequence_to_key_events(sequence)]


@pytest.mark.parametrize(
    ("typed", "sequences"),
    [
        ("return", ["\r"]),
        ("Esc", ["\x1b"]),
        ("del", ["\x1b[3~"]),
        ("ctrl+h", ["\x08", "\x1b[104;5u"]),
        ("ctrl+i", ["\t", "\x1b[105;5u"]),
        ("ctrl+m", ["\r", "\x1b[109;5u"]),
        ("ctrl+[", ["\x1b", "\x1b[91;5u"]),
        ("ctrl+space", ["\x00"]),
        ("ctrl-at", ["\x00"]),
        ("shift+j", ["J"]),
        ("shift+ctrl+j", ["\x1b[106;6u"]),
        ("solidus", ["/"]),
        ("digit_nine", ["9"]),
    ],
)
def test_a_key_is_bound_as_terminals_send_it(keymap, typed, sequences):
    assert {key for each in sequences for key in reported(each)} <= set(
        keymap(hit=typed).all_for("hit")
    )


def test_every_name_that_textual_gives_a_key_is_accepted():
    sequences = [*ANSI_SEQUENCES_KEYS, *map(chr, range(32, 127)), *"£§é€¿"]
    names = {key for each in sequences for key in reported(each)} | {*FUNCTIONAL_KEYS.values()}
    names = set(filter(str.isprintable, names)) - {"<ignore>"}  # the rest are misread sequences
    assert [name for name in names if key_name(name) != name] == []


def test_a_chosen_key_displaces_only_spare_keys_and_stand_ins(keymap):
    keys = keymap(hit="enter", bet_more="=", stand="ctrl+m")
    assert [keys.all_for(action) for action in ("deal", "faster", "stand", "race")] == [
        ["n"],
        ["plus"],
        ["ctrl+m"],
        ["enter"],
    ]
    assert keymap(export="enter", race="g").all_for("deal") == ["n", "enter"]
    assert keymap(pause="return").all_for("pause") == ["enter"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hit": "<any>"}, "keys.hit: '<any>' is not a key"),
        ({"hit": "ctrl+jj"}, "is not a key"),
        ({"hit": "n"}, "both hit and deal"),
        ({"hit": "plus"}, "both faster and hit"),
        ({"hit": "return", "stand": "enter"}, "both stand and hit"),
    ],
)
def test_a_key_that_could_never_fire_is_refused(keymap, keys, cause):
    with pytest.raises(InputError, match=cause):
        keymap(**keys)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_remapped_keys_fire_in_a_real_terminal(keymap):
    keymap(learn_tab="tab", play_tab="esc", coach="ctrl+h", stand="return", quit="plus", faster="g")
    with Terminal(COMMAND, "--player", "T,9", "--dealer", "T,7") as terminal:
        terminal.wait_for("Your move")
        for key, shown in [("\t", "darts"), ("\x1b", "Dealer"), ("\x08", "Coach: no suggestion")]:
            terminal.send(key)
            terminal.wait_for(shown, 30)
        terminal.send("\r")
        terminal.wait_for("is right|was best", 30)
        terminal.send("+")
        assert terminal.wait_for_exit() == 0
