"""State values: the book's surfaces, and curves for each of the dealer's cards."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from engine.figures.page import BOOK_CARDS, COLOURS, INK, Page, key_below, new_page, tidy
from engine.game.cards import value_name
from engine.game.hands import HARD_ROWS, SOFT_ROWS, total_of
from engine.game.holdings import Floats
from engine.game.states import cell_of

ByCell = Mapping[int, float]  # without the cells that are missing

BOOK_HANDS = {"Usable ace": SOFT_ROWS, "No usable ace": HARD_ROWS[-len(SOFT_ROWS) :]}
_Z95 = 1.96


class Values(NamedTuple):
    name: str
    values: ByCell
    errors: ByCell | None = None  # standard errors


def _grid(values: ByCell, hands: Sequence[int], cards: Sequence[int] = BOOK_CARDS) -> Floats:
    """[hand, dealer's card]"""
    return np.array([[values.get(cell_of(hand, up), np.nan) for up in cards] for hand in hands])


def span_of(tables: Sequence[Values]) -> tuple[float, float]:
    """The book's −1 to +1, unless the values need more."""
    every = [value for table in tables for value in table.values.values()]
    return min([-1.0, *every]), max([1.0, *every])


def draw_surface(
    page: Page, place: Any, values: ByCell, hands: Sequence[int], span: tuple[float, float]
) -> Any:
    """Seen as the book sees it: the dealer's card along the front, and 21 at the back."""
    axes: Any = page.add_subplot(place, projection="3d", computed_zorder=False)
    z = _grid(values, hands)
    x, y = np.meshgrid(np.arange(1, 11), [total_of(hand) for hand in hands])
    missing = np.isnan(z)
    for level in span:  # the back of the book's box, by which to judge heights
        axes.plot([1, 1, 10], [12, 21, 21], level, color="grey", linewidth=0.5)
    for corner in (12, 21):
        axes.plot([1, 1], [corner] * 2, span, color="grey", linewidth=0.5)
    axes.scatter(x[missing], y[missing], span[0], marker="x", s=12, c="grey", depthshade=False)
    # A face is drawn only if all its corners are known, and back to front.
    faces = [np.s_[row : row + 2, col : col + 2] for row in range(8, -1, -1) for col in range(9)]
    around, shade = ([0, 0, 1, 1], [0, 1, 1, 0]), Normalize(*span)
    whole = [np.c_[x[at][around], y[at][around], z[at][around]] for at in faces]
    if whole := [corners for corners in whole if not np.isnan(corners).any()]:
        colours = colormaps["viridis"](shade([corners[:, 2].mean() for corners in whole]))
        surface = Poly3DCollection(whole, facecolors=colours, edgecolors=INK, lw=0.35, zorder=3)
        axes.add_collection3d(surface)
    alone = ~missing  # and the corner of no face
    for at in faces:
        alone[at] &= missing[at].any()
    axes.scatter(x[alone], y[alone], z[alone], s=5, c=INK, zorder=4, depthshade=False)
    axes.set(xlim=(1, 10), ylim=(12, 21), zlim=span, yticks=range(12, 22, 3))
    axes.set_xticks(range(1, 11), map(value_name, BOOK_CARDS))
    axes.zaxis.set_major_locator(MaxNLocator(3, integer=True))
    axes.set_xlabel("Dealer showing", labelpad=0)
    axes.set_ylabel("Player sum", labelpad=2)
    axes.set_zlabel("Value", labelpad=-6)
    axes.tick_params(labelsize=8, pad=-1)
    for label in axes.get_yticklabels():  # or 12 runs into the dealer's 10
        label.set_horizontalalignment("left")
    for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
        axis.set_pane_color((1, 1, 1, 0))
    axes.grid(False)
    axes.set_proj_type("ortho")
    axes.view_init(elev=28, azim=-62)
    axes.set_box_aspect((1, 1, 0.5), zoom=1.05)
    # Until they are drawn, matplotlib 3.9 and 3.10 take the labels to be far off the page.
    axes.draw(RendererAgg(1, 1, page.dpi))  # type: ignore[no-untyped-call]
    return axes


def missing_mark(tables: Sequence[Values]) -> list[Line2D]:
    """For the key, if any surface has a gap."""
    grids = [_grid(table.values, hands) for table in tables for hands in BOOK_HANDS.values()]
    mark = Line2D([], [], ls="", marker="x", color="grey", label="no value")
    return [mark] if np.isnan(grids).any() else []


def surfaces(tables: Sequence[Values], title: str) -> Page:
    """As in Figure 5.1: a column for each table, with the usable ace above."""
    page = new_page(title, 0.8 + 4.2 * len(tables), 7.4)
    places = page.add_gridspec(2, len(tables))
    for row, (kind, hands) in enumerate(BOOK_HANDS.items()):
        for column, table in enumerate(tables):
            axes = draw_surface(page, places[row, column], table.values, hands, span_of(tables))
            if row == 0 and len(tables) > 1:
                axes.set_title(table.name, parse_math=False)
            if column == 0:
                side = {"rotation": 90, "va": "center", "size": "large"}
                axes.text2D(-0.08, 0.5, kind, transform=axes.transAxes, **side)
    key_below(page, missing_mark(tables))
    return page


def curves(table: Values, exact: ByCell, cards: Sequence[int], title: str) -> Page:
    """A panel for each card. A missing state is a gap in its line."""
    across = min(len(cards), 5)
    down = -(-len(cards) // across)
    page = new_page(title, max(2.4 * across + 0.6, 3.5 * min(across, 2) + 2), 1.4 + 2.6 * down)
    panels = page.subplots(down, across, sharey=True, squeeze=False).ravel()
    for axes, card in zip(panels, cards, strict=False):
        kinds = (("No usable ace", HARD_ROWS, "o"), ("Usable ace", SOFT_ROWS, "s"))
        handles: list[Any] = []
        for (kind, hands, marker), colour in zip(kinds, COLOURS, strict=False):
            totals = [total_of(hand) for hand in hands]
            value, error, truth = (
                _grid(each, hands, [card])[:, 0]
                for each in (table.values, table.errors or {}, exact)
            )
            low, high = value - _Z95 * error, value + _Z95 * error
            axes.fill_between(totals, low, high, color=colour, alpha=0.2, linewidth=0)
            handles += axes.plot(totals, value, color=colour, marker=marker, ms=3, label=kind)
            axes.plot(totals, truth, color=INK, linestyle="--", linewidth=0.8)
        axes.set_title(f"Dealer showing {value_name(card)}")
        axes.set(xticks=(4, 8, 12, 16, 21), xlim=(3.3, 21.7))
        tidy(axes)
    for axes in panels[len(cards) :]:
        axes.remove()
    for axes in panels[len(cards) - across : len(cards)]:  # the lowest of each column
        axes.set_xlabel("Player sum")
    for axes in panels[::across]:
        axes.set_ylabel("Value")
    if np.isfinite(_grid(table.errors or {}, [*HARD_ROWS, *SOFT_ROWS], cards)).any():
        handles.append(Patch(color="grey", alpha=0.3, linewidth=0, label="95% interval"))
    if exact:
        handles.append(Line2D([], [], color=INK, linestyle="--", linewidth=0.8, label="Exact"))
    key_below(page, handles)
    return page


def by_observation(names: Sequence[str], values: Floats, errors: Floats, title: str) -> Page:
    """For an environment whose states have no layout that we know."""
    page = new_page(title, 8, 4.5)
    axes = page.subplots()
    axes.errorbar(range(len(names)), values, _Z95 * errors, fmt="o", ms=3, color=COLOURS[0])
    named = range(0, len(names), -(-len(names) // 16))
    turn = 90 * (max(map(len, names)) > 4)
    axes.set_xticks(named, [names[index] for index in named], rotation=turn)
    interval = ", with its 95% interval" * bool(np.isfinite(errors).any())
    axes.set(xlabel="Observation", ylabel=f"Value{interval}")
    tidy(axes)
    return page
