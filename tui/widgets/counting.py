"""The card values and the bankrolls, which Train and Learn both show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from rich.text import Text

from engine.analysis.bankrolls import Bankrolls
from engine.charts.named_systems import name_of
from engine.charts.systems import Tags
from engine.game.cards import VALUES, value_name
from engine.game.holdings import Floats
from engine.learning.counting.worth import SURE, Worth
from tui.drawing.columns import Column, Slots, chip, colour_of, columns_legend, draw_columns
from tui.drawing.counting import tag_text
from tui.drawing.numbers import count_text
from tui.drawing.palette import Palette, blend, on
from tui.drawing.plot import Plot, Series
from tui.widgets.canvas import Captioned, Room
from tui.widgets.layout import plot_lines

_NONE = np.zeros(len(VALUES))


class CardWorth(NamedTuple):
    effects: Floats | None = None
    errors: Floats | None = None
    exact: Floats | None = None
    tags: Tags | None = None
    final: bool = False


def system_name(tags: Tags) -> str:
    """As it is printed, if it has a name."""
    return (name_of(tags) or "").title().replace("-1", " I").replace("-2", " II")


def _tag_rows(cards: CardWorth, slots: Slots, tall: bool, palette: Palette) -> list[Text]:
    width, tags = slots.width - 1, cards.tags
    if not (tags and cards.final):
        guesses = [f"{tag_text(tag)}?" for tag in tags] if tags else ["?"] * len(VALUES)
        row = slots.row("tag", [chip(text, width, palette.muted) for text in guesses], palette)
        return [Text(), row, Text()] if tall else [row]
    colours = [colour_of(tag, palette) if tag else palette.border for tag in tags]
    chips = [
        chip(tag_text(tag), width, on(palette.background if tag else palette.text, colour, True))
        for tag, colour in zip(tags, colours, strict=True)
    ]
    top, bottom = (
        slots.row("", [chip(edge * width, width, colour) for colour in colours], palette)
        for edge in ("  " if palette.mono else "▄▀")
    )
    row = slots.row("tag", chips, palette)
    return [top, row, bottom] if tall else [row]


def _figures(values: Floats | None, width: int, style: str) -> list[Text]:
    """In points, and with no 0 before the point where that is all that fits."""
    texts = [] if values is None else [f"{100 * value:+z.3f}" for value in values]
    return [
        chip((text if width > 5 else text.replace("0.", "."))[:width], width, style)
        for text in texts
    ]


def draw_card_values(room: Room, cards: CardWorth) -> list[Text]:
    palette, slots = room.palette, Slots.across(room.width, len(VALUES))
    effects, errors, exact = (_NONE if each is None else each for each in cards[:3])
    doubts = _NONE if cards.final else SURE * np.asarray(errors)
    face = on(palette.black_suit, palette.card if palette.dark else palette.bar, True)
    columns = [
        Column(chip(value_name(card), slots.width - 1, face), *figures)
        for card, *figures in zip(VALUES, effects, doubts, exact, strict=True)
    ]
    # The exact values hold the scale still, while early guesses run off it.
    scale = np.array([exact, effects] if cards.final or cards.exact is None else [exact])
    below = _tag_rows(cards, slots, room.height >= 15, palette)
    if slots.width > 5 and room.height >= 13:
        below[:0] = [
            slots.row(name, _figures(values, slots.width - 1, style), palette)
            for name, values, style in (
                ("agent", cards.effects, palette.text if cards.final else palette.muted),
                ("exact", cards.exact, palette.muted),
            )
        ]
    span = (scale.min(), scale.max()) if scale.any() else (-1, 1)
    bars = draw_columns(columns, span, "card", slots, room.height - len(below), palette)
    return Captioned(bars + below, columns_legend(palette, exact=True))


def draw_winnings(
    room: Room, players: Sequence[Bankrolls], rounds: int, worth: Worth | None, flat: Worth | None
) -> list[Text]:
    """One player beside the same hands with flat bets, or without `flat`, several who count."""
    palette, xs = room.palette, np.linspace(0, rounds, 41)
    series, ends = [], [0.0]
    for each, colour in ((worth, palette.accent), (flat, palette.lines[0])):
        if each:
            ys, swing = each.mean.value * xs, each.sd.value * np.sqrt(xs)
            faded, label = blend(palette.background, colour, 0.55), "expected" * (each is worth)
            series.append(Series(label, xs, ys, faded, faint=True, spread=swing))
            ends += [(ys - swing).min(), (ys + swing).max()]
    if flat:
        one = players[0]
        lines = [("its bets", one.counted, palette.accent), ("flat", one.flat, palette.lines[0])]
    else:
        lines = [
            ("", each.counted, colour) for each, colour in zip(players, palette.lines, strict=False)
        ]
    for name, ys, colour in lines:
        won = f"{name} {ys[-1]:+z,.0f}".strip()
        series.append(Series(won, players[0].rounds, ys, colour))
        ends += [ys.min(), ys.max()]
    if room.width < 46:  # the caption has no room for it
        series = [replace(each, label="") if each.faint else each for each in series]
    plot = Plot(
        series,
        x_range=(0, rounds),
        y_range=(min(ends), max(*ends, 1)),
        y_text=lambda y: f"{'+' if y > 0 else '-' * (y < 0)}{count_text(abs(y))}",
    )
    return plot_lines(room, plot)
