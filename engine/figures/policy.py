"""A policy as the book draws it, and the cells that a casino's card shares."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from engine.figures.page import BOOK_CARDS, INK, Page, key_below, new_page
from engine.figures.values import BOOK_HANDS, Values, draw_surface, missing_mark, span_of
from engine.game.cards import VALUES, value_name
from engine.game.hands import HARD_ROWS, SOFT_ROWS, total_of
from engine.game.states import cell_of


class Look(NamedTuple):
    """Of the cells with one code."""

    colour: str
    meaning: str
    ink: str = "black"


_BOOK_LOOKS = {"S": Look("#F7E98E", "stand"), "H": Look("#A6D3F0", "hit")}
_MISSING: dict[str, Any] = {"facecolor": "white", "edgecolor": "#BBBBBB", "hatch": "////", "lw": 0}
_WRONG: dict[str, Any] = {"fill": False, "edgecolor": "#C00000", "lw": 1.6}


class Moves(NamedTuple):
    codes: Mapping[int, str]  # by cell, without the cells that are missing
    wrong: Collection[int] = ()


def draw_cells(
    axes: Axes,
    moves: Moves,
    hands: Sequence[int],
    cards: Sequence[int],
    looks: Mapping[str, Look],
    rule: str,
    **font: Any,
) -> None:
    """The first hand is at the bottom, and `rule` is the colour of the lines between cells."""
    font |= {"ha": "center", "va": "center_baseline", "in_layout": False}
    for y, hand in enumerate(hands):
        for x, cell in enumerate(cell_of(hand, card) for card in cards):
            code = moves.codes.get(cell)
            look = {"fc": looks[code].colour, "ec": rule, "lw": 0.5} if code else _MISSING
            axes.add_artist(Rectangle((x - 0.5, y - 0.5), 1, 1, in_layout=False, **look))
            if code:
                axes.text(x, y, code, color=looks[code].ink, **font)
            if code and cell in moves.wrong:
                axes.add_artist(Rectangle((x - 0.42, y - 0.42), 0.84, 0.84, zorder=3, **_WRONG))
    axes.set_xticks(range(len(cards)), map(value_name, cards))
    axes.set(xlim=(-0.5, len(cards) - 0.5), ylim=(-0.5, len(hands) - 0.5))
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
        draw_cells(axes, moves, hands, BOOK_CARDS, _BOOK_LOOKS, "white", size=8)
        axes.set_yticks(range(len(hands)), [str(total_of(hand)) for hand in hands])
        if not moves.wrong:  # among outlined cells it would be clutter
            _draw_boundary(axes, moves, hands)
        axes.set(xlabel="Dealer showing", ylabel="Player sum")
    return [hand for hands in blocks for hand in hands]


def key_of(
    moves: Moves, hands: Sequence[int], looks: Mapping[str, Look] = _BOOK_LOOKS, rule: str = "none"
) -> list[Any]:
    cells = [cell_of(hand, up) for hand in hands for up in VALUES]
    used = {moves.codes.get(cell) for cell in cells}
    key = [
        Patch(fc=look.colour, ec=rule, lw=0.5, label=f"{code}: {look.meaning}")
        for code, look in looks.items()
        if code in used
    ]
    if None in used:
        key.append(Patch(label="no move", **_MISSING))
    if any(cell in moves.wrong and cell in moves.codes for cell in cells):
        key.append(Patch(label="not the best", **_WRONG))
    return key


def policy(moves: Moves, title: str) -> Page:
    page = new_page(title, 8, 4.6)
    panels = page.subplots(1, 2)
    for axes, kind in zip(panels, BOOK_HANDS, strict=True):
        axes.set_title(kind)
    key_below(page, key_of(moves, _draw_as_the_book(panels, moves)))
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
    key_below(page, key_of(moves, drawn) + missing_mark([table]))
    return page
