"""Every past hand, the latest first.

OptionList takes in every row, which needs seconds for 100,000. A ScrollView asks only for those
in sight.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.game.cards import ranks_text
from engine.game.money import money_text
from engine.storage.progress import PastHand
from tui.widgets.canvas import Host
from tui.widgets.still import Still

_WIDEST = 56

HandAt = Callable[[int], PastHand | None]  # by its number, counted from 1


def _row_text(hand: PastHand, count: int, width: int) -> str:
    cards = f"{ranks_text(hand.round.cards[2:4])} v {hand.round.cards[1].rank}"
    verdict = f"✗ {hand.own.cost:.2f}" if hand.own.mistakes else "✓" * bool(hand.own.decisions)
    number = f"{hand.number:,}".rjust(len(f"{count:,}"))
    when = [hand.played_at.astimezone().strftime("%d %b %H:%M")] * (width > 46)
    words = (" " * (1 + (width > 52))).join([number, *when, cards.ljust(10), verdict])
    result = f" {money_text(hand.result, signed=True)} "
    if len(words) + len(result) >= width:  # the mark says enough
        words = words.removesuffix(verdict[1:])
    return f" {words}".ljust(min(width, _WIDEST) - len(result)) + result


class HandList(ScrollView, Still, can_focus=False):
    @dataclass
    class Picked(Message):
        number: int

    def __init__(self) -> None:
        super().__init__(id="hands", classes="panel")
        self._hand_at: HandAt = lambda _: None
        self._count = self._chosen = 0

    def show(self, hand_at: HandAt, count: int, chosen: int) -> None:
        if (hand_at, count, chosen) != (self._hand_at, self._count, self._chosen):
            self._hand_at, self._count, self._chosen = hand_at, count, chosen
            self.virtual_size = Size(0, count)
            self._scroll_to_chosen()
            self.refresh()

    def _scroll_to_chosen(self) -> None:
        if self.size.area:  # quick keys can come before it has been laid out
            row = Region(0, self._count - self._chosen, 1, 1)
            self.scroll_to_region(row, animate=False, force=True, immediate=True)

    def on_show(self) -> None:
        self._scroll_to_chosen()

    def _number_at(self, y: int) -> int:
        return self._count - self.scroll_offset.y - y

    def render_line(self, y: int) -> Strip:
        width, number = self.scrollable_content_region.width, self._number_at(y)
        if not (hand := self._hand_at(number) if number > 0 else None):
            return Strip.blank(width, self.base_style)
        colour = cast(Host, self.app).palette.bad if hand.own.mistakes else None
        style = self.base_style + Style(color=colour, reverse=number == self._chosen)
        row = Strip([Segment(_row_text(hand, self._count, width), style)])
        return row.adjust_cell_length(width, style)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and self._number_at(offset.y) > 0:
            self.post_message(self.Picked(self._number_at(offset.y)))
