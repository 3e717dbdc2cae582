"""Textual's themes, made from our palettes."""

from dataclasses import replace

from textual.app import App
from textual.theme import Theme

from tui.drawing.palette import DARK, LIGHT, Palette

PALETTES = {"dark": DARK, "light": LIGHT}


def _theme_of(name: str, palette: Palette) -> Theme:
    return Theme(
        name=name,
        dark=palette.dark,
        primary=palette.lines[0],
        accent=palette.accent,
        success=palette.good,
        error=palette.bad,
        warning=palette.accent,
        foreground=palette.text,
        background=palette.background,
        surface=palette.bar,
        panel=palette.bar,
        variables={"line": palette.border, "muted": palette.muted, "felt": palette.felt},
    )


def install_themes(app: App[None], first: str) -> dict[str, Palette]:
    """Put ours in place of Textual's. Returns each one's palette, by its name."""
    built_in = list(app.available_themes)
    for name, palette in PALETTES.items():
        app.register_theme(_theme_of(name, palette))
    app.theme = first
    for name in built_in:
        app.unregister_theme(name)
    return {name: replace(each, mono=app.no_color) for name, each in PALETTES.items()}
