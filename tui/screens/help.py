"""Help: the game, every panel and every key, starting with the tab it was opened from."""

from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

import assets
from tui.drawing.palette import Palette
from tui.drawing.words import rule_phrases
from tui.keys import KEYS, Keymap
from tui.screens.base import Overlay
from tui.widgets.layout import emphasised

if TYPE_CHECKING:
    from tui.app import BlackjackApp


def _keys_text(scope: str, keymap: Keymap, palette: Palette) -> Text:
    return Text("\n").join(
        Text.assemble((f"{keymap[key.action]:>7}  ", f"bold {palette.accent}"), key.about)
        for key in KEYS[scope]
    )


class HelpScreen(Overlay[None]):
    app: "BlackjackApp"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("question_mark", "dismiss", "Close", id="help"),
        Binding("q", "app.quit", "Quit", id="quit"),
    ]

    def __init__(self, tab: str, keymap: Keymap) -> None:
        super().__init__()
        self._tab, self._keymap = tab, keymap

    def _text(self) -> Text:
        palette, parts = self.app.palette, []
        sections = assets.read_sections("help.md")
        first = ["The game", "The agent"] * (self._tab == "play") + [
            self._tab.title(),
            "Everywhere",
        ]
        for title in dict.fromkeys([*first, *sections]):
            parts.append(Text(title, f"bold underline {palette.accent}"))
            parts += [emphasised(paragraph, self._keymap, palette) for paragraph in sections[title]]
            if title == "Casino rules":
                parts.append(
                    Text(f"In force now: {', '.join(rule_phrases(self.app.session.rules))}.")
                )
            if (scope := "app" if title == "Everywhere" else title.lower()) in KEYS:
                parts.append(_keys_text(scope, self._keymap, palette))
        return Text("\n\n").join(parts)

    def compose(self) -> ComposeResult:
        box = VerticalScroll(Static(self._text()))
        box.border_title, box.border_subtitle = "Help", "↑ ↓ scroll · esc closes"
        yield box
