"""The Counting view: its panels, their titles, and what they say while they wait."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget

from engine.learning.counting.estimates import Learning
from engine.live.count_report import BANKROLL_ROUNDS, CountReport
from engine.live.report import Status
from tui.screens.train.counting.edge import draw_edge
from tui.screens.train.counting.indices import draw_indices
from tui.screens.train.counting.stages import draw_stages
from tui.widgets.canvas import Canvas, Room
from tui.widgets.counting import CardWorth, draw_card_values, draw_winnings, system_name
from tui.widgets.layout import centred, draw_notice, wrapped

_FOR_CARDS = "Once it knows the chart, a bar will grow for each card."
_FOR_INDICES = "Once it has tags, it will learn at which counts to leave the chart."
_FOR_EDGE = "Then it will measure its edge at each true count, and choose its bets."
_FOR_BANKROLLS = "Last, it will play the same hands with flat bets and with its own."


def _draw_cards(room: Room, report: CountReport | None) -> list[Text]:
    if report and (known := report.known).effects is not None:
        final = known.learning > Learning.CARD_VALUES
        cards = CardWorth(
            known.effects, known.effect_errors, report.exact.effects, known.tags, final
        )
        return draw_card_values(room, cards)
    lines = draw_card_values(room, CardWorth())
    words = wrapped(room.width - 2, Text(_FOR_CARDS, room.palette.muted))
    if len(words) < (middle := room.height // 2 - 1):
        top = (middle - len(words)) // 2
        lines[top : top + len(words)] = [centred(line, room.width) for line in words]
    return lines


def _draw_winnings(room: Room, report: CountReport) -> list[Text]:
    assert report.bankrolls
    return draw_winnings(room, [report.bankrolls], BANKROLL_ROUNDS, report.known.worth, report.flat)


def _cards_title(report: CountReport | None) -> str:
    title = "What each card is worth"
    if not (report and report.known.tags and report.known.learning > Learning.CARD_VALUES):
        return title
    name = system_name(report.known.tags)
    return f"{title}: it found {name}" if name else f"{title}: its own count"


class CountingView(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._stages = Canvas("stages", classes="line")
        self._cards, self._indices, self._edge, self._bankrolls = (
            Canvas(name, slow=True, classes="panel of-counting")
            for name in ("cards", "indices", "edge", "winnings")
        )

    def compose(self) -> ComposeResult:
        yield from (self._stages, self._cards, self._indices, self._edge, self._bankrolls)

    def show(self, status: Status[CountReport]) -> None:
        report = status.report
        learning = report.known.learning if report else Learning.CHART
        self._stages.show(draw_stages, report)
        self._cards.label(_cards_title(report))
        self._cards.show(_draw_cards, report)
        self._indices.label("When to leave the chart")
        if report and learning >= Learning.INDICES:
            self._indices.show(draw_indices, report.known.indices, report.exact, learning)
        else:
            self._indices.show(draw_notice, _FOR_INDICES)
        self._edge.label("Edge and bet by true count")
        if report and report.by_count:
            self._edge.show(draw_edge, report)
        else:
            self._edge.show(draw_notice, _FOR_EDGE)
        self._bankrolls.label(f"Units won in {BANKROLL_ROUNDS:,} rounds")
        if report and report.bankrolls:
            self._bankrolls.show(_draw_winnings, report)
        else:
            self._bankrolls.show(draw_notice, _FOR_BANKROLLS)
