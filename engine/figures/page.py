"""A blank figure, the look that all of them share, and its file."""

import io
from collections.abc import Iterable
from textwrap import fill
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.layout_engine import ConstrainedLayoutEngine

from engine.game.cards import ACE, VALUES

# Okabe and Ito's colours, which the colour-blind can tell apart; the dashes are for print.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7")
DASHES = ("-", "--", "-.", ":")
INK, FAINT = "#222222", "#DDDDDD"
BOOK_CARDS = (ACE, *(card for card in VALUES if card != ACE))  # the book puts the ace first

_DPI = 200
_PAD = 0.08  # inches; with matplotlib's own, labels touch the edge of the page
_LETTERS_AN_INCH = 10
# No dates and no random ids, so that a seed gives the same file again.
_UNDATED: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Page(Figure):
    """An ordinary matplotlib figure that needs no window, and shows itself in Jupyter."""

    def savefig(self, *args: Any, **options: Any) -> None:
        options.setdefault("dpi", _DPI)
        # Journals refuse the Type 3 fonts that matplotlib embeds by default.
        with matplotlib.rc_context({"pdf.fonttype": 42, "svg.hashsalt": "blackjack"}):
            super().savefig(*args, **options)

    def file_bytes(self, kind: str, dpi: int = _DPI) -> bytes:
        """`kind` is png, svg or pdf."""
        file = io.BytesIO()
        self.savefig(file, format=kind, dpi=dpi, metadata=_UNDATED[kind])
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        return self.file_bytes("png", _DPI // 2)


def can_write(text: str, weight: str) -> bool:
    """Whether the fonts that matplotlib is set to use have every letter."""
    missing = set(map(ord, text))
    for name in matplotlib.rcParams["font.family"]:
        font = get_font(findfont(FontProperties(family=[name], weight=weight)))
        missing -= set(font.get_charmap())
    return not missing


def new_page(title: str, width: float, height: float) -> Page:
    page = Page(figsize=(width, height), layout=ConstrainedLayoutEngine(h_pad=_PAD, w_pad=_PAD))
    lines = (fill(line, int(width * _LETTERS_AN_INCH), max_lines=3) for line in title.splitlines())
    page.suptitle("\n".join(lines), parse_math=False)  # a file's name may have dollars in it
    return page


def tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color=FAINT, linewidth=0.5)
    axes.set_axisbelow(True)


def key_below(page: Page, handles: Iterable[Any], columns: int = 8) -> None:
    if handles := list(handles):
        labels = [each.get_label() for each in handles]
        key = page.legend(handles, labels, loc="outside lower center", ncols=columns, frameon=False)
        for text in key.get_texts():
            text.set_parse_math(False)
