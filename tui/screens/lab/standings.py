"""A race's standings, as columns and as plots."""

from rich.text import Text

from engine.analysis.race import Race
from engine.analysis.standings import MEASURES, Standings
from tui.drawing.curves import MEASURE_TITLES, faded, race_plot, race_rows
from tui.drawing.numbers import MISSING, aligned, counted
from tui.drawing.plot import draw_plot, legend
from tui.widgets.canvas import Captioned, Room
from tui.widgets.layout import centred, clickable


def draw_standings(
    room: Room, race: Race, standings: Standings | None, picked: int | None
) -> list[Text]:
    waiting = [[name, *[MISSING] * len(MEASURES)] for name in race.names]
    rows = race_rows(standings) if standings else [["Settings", *MEASURE_TITLES], *waiting]
    spare = room.width - 4 - len(aligned([row[1:] for row in rows], 0)[0]) - 2
    rows = [
        [name if len(name) <= spare else "…" + name[-max(spare - 1, 1) :], *rest]
        for name, *rest in rows
    ]
    heading, *lines = aligned(rows, gap=2 if room.width < 100 else 6)
    table = [Text(f"  {heading}", room.palette.muted)]
    for index, line in enumerate(lines):
        colour = room.palette.lines[index]
        if picked is None:
            row = Text.assemble(("━+xo"[index] if room.palette.mono else "━", colour), f" {line}")
        elif picked == index:
            row = Text.assemble(("━", colour), (f" {line}", f"bold {colour}"))
        else:
            row = Text.assemble(
                ("┄", faded(colour, room.palette)), (f" {line}", room.palette.muted)
            )
        row.stylize(clickable(f"choose({index})"))
        table.append(row)
    above = [Text()] * ((room.height - len(table)) // 2)
    return above + [centred(line, room.width) for line in table]


def draw_measure(
    room: Room, standings: Standings, measure: str, picked: int | None, log_y: bool, alone: bool
) -> list[Text]:
    """A plot that is `alone` on the screen has no standings to say which line is whose."""
    plot = race_plot(standings, measure, room.palette, picked, log_y)
    names = legend(plot, room.palette)
    rows = [names] if names.cell_len <= room.width else list(names.split("  "))
    below = [centred(row, room.width) for row in rows] if alone else []
    lines = draw_plot(plot, room.width, room.height - len(below), room.palette)
    shown = f"mean{' ± sd' * (picked is not None)} of {counted(len(standings.runs), 'seed')}, "
    return Captioned(lines + below, Text(f"{shown * alone}by episodes"))
