"""The agent's indices, each beside the solver's."""

from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from engine.charts.systems import Index
from engine.game.moves import MOVE_NAMES
from engine.learning.counting.estimates import Learning
from engine.live.count_report import Exact
from tui.drawing.counting import hand_text
from tui.drawing.numbers import value_text
from tui.drawing.palette import Palette
from tui.widgets.canvas import Captioned, Room
from tui.widgets.estimates import short_name
from tui.widgets.layout import draw_notice

_NEAR = 1.0  # true counts
_WIDE, _NARROW, _FIGURES = (13, 10), (11, 6), 13  # columns: for the hand and the move, and the rest


class _Pair(NamedTuple):
    either: Index  # for its hand and moves
    learned: float | None
    exact: float | None

    @property
    def agrees(self) -> bool:
        return None not in self and round(abs((self.learned or 0) - (self.exact or 0)), 1) <= _NEAR


def _pairs(learned: tuple[Index, ...], exact: tuple[Index, ...]) -> list[_Pair]:
    """In the solver's order, so that the rows stay still while they fill."""
    own, solved = ({(i.cell, i.above, i.below): i for i in each} for each in (learned, exact))
    return [
        _Pair(index, *(each[key].count if key in each else None for each in (own, solved)))
        for key, index in (solved | own).items()
    ]


def _row(pair: _Pair, wide: bool, final: bool, palette: Palette) -> Text:
    index, found = pair.either, pair.learned is not None
    hand, move = hand_text(index), MOVE_NAMES[index.above]
    if not wide:
        hand, move = hand.replace("soft ", "s"), short_name(move)[:6]
    sign = ("✓" if pair.agrees else " ") if final else ("?" if found else " ")
    hand_width, move_width = _WIDE if wide else _NARROW
    return Text.assemble(
        (f" {hand:<{hand_width}}", palette.text if found else palette.muted),
        (f"{move:<{move_width}}", palette.moves[index.above] if found else palette.muted),
        (f"{value_text(pair.learned, 1) if found else '·':>5}", "bold" if final else palette.muted),
        (sign, palette.good if final else palette.muted),
        (f"{value_text(pair.exact, 1):>6}", palette.muted),
    )


def draw_indices(
    room: Room, learned: tuple[Index, ...], exact: Exact, learning: Learning
) -> list[Text]:
    palette, final = room.palette, learning > Learning.INDICES
    pairs = _pairs(learned, exact.indices or ())
    if not pairs:
        waiting = "Each index will appear here once it is too sure to be luck."
        return draw_notice(room, "No index is worth knowing in this game." if final else waiting)
    rows = max(room.height - 1, 1)
    blocks = min(max(room.width // (sum(_NARROW) + _FIGURES + 2), 1), -(-len(pairs) // rows))
    wide = room.width // blocks > sum(_WIDE) + _FIGURES
    hand, move = _WIDE if wide else _NARROW
    gap = Text(" " * ((room.width - (hand + move + _FIGURES) * blocks) // (blocks + 1)))
    heading = f" {'hand':<{hand}}{'move':<{move}}{'from':>5} {'exact':>6}"
    cells = [_row(pair, wide, final, palette) for pair in pairs]
    columns = [
        [Text.assemble((heading, palette.muted)), *cells[first : first + rows]]
        for first in range(0, blocks * rows, rows)
    ]
    lines = [gap + gap.join(parts) for parts in zip_longest(*columns, fillvalue=Text())]
    caption = f"{len(learned)} so far"
    if exact.failure:
        caption = "the solver failed"
    elif final and exact.indices is not None:
        caption = f"✓ {sum(pair.agrees for pair in pairs)} of {len(learned)} within 1"
    elif final:
        caption = "the solver is at work"
    return Captioned(lines, Text(caption))
