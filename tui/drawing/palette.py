"""The colours of the two themes."""

from dataclasses import dataclass
from functools import lru_cache

from rich.color import Color, blend_rgb
from rich.style import Style


@lru_cache(maxsize=2048)
def blend(start: str, end: str, share: float) -> str:
    return blend_rgb(
        Color.parse(start).get_truecolor(), Color.parse(end).get_truecolor(), share
    ).hex


@lru_cache(maxsize=2048)
def on(foreground: str, background: str, bold: bool = False) -> Style:
    return Style(color=foreground, bgcolor=background, bold=bold)


@dataclass(frozen=True, eq=False)  # caches hash it for every cell of a grid
class Palette:
    dark: bool
    background: str
    bar: str
    border: str
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    moves: tuple[str, ...]  # in the order of MOVE_NAMES
    lines: tuple[str, ...]
    mono: bool = False  # colours will not be seen, so shapes must tell things apart

    felt: str = "#0c4a33"
    on_felt: str = "#e6f0ea"
    on_felt_muted: str = "#9cc4b0"
    gold: str = "#ffd166"
    card: str = "#faf7f0"
    card_back: str = "#2c4f94"
    black_suit: str = "#1c1c1c"
    red_suit: str = "#c4161c"

    def heat(self, share: float) -> Style:
        """From 0 to 1. It gets steadily lighter, so it reads without colour too."""
        position = round(min(max(share, 0.0), 1.0) * 40) / 40 * (len(_HEAT) - 1)
        index = min(int(position), len(_HEAT) - 2)
        colour = blend(_HEAT[index], _HEAT[index + 1], position - index)
        return on("#101010" if share > 0.5 else "#f4f4f4", colour)


_HEAT = ("#2b1a4e", "#3a4f8f", "#2b8f93", "#74c86b", "#f6e94f")

DARK = Palette(
    dark=True,
    background="#11161c",
    bar="#1d2630",
    border="#3a4856",
    text="#dde4ea",
    muted="#8796a5",
    accent="#ffc857",
    good="#5fd38d",
    bad="#ff7b72",
    moves=("#f0b13c", "#45c486", "#58a6ff", "#c297ff", "#ff7b8a", "#a9b6c3", "#58c9d6"),
    lines=("#58b6ff", "#ff9f5a", "#6fdc8c", "#d9a0ff"),
)
LIGHT = Palette(
    dark=False,
    background="#fbfaf6",
    bar="#e9e6dc",
    border="#b4b2a8",
    text="#20262c",
    muted="#626c76",
    accent="#9a5b00",
    good="#17753b",
    bad="#c22a21",
    moves=("#a86400", "#12804a", "#0b62c9", "#7a45cf", "#c92a4a", "#56626e", "#0b7c8a"),
    lines=("#0b62c9", "#cc5200", "#17823f", "#8a3fd1"),
    felt="#17694a",
    on_felt_muted="#bfe0d0",
)
