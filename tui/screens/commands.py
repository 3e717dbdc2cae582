"""The command palette."""

from textual.command import CommandPalette

from tui.screens.overlay import Overlay


class Commands(CommandPalette, Overlay[None]):
    pass
