"""Help: the game, every panel and every key, starting with the tab it was opened from."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

import assets
from engine.game.rules import Rules
from tui.drawing.palette import Palette
from tui.drawing.words import rule_phrases
from tui.keys import KEYS, Keymap
from tui.screens.base import Overlay
from tui.widgets.layout import emphasised


def _keys_text(scope: str, keymap: Keymap, palette: Palette) -> Text:
    return Text("\n").join(
        Text.assemble((f"{keymap[key.action]:>7}  ", f"bold {palette.accent}"), key.about)
        for key in KEYS[scope]
    )


class HelpScreen(Overlay[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("question_mark", "dismiss", "Close", id="help"),
        Binding("q", "app.quit", "Quit", id="quit"),
    ]

    def __init__(self, tab: str, rules: Rules, keymap: Keymap, palette: Palette) -> None:
        super().__init__()
        self._tab, self._rules, self._keymap, self._palette = tab, rules, keymap, palette

    def _text(self) -> Text:
        palette, parts = self._palette, []
        sections = assets.read_sections("help.md")
        first = ["The game", "The agent"] * (self._tab == "play") + [
            self._tab.title(),
            "Everywhere",
        ]
        for title in dict.fromkeys([*first, *sections]):
            parts.append(Text(title, f"bold underline {palette.accent}"))
            parts += [emphasised(paragraph, self._keymap, palette) for paragraph in sections[title]]
            if title == "Casino rules":
                parts.append(Text(f"In force now: {', '.join(rule_phrases(self._rules))}."))
            if (scope := "app" if title == "Everywhere" else title.lower()) in KEYS:
                parts.append(_keys_text(scope, self._keymap, palette))
        return Text("\n\n").join(parts)

    def compose(self) -> ComposeResult:
        box = VerticalScroll(Static(self._text()))
        box.border_title, box.border_subtitle = "Help", "↑ ↓ scroll · esc closes"
        yield box
