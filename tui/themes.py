"""Textual's themes, made from our palettes."""

from textual.theme import Theme

from tui.drawing.palette import DARK, LIGHT, Palette

PALETTES = {"dark": DARK, "light": LIGHT}


def theme_of(name: str, palette: Palette) -> Theme:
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
