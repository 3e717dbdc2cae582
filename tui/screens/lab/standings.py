"""A race's standings, as columns and as plots."""

from rich.text import Text

from engine.analysis.race import (
    MAX_ENTRANTS,
    MEASURES,
    Race,
    Standings,
    entrant_text,
)
from tui.drawing.curves import MEASURE_TITLES, race_plot, race_rows
from tui.drawing.numbers import MISSING, aligned
from tui.drawing.plot import draw_plot
from tui.widgets.canvas import Captioned, Room
from tui.widgets.layout import centred


def draw_standings(room: Room, race: Race, standings: Standings | None) -> list[Text]:
    waiting = [[entrant_text(each), *[MISSING] * len(MEASURES)] for each in race.entrants]
    rows = race_rows(standings) if standings else [["Settings", *MEASURE_TITLES], *waiting]
    spare = room.width - 4 - len(aligned([row[1:] for row in rows], 0)[0]) - 2
    rows = [
        [name if len(name) <= spare else "…" + name[-max(spare - 1, 1) :], *rest]
        for name, *rest in rows
    ]
    heading, *lines = aligned(rows, gap=2 if room.width < 100 else 6)
    marks = "━+xo" if room.palette.mono else "━" * MAX_ENTRANTS
    entrants = [
        Text.assemble((f"{mark} ", colour), line)
        for line, mark, colour in zip(lines, marks, room.palette.lines, strict=False)
    ]
    return [
        centred(line, room.width) for line in [Text(f"  {heading}", room.palette.muted), *entrants]
    ]


def draw_measure(room: Room, standings: Standings, measure: str) -> list[Text]:
    plot = race_plot(standings, measure, room.palette)
    return Captioned(draw_plot(plot, *room), Text("by episodes"))
