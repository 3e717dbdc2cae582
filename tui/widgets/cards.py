"""Playing cards, drawn on a sheet so that they can overlap."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from engine.game.cards import Card
from tui.drawing.palette import Palette, blend, on

Face = Card | None  # None lies face down


class CardSize(NamedTuple):
    width: int
    height: int


_LEAST_STEP = 4  # how much of a covered card has to show
SIZES = (CardSize(13, 9), CardSize(11, 7), CardSize(7, 5), CardSize(5, 3))
GRAND = CardSize(19, 15)  # for a table that has a large screen to itself

# Each digit is a row of five: pips on both sides, then pips in the middle.
_PIPS = {
    "A": ("", "2"), "2": ("", "04"), "3": ("", "024"), "4": ("04", ""), "5": ("04", "2"),
    "6": ("024", ""), "7": ("024", "1"), "8": ("024", "13"), "9": ("0134", "2"),
    "10": ("0134", "13"),
}  # fmt: skip
_COURT = {"J": "♞", "Q": "♛", "K": "♚"}
_BLANK = (" ", Style.null())


class Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells = [[_BLANK] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: Style) -> None:
        if 0 <= y < self.height and 0 <= x < self.width:
            text = text[: self.width - x]
            self._cells[y][x : x + len(text)] = [(character, style) for character in text]

    def lay(self, x: int, other: "Sheet") -> None:
        """Put what is drawn on another sheet over this one's top rows."""
        for row, cells in zip(self._cells, other._cells, strict=False):
            for column, cell in enumerate(cells, x):
                if cell is not _BLANK:
                    row[column] = cell

    def lines(self) -> list[Text]:
        return [
            Text.assemble(
                *(("".join(c for c, _ in run), style) for style, run in groupby(row, itemgetter(1)))
            )
            for row in self._cells
        ]


def ink(card: Card, palette: Palette) -> Style:
    return on(palette.red_suit if card.suit in "♥♦" else palette.black_suit, palette.card, True)


def _draw_face(sheet: Sheet, x: int, y: int, card: Card, size: CardSize, palette: Palette) -> None:
    """(x, y) is the corner inside the card's edge."""
    width, height, style = size.width - 2, size.height - 2, ink(card, palette)
    if height == 1:
        sheet.put(x, y, str(card).rjust(3), style)
        return
    pitch = 2 if height > 9 else 1  # rows from one pip to the next
    middle, top = x + width // 2, y + (height - 1) // 2 - 2 * pitch
    index = card.rank if height == 5 and card.rank not in _COURT else str(card)  # clear of the pips
    sheet.put(x, y, index, style)
    sheet.put(x + width - len(index), y + height - 1, index, style)
    if height == 3:
        sheet.put(middle, y + 1, card.suit, style)
    elif card.rank in _COURT:
        inner = 6 * pitch - 3
        blanks = [f"│{' ' * inner}│"] * (3 * pitch - 3)
        figure = f"│{_COURT[card.rank]:^{inner}}│"
        frame = (f"╭{'─' * inner}╮", *blanks, figure, *blanks, f"╰{'─' * inner}╯")
        for row, text in enumerate(frame, y + (height - len(frame)) // 2):
            sheet.put(middle - inner // 2 - 1, row, text, style)
    else:
        sides, centre = _PIPS[card.rank]
        reach = 2 * pitch if width > 9 else 1
        for rows, offset in ((sides, -reach), (sides, reach), (centre, 0)):
            for digit in rows:
                sheet.put(middle + offset, top + pitch * int(digit), card.suit, style)


def _draw_card(
    sheet: Sheet, x: int, y: int, face: Face, size: CardSize, covers: bool, palette: Palette
) -> None:
    edge, inner = on(palette.card, palette.felt), size.width - 2
    sheet.put(x, y, ("▄" if covers else "▗") + "▄" * inner + "▖", edge)
    sheet.put(x, y + size.height - 1, ("▀" if covers else "▝") + "▀" * inner + "▘", edge)
    back = on(blend(palette.card_back, palette.card, 0.45), palette.card_back)
    for row in range(y + 1, y + size.height - 1):
        sheet.put(x, row, "▐" + " " * inner + "▌", edge)
        sheet.put(
            x + 1,
            row,
            (" " if face else "░") * inner,
            on(palette.card, palette.card) if face else back,
        )
        if covers:
            sheet.put(x, row, "│", on(blend(palette.card, palette.black_suit, 0.4), palette.card))
    if face:
        _draw_face(sheet, x + 1, y + 1, face, size, palette)


def fan_width(count: int, size: CardSize, room: int) -> int | None:
    """How wide some cards lie, overlapping if they must. None if they cannot fit."""
    step = min(size.width, (room - size.width) // max(count - 1, 1)) if count > 1 else size.width
    fits = step >= _LEAST_STEP and room >= size.width
    return size.width + step * (count - 1) if fits else None


def draw_fan(
    sheet: Sheet,
    x: int,
    y: int,
    faces: Sequence[Face],
    size: CardSize,
    width: int,
    palette: Palette,
) -> None:
    step = (width - size.width) // max(len(faces) - 1, 1)
    for index, face in enumerate(faces):
        _draw_card(
            sheet, x + index * step, y, face, size, index > 0 and step < size.width - 1, palette
        )


def draw_chips(
    sheet: Sheet, x: int, y: int, faces: Sequence[Face], room: int, palette: Palette
) -> None:
    """Cards on one line: with suits if there is room, then without, then without gaps."""
    for suits, gap in ((True, 1), (False, 1), (False, 0)):
        texts = ["?" if not f else str(f) if suits else f.rank.replace("10", "T") for f in faces]
        if sum(len(text) + gap for text in texts) - gap <= room:
            break
    for face, text in zip(faces, texts, strict=True):
        sheet.put(x, y, text, ink(face, palette) if face else on(palette.card, palette.card_back))
        x += len(text) + gap
