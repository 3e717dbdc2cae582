"""What lies on the felt in a counting drill: cards, or a discard tray."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from engine.charts.systems import DECK_SIZE
from engine.play.count_questions import Tray
from tui.drawing.columns import EIGHTHS
from tui.widgets.canvas import Room
from tui.widgets.cards import SIZES, Face, Sheet, draw_chips, draw_fan

_STACK = 10  # columns
_TALLEST = 24  # rows


def _under(sheet: Sheet, room: Room, y: int, lines: Sequence[str]) -> list[Text]:
    style = Style(color=room.palette.on_felt, bold=True)
    for row, line in enumerate(lines, min(y, room.height - len(lines))):
        sheet.put(max((room.width - len(line)) // 2, 0), row, line, style)
    return sheet.lines()


def draw_cards(
    room: Room, faces: Sequence[Face], tags: Sequence[str], lines: Sequence[str]
) -> list[Text]:
    """Side by side, with any tags under them, and then the lines."""
    sheet, palette, spare = Sheet(room.width, room.height), room.palette, 1 + len(lines)
    for size in SIZES:
        width, gap = size.width * len(faces), room.height - spare - size.height
        if width <= room.width and gap >= 0:
            x, y = (room.width - width) // 2, gap // 2
            draw_fan(sheet, x, y, faces, size, width, palette)
            gold = Style(color=palette.gold, bold=True)
            sheet.put(x, y + size.height, "".join(tag.center(size.width) for tag in tags), gold)
            return _under(sheet, room, y + size.height + 1, lines)
    draw_chips(sheet, max(room.width // 2 - 2 * len(faces), 0), 0, faces, room.width, palette)
    return _under(sheet, room, 1, lines)


def _draw_stack(sheet: Sheet, x: int, floor: int, rows: float, style: Style) -> None:
    """It stands on the middle of the row `floor`, since a mark and its number lie mid-row."""
    sheet.put(x, floor, "▀" * _STACK, style)
    for row, eighths in enumerate(range(round(8 * rows) - 4, 0, -8), 1):
        sheet.put(x, floor - row, EIGHTHS[min(eighths, 8)] * _STACK, style)


def draw_tray(room: Room, tray: Tray, marked: bool, lines: Sequence[str]) -> list[Text]:
    """As tall as the whole shoe, beside one deck. If `marked`, it has a line for each deck."""
    sheet, palette = Sheet(room.width, room.height), room.palette
    cards, glass = Style(color=palette.card), Style(color=palette.on_felt_muted)
    most = min(max(room.height - len(lines) - 1, 1), _TALLEST)
    a_deck = most // tray.decks or most / tray.decks  # in rows; marks need them whole
    rows = round(a_deck * tray.decks)
    floor = rows + max(room.height - len(lines) - 1 - rows, 0) // 2
    x = room.width // 2 - 2
    for y in range(floor - rows, floor + 1):
        left, right = "╷╷" if y == floor - rows else "╵╵" if y == floor else "││"
        sheet.put(x - 1, y, left + " " * _STACK + right, glass)
    _draw_stack(sheet, x, floor, a_deck * tray.dealt / DECK_SIZE, cards)
    if (beside := x - _STACK - 5) >= 0:
        _draw_stack(sheet, beside, floor, a_deck, cards)
        sheet.put(beside, floor - round(a_deck) - 1, "one deck".center(_STACK), glass)
    if marked and a_deck >= 1:
        for decks in range(1, tray.decks + 1):
            mark = f"{'┌' if decks == tray.decks else '├'} {decks}"
            sheet.put(x + _STACK, floor - round(decks * a_deck), mark, glass)
    return _under(sheet, room, floor + 1 + (room.height > rows + 8), lines)
