"""Lays out a chart's cells in blocks (hard, soft, pairs) that fit the room there is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from engine.charts.chart import rows_of, stands_by_itself
from engine.game.cards import VALUES, value_name
from engine.game.hands import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, is_pair, pair_card, total_of
from engine.game.rules import Rules
from engine.game.states import cell_of, hand_and_up
from tui.drawing.palette import Palette

_LABEL = 3
_MARKED = Style(reverse=True, bold=True)
_UNRULED = Style(underline=False)


class StyledCell(NamedTuple):
    text: str
    style: Style
    concern: float = 0  # where rows are merged, the cell of most concern is the one shown
    flag: str = ""  # drawn in front of the text, if there is room


CellStyler = Callable[[int, int], StyledCell]  # (cell, characters available)
Block = tuple[str, Sequence[int]]


@dataclass
class Grid:
    lines: list[Text] = field(default_factory=list)
    size: int = 0  # of a cell
    titled: bool = False  # whether each block has its name above it
    rows: dict[tuple[int, int], Sequence[int]] = field(default_factory=dict)  # by (left, y)

    def cell_at(self, x: int, y: int) -> int | None:
        for (left, row), cells in self.rows.items():
            if row == y and 0 <= x - left < self.size * len(cells):
                return cells[(x - left) // self.size]
        return None


def blocks_of(rules: Rules) -> list[Block]:
    """Each block's rows from the top down, without those where the player has no choice."""
    rows = [row for row in rows_of(rules) if not stands_by_itself(rules, cell_of(row, 2))]
    kinds = {"hard": HARD_ROWS, "soft": SOFT_ROWS, "pairs": PAIR_ROWS}
    blocks = [(name, [row for row in rows[::-1] if row in kind]) for name, kind in kinds.items()]
    return [(name, kept) for name, kept in blocks if kept]


def block_names(rules: Rules) -> str:
    return " | ".join(name for name, _ in blocks_of(rules))


def cell_size(width: int, blocks: int) -> int:
    """The characters that each cell can have, with so many blocks side by side."""
    return (width // blocks - _LABEL) // len(VALUES)


def cell_height(width: int, height: int, blocks: Sequence[Block]) -> int:
    """The lines that each cell can have, under the two headings, and still be wider than tall."""
    by_height = (height - 2) // max(len(rows) for _, rows in blocks)
    return max(min(by_height, cell_size(width, len(blocks)) // 2), 1)


def readable_blocks(rules: Rules, width: int, row: int, least: int = 2) -> list[Block]:
    """Every block if each cell then has `least` characters, or else the one with this row."""
    blocks = blocks_of(rules)
    if cell_size(width, len(blocks)) >= least:
        return blocks
    return [block for block in blocks if row in block[1]] or blocks[:1]


def _row_label(row: int) -> str:
    return (
        ("T" if pair_card(row) == 10 else value_name(pair_card(row))) * 2
        if is_pair(row)
        else str(total_of(row))
    )


def _merged(rows: Sequence[int], height: int, casino: bool) -> list[tuple[str, Sequence[int]]]:
    """Merge the rows that every chart plays alike: the lowest, and in a casino the highest."""
    lines: list[tuple[str, Sequence[int]]] = [(_row_label(row), [row]) for row in rows]
    if len(lines) > height and casino and rows[0] == 20:
        top = min(len(lines) - height + 1, 4 if height < 12 else 3)  # 17 may surrender
        lines[:top] = [(f"{rows[top - 1]}+", rows[:top])]
    if len(lines) > height:
        low = [row for _, merged in lines[height - 1 :] for row in merged]
        lines[height - 1 :] = [(f"≤{_row_label(low[0])}", low)]
    return lines


def draw_grid(
    rules: Rules,
    styler: CellStyler,
    width: int,
    height: int,
    palette: Palette,
    marked: int | None = None,
    blocks: Sequence[Block] = (),
    widest: int = 4,
    tall: int = 1,  # lines to a row
) -> Grid:
    blocks = blocks or blocks_of(rules)
    size = min(cell_size(width, len(blocks)), widest)
    grid = Grid(size=size)
    if size < 1 or height < 3:
        return grid
    spare = width - len(blocks) * (_LABEL + size * len(VALUES))
    gap = max(min(spare // len(blocks), 3), 0)
    margin = max(spare - gap * (len(blocks) - 1), 0) // 2
    grid.titled = titled = height >= max(len(rows) for _, rows in blocks) + 2
    columns = [_merged(rows, height - 1 - titled, rules.casino) for _, rows in blocks]
    marked_row = -1 if marked is None else hand_and_up(marked)[0]

    def start_line() -> Text:
        grid.lines.append(Text(" " * margin))
        return grid.lines[-1]

    if titled:
        names = [f"{'':{_LABEL}}{name:^{size * len(VALUES)}}" for name, _ in blocks]
        start_line().append((" " * gap).join(names), f"bold {palette.text}")
    ups = "".join(_fitted("T" if up == 10 and size < 3 else value_name(up), size) for up in VALUES)
    start_line().append((" " * gap).join([" " * _LABEL + ups] * len(blocks)), palette.muted)
    for y, part in product(range(max(map(len, columns))), range(tall)):
        line, lettered = start_line(), part == tall // 2
        for index, column in enumerate(columns):
            if y >= len(column):
                continue
            label, rows = column[y]
            if marked_row in rows:
                rows = [marked_row]
            left = margin + index * (_LABEL + size * len(VALUES) + gap) + _LABEL
            line.pad_right(left - _LABEL - len(line))
            line.append(
                f"{label * lettered:>{left - len(line)}}",
                f"bold {palette.accent}" if marked_row in rows else palette.muted,
            )
            cells = [_of_most_concern(rows, up, styler, size) for up in VALUES]
            grid.rows[len(line), len(grid.lines) - 1] = cells
            place = cells.index(marked) if marked in cells else None
            draw = _row_text if lettered else _row_colours
            line.append_text(draw(tuple(styler(cell, size) for cell in cells), size, place))
    return grid


def _of_most_concern(rows: Sequence[int], up: int, styler: CellStyler, size: int) -> int:
    if len(rows) == 1:
        return cell_of(rows[0], up)
    return max((cell_of(row, up) for row in rows), key=lambda cell: styler(cell, size).concern)


@lru_cache(maxsize=256)  # few rows change from one drawing to the next
def _row_text(cells: tuple[StyledCell, ...], size: int, marked: int | None) -> Text:
    line, closing = Text(), None
    for place, styled in enumerate(cells):
        closing = _append_cell(line, styled, size, place == marked, closing)
    return line.append("]", closing) if closing else line


@lru_cache(maxsize=256)
def _row_colours(cells: tuple[StyledCell, ...], size: int, marked: int | None) -> Text:
    """The other lines of a tall row."""
    line = Text()
    for place, styled in enumerate(cells):
        line.append(" " * size, styled.style + _UNRULED + (_MARKED if place == marked else None))
    return line


def _fitted(text: str, size: int) -> str:
    return (
        text.rjust(size) if len(text) >= size - 1 or size < 3 else (" " + text).center(size)[-size:]
    )


def _append_cell(
    line: Text, styled: StyledCell, size: int, marked: bool, closing: Style | None
) -> Style | None:
    """Returns the style of a bracket that the next character has to close."""
    text = _fitted(styled.flag + styled.text if len(styled.text) < size else styled.text, size)
    lead, rest = text[0], text[1:]
    style = styled.style + _MARKED if marked else styled.style
    if closing and lead == " ":
        line.append("]", closing)
        line.append(rest, style)
        return None
    if marked and lead == " " and size > 1:
        inside = rest.strip()
        line.append(f"[{inside}]".center(size) if len(inside) + 2 <= size else f"[{rest}", style)
        return style if len(inside) + 2 > size else None
    line.append(lead + rest, style)
    return None
