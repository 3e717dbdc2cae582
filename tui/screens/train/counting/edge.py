"""The return of one unit at each true count, over the bet that the agent makes there."""

from rich.text import Text

from engine.learning.counting.estimates import Learning
from engine.learning.counting.worth import SURE, AtCount
from engine.live.count_report import CountReport
from tui.drawing.columns import Column, Slots, chip, columns_legend, draw_columns
from tui.drawing.counting import tag_text
from tui.drawing.palette import blend, on
from tui.widgets.canvas import Captioned, Room

_COMMON = 0.004  # of the rounds: rarer counts are left out, unless the ramp still rises there


def _shown(report: CountReport, most: int) -> list[AtCount]:
    """Evenly spaced, with 0 among them, and mostly above it, where the bets change."""
    common = [at.count for at in report.by_count if at.frequency.value >= _COMMON]
    top_bet = len(report.known.bets or (1,)) - 1
    step = max(-(-top_bet // max(most * 2 // 3, 1)), 1)
    high = max(min(max(common, default=0) // step, most * 2 // 3 - 1), -(-top_bet // step))
    low = max(high + 1 - most, min(common, default=0) // step, -(high * 2 // 3))
    return [at for at in report.by_count if at.count in range(low * step, high * step + 1, step)]


def draw_edge(room: Room, report: CountReport) -> list[Text]:
    palette, final = room.palette, report.known.learning > Learning.BETS
    counts = _shown(report, max((room.width - 6) // (3 if room.width < 48 else 4), 2))
    slots = Slots.across(room.width, max(len(counts), 1), most=8)
    width, top = slots.width - 1, max(report.known.bets or (1,))

    def bet(at: AtCount) -> Text:
        if not final:
            return chip(f"{at.bet:g}", width, palette.muted)
        share = 0.15 + 0.85 * (at.bet - 1) / max(top - 1, 1)
        colour = blend(palette.background, palette.accent, share)
        return chip(
            f"{at.bet:g}",
            width,
            on(palette.background if share > 0.6 else palette.text, colour, True),
        )

    def column(at: AtCount) -> Column:
        mean, error = at.mean
        name = tag_text(at.count)
        name = name if len(name) <= width else name.lstrip("+")
        doubt = 0 if report.known.settled else abs(mean) if error is None else SURE * error
        return Column(chip(name, width, ""), mean, doubt)

    means = [at.mean.value for at in counts] or [0]
    span = min(means), max(means)
    bars = draw_columns(list(map(column, counts)), span, "count", slots, room.height - 1, palette)
    bets = slots.row("bet" if final else "bet?", list(map(bet, counts)), palette)
    if report.known.settled and report.known.worth:
        caption = Text(f"{report.known.worth.edge.value:+.2%} of all that it bets")
    else:
        caption = columns_legend(palette, exact=False)
    return Captioned([*bars, bets], caption)
