"""The lesson on returns."""

import math
from collections.abc import Callable

from rich.style import Style
from rich.text import Text

from engine.lessons.episodes import GOAL, SIDE, Walk, returns_of
from tui.drawing.cell_styles import heat_scale
from tui.drawing.palette import blend, on
from tui.screens.learn.lesson import Lesson, LessonPage, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.layout import centred

_GAMMAS = (0.9, 1.0, 0.5)


def _world(cell_of: Callable[[int], tuple[str, Style]], width: int, height: int) -> list[Text]:
    return [
        Text.assemble(
            *(
                ((text * (line == (height - 1) // 2))[:width].center(width), style)
                for text, style in map(cell_of, range(y * SIDE, (y + 1) * SIDE))
            )
        )
        for y in range(SIDE)
        for line in range(height)
    ]


def _returns(place: Place) -> LessonPage:
    walk, gamma = Walk.at_random(place.seed), _GAMMAS[place.variant]
    cells, returns = walk.steps["state"].tolist(), returns_of(walk.steps, gamma)
    t = len(cells) - place.step

    def trail(room: Room) -> list[Text]:
        palette = room.palette

        def styled(cell: int) -> tuple[str, Style]:
            times = [time for time, visited in enumerate(cells) if visited == cell]
            if t in times or cell == GOAL:
                colour = palette.accent if t in times else palette.good
                return ",".join(map(str, times)) or "goal", on(palette.background, colour, True)
            shade = 0.15 + 0.5 * times[-1] / len(cells) if times else 0
            return ",".join(map(str, times)), on(
                palette.text, blend(palette.bar, palette.lines[0], shade)
            )

        height = max((room.height - 2) // SIDE, 1)
        lines = _world(styled, min((room.width - 2) // SIDE, max(3 * height, 7)), height)
        return [
            centred(line, room.width)
            for line in [*lines, Text(), Text("numbers are time steps", palette.muted)]
        ]

    def heat(room: Room) -> list[Text]:
        height = max((room.height - 3) // SIDE, 1)
        width, low, maps = min((room.width - 2) // (2 * SIDE), 4 * height + 1), min(returns), []
        for every_visit in (False, True):
            cells = [
                ("·", on(room.palette.muted, room.palette.bar)) if math.isnan(v)
                else (f"{v:z.1f}", room.palette.heat((v - low) / (max(returns) - low)))
                for v in walk.values(gamma, t, every_visit).tolist()
            ]  # fmt: skip
            name = Text(
                ("every-visit" if every_visit else "first-visit").center(SIDE * width), "bold"
            )
            maps.append([name, *_world(cells.__getitem__, width, height)])
        working = "At the goal G = 0: nothing is left to earn."
        if place.step:
            later = returns[t + 1] if place.step > 1 else 0
            reward = walk.steps["reward"][t]
            working = f"t = {t}:  G ← {reward:g} + {gamma:g} × {later:.2f} = {returns[t]:.2f}"
        lines = [Text("  ").join(pair) for pair in zip(*maps, strict=True)]
        scale = heat_scale(room.palette, f"{low:z.1f}", f"{max(returns):z.1f}")
        return [
            centred(line, room.width)
            for line in [*lines, scale, Text(working, room.palette.accent)]
        ]

    return LessonPage(
        Panel(f"V of each cell, γ = {gamma:g}", heat),
        Panel("The walk", trail),
        len(cells),
    )


RETURNS = Lesson("Returns", _returns, len(_GAMMAS))
