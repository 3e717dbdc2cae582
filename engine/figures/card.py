"""A casino's chart as a pocket card: 6 × 4 inches, to fold down the middle."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any, NamedTuple

from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from engine.charts.chart import stands_by_itself
from engine.figures.page import INK, Page
from engine.figures.policy import Look, Moves, draw_cells, key_of
from engine.game.cards import VALUES, value_name
from engine.game.hands import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, is_pair, pair_card, total_of
from engine.game.rules import Rules, casino_phrases
from engine.game.states import cell_of

WIDTH, HEIGHT = 6, 4  # inches, as is every length here
_MARGIN, _LABELS, _HEADING = 0.16, 0.42, 0.29
_FACE = WIDTH / 2 - 2 * _MARGIN
_SMALL, _SMALL_LINE, _SMALL_LETTERS = 6.5, 0.108, 56  # the small print: points, inches, a line
_GUIDE = "#999999"

# Each move is a clear step darker than the last, so they stay apart in black and white.
LOOKS: Mapping[str, Look] = {
    "H": Look("#FFFFFF", "hit"),
    "S": Look("#F5D547", "stand"),
    "D": Look("#45B08C", "double, else hit"),
    "Ds": Look("#45B08C", "double, else stand"),
    "P": Look("#1F6FC0", "split", "white"),
    "R": Look("#6E1423", "surrender, else hit", "white"),
    "Rs": Look("#6E1423", "surrender, else stand", "white"),
    "Rp": Look("#6E1423", "surrender, else split", "white"),
}


def edge_text(expected_return: float, where: str = "off the top") -> str:
    side = "Player's" if expected_return > 0 else "House"
    return f"{side} edge {abs(expected_return):.2%} {where}"


class Caption(NamedTuple):
    title: str  # its first line is the heading, and any others join the small print
    edge: str = ""
    basic: bool = False  # the best chart for a fresh shoe, where insurance never pays


def basic_strategy(expected_return: float, table: str = "") -> Caption:
    return Caption(table or "Basic strategy", edge_text(expected_return), basic=True)


def _name(hand: int) -> str:
    if is_pair(hand):
        return ",".join([value_name(pair_card(hand))] * 2)
    total = total_of(hand)
    return f"A,{'A' if total == 12 else total - 11}" if hand in SOFT_ROWS else str(total)


def _rows(moves: Moves, hands: Sequence[int]) -> dict[str, int]:
    """By label, low hands first. Hard totals at either end that play alike share a row."""

    def play(hand: int) -> list[tuple[str | None, bool]]:
        cells = (cell_of(hand, up) for up in VALUES)
        return [(moves.codes.get(cell), cell in moves.wrong) for cell in cells]

    first, last = 0, len(hands) - 1
    if hands[0] in HARD_ROWS:
        while first + 1 < last and play(hands[first + 1]) == play(hands[0]):
            first += 1
        while last - 1 > first and play(hands[last - 1]) == play(hands[-1]):
            last -= 1
    names = [_name(hand) for hand in hands[first : last + 1]]
    names[0] = f"{_name(hands[0])}–" * (first > 0) + names[0]
    names[-1] += "+" * (last < len(hands) - 1)
    return dict(zip(names, hands[first : last + 1], strict=True))


def _write(page: Page, x: float, top: float, text: str, **look: Any) -> None:
    look = {"size": _SMALL, "va": "top", "color": INK, **look}
    page.text(x / WIDTH, 1 - top / HEIGHT, text, parse_math=False, **look)  # a name may have a $


def _draw_block(
    page: Page, moves: Moves, name: str, rows: Mapping[str, int], place: tuple[float, float, float]
) -> None:
    """`place` is its left, top and height, with the heading."""
    left, top, height = place
    _write(page, left, top + 0.02, name, size=8, weight="bold")
    _write(page, left + _FACE, top + 0.035, "dealer's card", ha="right")
    box = left + _LABELS, HEIGHT - top - height, _FACE - _LABELS, height - _HEADING
    axes = page.add_axes((box[0] / WIDTH, box[1] / HEIGHT, box[2] / WIDTH, box[3] / HEIGHT))
    size = min(8.5, 72 * 0.72 * box[3] / len(rows))
    draw_cells(axes, moves, [*rows.values()][::-1], VALUES, LOOKS, _GUIDE, size=size, weight="bold")
    axes.set_yticks(range(len(rows)), [*rows][::-1])
    axes.tick_params(labelsize=min(size, 8), pad=2, labeltop=True, labelbottom=False)


def _draw_guides(page: Page) -> None:
    """Where to cut, and where to fold."""
    page.add_artist(Rectangle((0, 0), 1, 1, fill=False, edgecolor=_GUIDE, lw=1))
    page.add_artist(Line2D([0.5, 0.5], [0, 1], color=_GUIDE, lw=0.5, linestyle=(0, (2, 4))))


def pocket_card(moves: Moves, rules: Rules, caption: Caption) -> Page:
    title, edge, basic = caption
    page, (heading, *details) = Page(figsize=(WIDTH, HEIGHT)), title.splitlines() or [""]
    _draw_guides(page)
    # Where aces may be split, soft 12 is the row of that pair.
    hard, soft, pairs = (
        [hand for hand in hands if not stands_by_itself(rules, cell_of(hand, VALUES[0]))]
        for hands in (HARD_ROWS, SOFT_ROWS[rules.splits :], PAIR_ROWS if rules.splits else ())
    )

    heading = fill(heading, 50, max_lines=1, placeholder="…")
    _write(page, _MARGIN, _MARGIN, heading, size=min(11, 270 / (len(heading) or 1)), weight="bold")
    about = [*details, ", ".join(casino_phrases(rules))]
    small = "\n".join(fill(line, _SMALL_LETTERS, max_lines=5) for line in about)
    _write(page, _MARGIN, _MARGIN + 0.2, small)
    top = _MARGIN + 0.24 + _SMALL_LINE * (small.count("\n") + 1)
    if edge:
        _write(page, _MARGIN, top, edge, size=7.5, weight="bold")
    top += 0.06 + 0.13 * bool(edge)

    key = key_of(moves, [*hard, *soft, *pairs], LOOKS, _GUIDE)
    page.legend(
        handles=key,
        loc="lower left",
        bbox_to_anchor=(_MARGIN / WIDTH, (_MARGIN + _SMALL_LINE + 0.02) / HEIGHT),
        ncols=2,
        fontsize=_SMALL,
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        labelspacing=0.3,
        handlelength=1.2,
        handletextpad=0.5,
        columnspacing=1,
    )
    footing = "“Else”: if not allowed." + " Never take insurance." * (basic and rules.insurance)
    _write(page, _MARGIN, HEIGHT - _MARGIN, footing, va="baseline")
    bottom = HEIGHT - _MARGIN - 0.2 - 0.125 * -(-len(key) // 2)
    _draw_block(page, moves, "Hard totals", _rows(moves, hard), (_MARGIN, top, bottom - top))

    left, each = WIDTH / 2 + _MARGIN, (HEIGHT - 2 * _MARGIN - 0.08 - 2 * _HEADING) / 18
    top = _MARGIN
    for name, hands in (("Soft totals", soft), ("Pairs", pairs)):
        if hands:
            height = _HEADING + each * len(hands)
            _draw_block(page, moves, name, _rows(moves, hands), (left, top, height))
            top += height + 0.08
    return page
