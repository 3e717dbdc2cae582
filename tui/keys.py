"""Every key, in one list that feeds the bindings, the key bar, the palette and the help."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import format_key

from engine.game.moves import MOVE_NAMES

SWITCHED_METHODS = ("adaptive", "epsilon-soft")  # the `method` key goes between these
_DIRECTIONS = ("up", "down", "left", "right")
NO_KEY = "unbound"  # no terminal sends it; Textual would take an empty name for "unchanged"


class Key(NamedTuple):
    action: str  # also its name in the config file
    keys: str
    label: str  # in the key bar; empty to stay out of it
    about: str
    rank: int = 0  # the key bar shows lower ranks first
    yields: bool = False  # to the config file, which may be older than this key

    @property
    def call(self) -> tuple[str, tuple[str, ...]]:
        """The Textual action that it runs, and that action's parameters."""
        if self.action in MOVE_NAMES:
            return "move", (self.action,)
        if self.action in _DIRECTIONS:
            return "arrow", (self.action,)
        tab, is_tab, _ = self.action.partition("_tab")
        return ("tab", (tab,)) if is_tab else (self.action, ())

    @property
    def binding(self) -> Binding:
        name, parameters = self.call
        action = f"{name}({', '.join(map(repr, parameters))})"
        priority = name == "picture"  # so that it works in dialogs too
        return Binding(
            self.keys, action, self.label, priority=priority, tooltip=self.about, id=self.action
        )


TABS = ("play", "train", "lab", "drill", "progress", "learn", "casino")

_MOVES = [
    Key("hit", "h", "Hit", "Take another card"),
    Key("stand", "s", "Stand", "Keep your hand as it is"),
    Key("double", "d", "Double", "Double the bet and take exactly one card"),
    Key("split", "p", "Split", "Play a pair as two hands"),
    Key("surrender", "r", "Surrender", "Give up the hand for half the bet"),
]
_VIEW = Key("view", "v", "View", "Show the next view of this tab")
_EXPORT = Key("export", "e", "Export", "Save this tab's results in the current folder")
_ARROWS = [Key(name, name, "", f"Move {name}") for name in _DIRECTIONS]
_ZOOM = [
    Key("zoom", "z", "Zoom", "Fill the screen with one panel, or go back", yields=True),
    Key("next_panel", "tab", "Next", "Fill the screen with the next panel", yields=True),
    Key("unzoom", "escape", "", "Go back to all the panels", yields=True),
]

KEYS: dict[str, list[Key]] = {
    "play": [
        *_MOVES,
        Key("insure", "i", "Insure", "Take insurance, or even money"),
        Key("decline", "x", "Decline", "Decline insurance, or even money"),
        Key("deal", "n,enter", "Deal", "Deal the next hand"),
        Key("rebuy", "b", "Rebuy", "Buy in again when the bankroll is gone"),
        Key("bet_less", "left_square_bracket", "Bet", "Lower the next bet a step"),
        Key("bet_more", "right_square_bracket", "Bet", "Raise the next bet a step"),
        Key("bet_half", "left_curly_bracket", "", "Halve the next bet", yields=True),
        Key("bet_twice", "right_curly_bracket", "", "Double the next bet", yields=True),
        Key("money", "dollar_sign", "Bet", "Type a bet, limits or a bankroll", yields=True),
        Key("coach", "c", "Coach", "Cycle: suggestion, feedback after the move, no help"),
        Key(
            "whole_screen", "w", "Zoom", "Give the table the whole screen, or go back", yields=True
        ),
        Key("autoplay", "a", "Auto", "Let the agent play your seat, or take it back", 1),
        _VIEW._replace(rank=1),
        Key("count", "u", "Count", "Turn the count on or off, with its coaching"),
        Key("quiz", "z", "Quiz", "Be asked for the count now and then"),
    ],
    "train": [
        _VIEW,
        Key("counting", "c", "Counting", "Watch the agent learn to count, or go back", yields=True),
        Key("level", "l", "Level", "Let the count's tags run to 1, 2 or 3", yields=True),
        Key("mark_wrong", "w", "Wrong", "Mark the cells that differ from optimal"),
        *_ZOOM,
        _EXPORT,
        *_ARROWS,
    ],
    "lab": [
        Key("race", "enter", "Race", "Start the race"),
        Key("set_up", "s", "Set up", "Choose the settings to race"),
        Key("cancel", "x", "Cancel", "Stop the race"),
        Key("pick", "p", "Pick", "Pick out the next entrant, with its spread", yields=True),
        Key("scale", "l", "Log", "Switch between a log and a linear scale", yields=True),
        *_ZOOM,
        _EXPORT,
    ],
    "drill": [
        *_MOVES,
        Key("drill_insure", "i", "Insure", "Take insurance, in an index play", yields=True),
        Key("drill_decline", "x", "Decline", "Decline it", yields=True),
        Key("go_on", "enter", "Go on", "Start, turn a card, answer, or leave a miss", yields=True),
        Key("stop", "escape", "Stop", "Stop, so that digits switch tabs again", yields=True),
        Key("deck", "v", "Deck", "Go to the next deck or drill"),
        Key("counting", "c", "Counting", "Go to the drills for counting, or back", yields=True),
        Key("hints", "l", "Hints", "Show or hide the hints for learning to count", yields=True),
    ],
    "progress": [
        _VIEW,
        Key("practise", "p", "Practise", "Go to what you should practise next", yields=True),
        Key("drill_habits", "d", "Drill habits", "Drill your five costliest habits"),
        Key("copy", "c", "Copy", "Copy the command that replays this hand"),
        _EXPORT,
        Key("reset", "x", "Reset", "Forget your progress under these rules"),
        *_ARROWS,
    ],
    "learn": [
        Key("try_it", "enter", "Try it", "Take the lesson's next step"),
        Key("vary", "v", "Vary", "Change the lesson's experiment"),
        Key("again", "r", "Again", "Start the experiment again, with new luck"),
        Key("previous_lesson", "left", "Back", "Go to the previous lesson"),
        Key("next_lesson", "right", "Next", "Go to the next lesson"),
    ],
    "casino": [
        Key("change", "enter", "Change", "Tick or type a rule, or choose the count", yields=True),
        Key("sit_down", "s", "Sit", "Sit down at this table, and play", yields=True),
        Key("save_as", "n", "Save", "Save this table by name", yields=True),
        Key(
            "card", "p", "Print", "Save a pocket card to print, in the current folder", yields=True
        ),
        _VIEW,
        Key("drill_differences", "d", "Drill", "Sit down, and drill the marked cells", yields=True),
        Key("next_block", "tab", "Block", "Show the chart's next block", yields=True),
        Key("delete_saved", "x", "Delete", "Delete this saved table", 1, yields=True),
        *_ARROWS,
    ],
    "app": [
        Key("settings", "o", "Options", "Change the rules, method, ε, α, γ and seed"),
        Key("pause", "space", "Pause", "Pause or resume training"),
        Key("keep_going", "k", "Keep going", "Go on training after it has stopped"),
        Key("flat_out", "f", "Flat out", "Train as fast as possible, or at a watchable pace", 2),
        Key("faster", "plus,equals_sign", "Faster", "Train faster", 2),
        Key("slower", "minus", "Slower", "Train slower", 2),
        Key("one_episode", "full_stop", "Step", "Pause, and watch one episode teach it", 2),
        Key(
            "method",
            "m",
            "Method",
            "Switch between {} and the book's {}".format(*SWITCHED_METHODS),
            2,
        ),
        Key("restart", "0", "Restart", "Watch the agent learn again, from nothing", 3),
        Key("switch_theme", "t", "Theme", "Switch between the dark and light themes", 3),
        Key("picture", "ctrl+s", "", "Save the screen as SVG in the current folder"),
        *(
            Key(f"{tab}_tab", str(n), "", f"Go to {tab.title()}", yields=tab == "casino")
            for n, tab in enumerate(TABS, 1)
        ),
        Key("help", "question_mark", "Help", "Explain the game and every panel", 9),
        Key("quit", "q", "Quit", "Leave; your play is saved as you go", 9),
    ],
}
TRAINING_KEYS = (
    *("pause", "keep_going", "flat_out", "faster", "slower"),
    *("one_episode", "method", "restart"),
)
DEFAULT_KEYS = {key.action: key.keys for scope in KEYS.values() for key in scope}
YIELDING = {key.action for scope in KEYS.values() for key in scope if key.yields}


def bindings(scope: str) -> list[BindingType]:
    return [key.binding for key in KEYS[scope]]


class Keymap:
    """The keys in force: the defaults, with the user's changes."""

    def __init__(self, changes: Mapping[str, str] | None = None) -> None:
        self.changes = dict(changes or {})

    def all_for(self, action: str) -> list[str]:
        return self.changes.get(action, DEFAULT_KEYS[action]).split(",")

    def __getitem__(self, action: str) -> str:
        """The action's first key, as it is shown. One with no key is still in the palette."""
        key = self.all_for(action)[0]
        if key == NO_KEY:
            return "ctrl+p"
        return key if key in ("space", "enter", "tab") else format_key(key)
