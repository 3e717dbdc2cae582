"""The lessons on returns, and on the student's own last hand."""

import math
from collections.abc import Callable

import numpy as np
from rich.style import Style
from rich.text import Text

from engine.charts.chart import Chart
from engine.game.moves import MOVE_NAMES
from engine.game.playback import Round, play_with
from engine.game.rules import TEXTBOOK
from engine.game.states import STATE_COUNT, state_name
from engine.learning.entries import new_entries
from engine.lessons.episodes import GOAL, SIDE, Walk, changes_from, returns_of
from engine.play.table import Table
from tui.drawing.palette import blend, on
from tui.screens.learn.lesson import Lesson, Page, Panel, Place
from tui.widgets.canvas import Room
from tui.widgets.felt import Scene, draw_felt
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


def _returns(place: Place) -> Page:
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
        return [
            centred(line, room.width)
            for line in [*lines, Text(), Text(working, room.palette.accent)]
        ]

    return Page(
        "returns",
        Panel(f"V of each cell, γ = {gamma:g}", heat),
        Panel("The walk", trail),
        len(cells),
    )


def _sample_hand(seed: int) -> Round:
    table, policy = Table(TEXTBOOK, seed), Chart.stick(18)
    while True:
        played = play_with(TEXTBOOK, table.deal().cards, policy.move)
        if len(played.moves) > 1:
            return played


def _your_hand(place: Place) -> Page:
    played = place.last_hand or _sample_hand(place.seed)
    action_values = (
        place.action_values
        if place.variant
        and place.action_values
        and place.action_values.settings.rules == played.rules
        else None
    )
    if action_values:
        settings = action_values.settings
        how = (settings.gamma, settings.alpha or 0.0, action_values.weight)
    changes = changes_from(
        played.episode,
        action_values.entries if action_values else new_entries(STATE_COUNT, len(MOVE_NAMES)),
        *(how if action_values else (1.0, 0.0, 1.0)),
    )
    reached = len(changes) - place.step

    def updates(room: Room) -> list[Text]:
        palette, lines = room.palette, []
        for t, (state, move, reward, g, visits, value, step) in enumerate(changes):
            style = (
                palette.accent if t == reached else palette.text if t > reached else palette.muted
            )
            places = int(np.clip(2 - math.log10(abs(value[1] - value[0]) or 1), 3, 7))
            n, q = f"n {visits[0]:,}", f"Q {value[0]:+.{places}f}"
            head = f" {state_name(state)}, {MOVE_NAMES[move]}: R {reward:+zg}"
            if t >= reached:
                head += f", G {g:+z.3g}"
            if t >= reached and step:
                n += f" → {visits[1]:,}, step 1/{1 / step:,.0f}"
                q += f" → {value[1]:+.{places}f}"
            elif t >= reached:
                n, q = "not the first visit,", "so first-visit skips it"
            lines += [Text(head, f"bold {style}"), Text(f"   {n}", style), Text(f"   {q}", style)]
        top = max(min(3 * reached - 3, len(lines) - room.height), 0)
        return lines[top:]

    scene = Scene.of(played, len(played.dealer.cards), 1)
    learner = "the live agent's" if action_values else "a beginner's"
    hand = "Your last hand" if place.last_hand else "A sample: play one on Play"
    return Page(
        "your hand",
        Panel(f"Updating {learner} table", updates),
        Panel(hand, lambda room: draw_felt(room, scene), felt=True),
        len(changes),
    )


RETURNS = Lesson("Returns", _returns, len(_GAMMAS))
YOUR_HAND = Lesson("Your last hand", _your_hand, 2)
