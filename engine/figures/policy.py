"""A policy: as the book draws it, or as a casino's chart."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from engine.figures.page import BOOK_CARDS, INK, Page, key_below, new_page
from engine.figures.values import BOOK_HANDS, Values, draw_surface, missing_mark, span_of
from engine.game.cards import VALUES, value_name
from engine.game.hands import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, is_pair, pair_card, total_of
from engine.game.states import cell_of

_CODES = {
    "S": ("#F7E98E", "stand"),
    "H": ("#A6D3F0", "hit"),
    "D": ("#6CC7A8", "double, else hit"),
    "Ds": ("#B9E4C9", "double, else stand"),
    "P": ("#E3B3CE", "split"),
    "R": ("#F0A875", "surrender, else hit"),
    "Rs": ("#F0A875", "surrender, else stand"),
    "Rp": ("#F0A875", "surrender, else split"),
}
_MISSING: dict[str, Any] = {"facecolor": "white", "edgecolor": "#BBBBBB", "hatch": "////", "lw": 0}
_WRONG: dict[str, Any] = {"fill": False, "edgecolor": "#C00000", "lw": 1.6}


class Moves(NamedTuple):
    codes: Mapping[int, str]  # by cell, without the cells that are missing
    wrong: Collection[int] = ()
    casino: bool = False


def _draw_cells(axes: Axes, moves: Moves, hands: Sequence[int], cards: Sequence[int]) -> None:
    """The first hand is at the bottom."""
    for y, hand in enumerate(hands):
        for x, cell in enumerate(cell_of(hand, card) for card in cards):
            code = moves.codes.get(cell)
            look = {"fc": _CODES[code][0], "ec": "white", "lw": 0.5} if code else _MISSING
            axes.add_artist(Rectangle((x - 0.5, y - 0.5), 1, 1, in_layout=False, **look))
            if code:
                axes.text(x, y, code, ha="center", va="center_baseline", size=8, in_layout=False)
            if code and cell in moves.wrong:
                axes.add_artist(Rectangle((x - 0.42, y - 0.42), 0.84, 0.84, zorder=3, **_WRONG))
    names = [
        ",".join([value_name(pair_card(hand))] * 2) if is_pair(hand) else str(total_of(hand))
        for hand in hands
    ]
    axes.set_xticks(range(len(cards)), map(value_name, cards))
    axes.set_yticks(range(len(hands)), names)
    axes.set(xlim=(-0.5, len(cards) - 0.5), ylim=(-0.5, len(hands) - 0.5), xlabel="Dealer showing")
    axes.tick_params(length=0, labelsize=9)


def _draw_boundary(axes: Axes, moves: Moves, hands: Sequence[int]) -> None:
    """The book's staircase between sticking and hitting."""
    grid = [[moves.codes.get(cell_of(hand, card)) for card in BOOK_CARDS] for hand in hands]
    for y, row in enumerate(grid):
        for x, code in enumerate(row):
            if x and {code, row[x - 1]} == {"S", "H"}:
                axes.plot([x - 0.5] * 2, [y - 0.5, y + 0.5], color=INK)
            if y and {code, grid[y - 1][x]} == {"S", "H"}:
                axes.plot([x - 0.5, x + 0.5], [y - 0.5] * 2, color=INK)


def _draw_as_the_book(panels: Sequence[Axes], moves: Moves) -> list[int]:
    """The hands drawn. The book stops at 11, which hides nothing if all below it hit."""
    low = (moves.codes.get(cell_of(hand, up)) for hand in range(4, 11) for up in VALUES)
    blocks = SOFT_ROWS, HARD_ROWS if set(low) - {"H", None} else range(11, 22)
    for axes, hands in zip(panels, blocks, strict=True):
        _draw_cells(axes, moves, hands, BOOK_CARDS)
        if not moves.wrong:  # among outlined cells it would be clutter
            _draw_boundary(axes, moves, hands)
        axes.set_ylabel("Player sum")
    return [hand for hands in blocks for hand in hands]


def _key(moves: Moves, hands: Sequence[int]) -> list[Any]:
    cells = [cell_of(hand, up) for hand in hands for up in VALUES]
    used = {moves.codes.get(cell) for cell in cells}
    key = [
        Patch(color=c, label=f"{code}: {say}") for code, (c, say) in _CODES.items() if code in used
    ]
    if None in used:
        key.append(Patch(label="no move", **_MISSING))
    if any(cell in moves.wrong and cell in moves.codes for cell in cells):
        key.append(Patch(label="not the best", **_WRONG))
    return key


def _casino_chart(moves: Moves, title: str) -> Page:
    """As casinos print it: low hands at the top, and the ace last."""
    blocks = {"Hard totals": HARD_ROWS, "Soft totals": SOFT_ROWS}
    if any(cell_of(pair, up) in moves.codes for pair in PAIR_ROWS for up in VALUES):
        blocks["Pairs"] = PAIR_ROWS
    page = new_page(title, 8, 7.6)
    layout = [["Hard totals", name] for name in blocks if name != "Hard totals"]
    for name, axes in page.subplot_mosaic(layout).items():  # type: ignore[arg-type]
        _draw_cells(axes, moves, blocks[name][::-1], VALUES)
        axes.set_title(name)
    key_below(page, _key(moves, [hand for hands in blocks.values() for hand in hands]), 4)
    return page


def policy(moves: Moves, title: str) -> Page:
    if moves.casino:
        return _casino_chart(moves, title)
    page = new_page(title, 8, 4.6)
    panels = page.subplots(1, 2)
    for axes, kind in zip(panels, BOOK_HANDS, strict=True):
        axes.set_title(kind)
    key_below(page, _key(moves, _draw_as_the_book(panels, moves)))
    return page


def policy_and_values(moves: Moves, table: Values, title: str) -> Page:
    """As in Figure 5.2: the policy beside its values, with the usable ace above."""
    page = new_page(title, 8.8, 7.6)
    places = page.add_gridspec(2, 2, width_ratios=(3, 4))
    panels = [page.add_subplot(places[row, 0]) for row in range(2)]
    drawn = _draw_as_the_book(panels, moves)
    for row, (kind, hands) in enumerate(BOOK_HANDS.items()):
        side = {"rotation": 90, "va": "center", "size": "large"}
        panels[row].text(-0.24, 0.5, kind, side, transform=panels[row].transAxes)
        surface = draw_surface(page, places[row, 1], table.values, hands, span_of([table]))
        if row == 0:
            panels[row].set_title("Policy")
            surface.set_title(table.name)
    key_below(page, _key(moves, drawn) + missing_mark([table]))
    return page
