"""What a whole table has besides the cards: a rail, the shoe, the discards and chips."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from engine.game.money import money_text
from engine.game.rules import Rules
from tui.drawing.columns import EIGHTHS
from tui.drawing.palette import Palette, blend, on
from tui.widgets.canvas import Room
from tui.widgets.cards import GRAND, SIZES, Sheet
from tui.widgets.felt import Scene, draw_felt, felt_sheet

_WOOD, _IN_THE_SHOE = "#6b4226", "#5b7fc4"
_CHIPS = {
    **{25_000: "#7fd4e0", 5000: "#b08968", 1000: "#f2a33c", 500: "#9b6bd3"},
    **{100: "#22262b", 25: "#4cc474", 5: "#dc3c3c", 1: "#eceff1"},
}
_LEAST_WIDTH, _LEAST_HEIGHT = 76, 16  # under these the cards need all the room


class Furniture(NamedTuple):
    rules: Rules
    dealt: float  # the share of the shoe
    bet: int
    bank: Fraction
    bet_name: str
    broke: bool


def _printing(rules: Rules, spaced: bool) -> list[str]:
    """The rules that a casino prints on its felt."""
    if not rules.casino:
        return ["Dealer must draw to 16 and stand on all 17s"]
    pays = f"BLACKJACK PAYS {rules.text_of('blackjack_pays').replace(':', ' TO ')}"
    dealer = f"Dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17"
    return [
        " ".join(pays) if spaced else pays,
        dealer + " · Insurance pays 2 to 1" * rules.insurance,
    ]


@lru_cache(maxsize=2)
def _rail(room: Room) -> list[tuple[int, int, str, Style]]:
    """The rounded edge on the player's side, in half characters, which are about square."""
    width, depth, palette = room.width, 2 * room.height, room.palette
    radius, thickness = min(width, depth) * 0.36, 1 + (room.height > 30)

    def colour(x: int, y: int) -> str:
        across, down = radius - x - 0.5, y + 0.5 - (depth - radius)
        inside = radius - (max(across, 0) ** 2 + max(down, 0) ** 2) ** 0.5
        return (
            palette.felt
            if inside > thickness + 0.4
            else _WOOD
            if inside > 0
            else palette.background
        )

    cells = []
    for y in range(room.height):
        for x in range(width):
            upper, lower = (colour(min(x, width - 1 - x), 2 * y + half) for half in (0, 1))
            if (upper, lower) != (palette.felt, palette.felt):
                cells.append((x, y, " " if upper == lower else "▀", on(upper, lower)))
    return cells


def chips_for(amount: Fraction | int) -> list[tuple[str, int]]:
    """The colour and number of each kind that makes it up, the most valuable first."""
    stacks, left = [], int(amount)
    for value, colour in _CHIPS.items():
        count, left = divmod(left, value)
        stacks += [(colour, count)] * bool(count)
    return stacks


class _Side:
    """A strip of felt beside the cards."""

    def __init__(self, sheet: Sheet, left: int, width: int, palette: Palette) -> None:
        self._sheet, self._left, self._width, self._palette = sheet, left, width, palette

    def _put(self, y: int, text: str, style: Style) -> None:
        self._sheet.put(self._left + max((self._width - len(text)) // 2, 0), y, text, style)

    def holder(self, top: int, rows: int, share: float, name: str, colour: str) -> None:
        """Cards on edge, as high as their share of the shoe."""
        palette, inner = self._palette, 5 + rows // 2 * 2 - 2
        soft, edges = Style(color=palette.on_felt_muted), on(colour, palette.felt)
        eighths = round(share * rows * 8)
        for row in range(rows):
            level = min(max(eighths - 8 * (rows - 1 - row), 0), 8)
            self._put(top + row, f"▕{' ' * inner}▏", soft)
            self._put(top + row, EIGHTHS[level] * inner, edges)
        self._put(top + rows, "▔" * inner, soft)
        self._put(top + rows + 1, name, soft)

    def chips(self, base: int, rows: int, amount: Fraction | int, name: str) -> None:
        """As many stacks as fit, standing on the row `base`, with the exact amount under them."""
        palette, size = self._palette, 3 if self._width < 24 else 5
        stacks = chips_for(amount)[: (self._width + 1) // (size + 1)]
        left = self._left + (self._width + 1 - len(stacks) * (size + 1)) // 2
        for place, (colour, count) in enumerate(stacks):
            x, stripe = left + place * (size + 1), blend(colour, palette.on_felt_muted, 0.6)
            for y in range(base, base - min(count, rows), -1):
                self._sheet.put(x, y, "▆" * size, Style(color=colour))
                self._sheet.put(x + size // 2, y, "▆", Style(color=stripe))
        self._put(base + 1, money_text(amount), Style(color=palette.gold, bold=True))
        self._put(base + 2, name, Style(color=palette.on_felt_muted))


def draw_whole_table(room: Room, scene: Scene, furniture: Furniture) -> list[Text]:
    width, height, palette = room
    if width < _LEAST_WIDTH or height < _LEAST_HEIGHT:
        return draw_felt(room, scene)
    sheet, rules, large = Sheet(width, height), furniture.rules, height > 30
    for cell in _rail(room):
        sheet.put(*cell)
    side, edge = max(width // 5 - 1, 15), 2 + width // 50 * large
    if rules.casino and not furniture.broke:
        scene = replace(scene, footnote="")  # the chips say as much
    middle = Room(width - 2 * side, height - 1, palette)
    sizes = [size for size in (GRAND, *SIZES) if 2 * size.height + 3 <= middle.height]
    sheet.lay(side, felt_sheet(middle, scene, sizes, _printing(rules, large)))
    left, right = (_Side(sheet, x, side - edge, palette) for x in (edge, width - side))
    if rules.shoe_size:
        left.holder(1 + large, height // 5, furniture.dealt, "discards", palette.card)
        right.holder(1 + large, height // 5, 1 - furniture.dealt, "shoe", _IN_THE_SHOE)
    if rules.casino:
        base = height * 2 // 3
        left.chips(base, height // 4, furniture.bet, furniture.bet_name)
        right.chips(base, height // 4, furniture.bank, "bank")
    return sheet.lines()
