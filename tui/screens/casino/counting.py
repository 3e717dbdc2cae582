"""The counting view: a system's tags, ramp and indices, and what it does for a bankroll."""

from collections.abc import Sequence

from rich.text import Text

from engine.analysis.outlook import FAN_HOURS, FAN_SHARES, Outlook
from engine.analysis.risk import bankroll_for
from engine.charts.systems import Bets, Index, Tags
from engine.game.cards import VALUES, value_name
from engine.learning.counting.worth import Estimate
from tui.drawing.counting import index_text, tag_text
from tui.drawing.numbers import aligned, count_text
from tui.drawing.palette import blend
from tui.drawing.plot import Plot, Series
from tui.screens.casino.jobs import CountFigures
from tui.widgets.canvas import Room
from tui.widgets.layout import draw_notice, plot_lines, wrapped

_LONGEST_RAMP = 16  # bets shown
_USUAL_RISK = 0.05


def _two_rows(room: Room, names: tuple[str, str], columns: Sequence[tuple[str, str]]) -> list[Text]:
    """Headings over their values, folded to the width."""
    lines: list[Text] = []
    width = max(len(text) for column in columns for text in column) + 1
    for column in columns:
        if not lines or len(lines[-1]) + width > room.width:
            lines += [Text(f" {names[0]:5}", room.palette.muted), Text(f" {names[1]:5}")]
        lines[-2].append(column[0].rjust(width))
        lines[-1].append(column[1].rjust(width), "bold")
    return lines


def _ramp(bets: Bets, unit: float) -> list[tuple[str, str]]:
    counts = ["≤0", *(f"+{count}" for count in range(1, len(bets)))]
    counts[-1] = f"≥{counts[-1]}" if len(bets) > 1 else "any"
    columns = [
        (count, _money(bet * unit) if bet else "out")
        for count, bet in zip(counts, bets, strict=True)
    ]
    if len(columns) > _LONGEST_RAMP:
        columns[_LONGEST_RAMP - 2 : -1] = [("…", "…")]
    return columns


def draw_system(
    room: Room,
    tags: Tags,
    bets: Bets | None,
    unit: float,
    indices: Sequence[Index] | None,
    first: int,
) -> list[Text]:
    """The indices are listed from the `first`."""
    muted = room.palette.muted
    by_card = [(value_name(card), tag_text(tag)) for card, tag in zip(VALUES, tags, strict=True)]
    lines = [*_two_rows(room, ("Card", "Tag"), by_card), Text()]
    if bets:
        lines += _two_rows(room, ("Count", "Bet"), _ramp(bets, unit))
    else:
        lines += [Text(" Choosing the best ramp…", muted), Text()]
    lines.append(Text())
    if not indices:
        return [
            *lines,
            Text(" Solving for the indices…" if indices is None else " No indices.", muted),
        ]
    shown = indices[first : first + max(room.height - len(lines) - 1, 1)]
    heading = f" Indices {first + 1}–{first + len(shown)} of {len(indices)}, best first"
    return [*lines, Text(heading, muted), *(Text(f" {index_text(index)}") for index in shown)]


def _money(amount: float, sign: str = "") -> str:
    places = 0 if abs(amount) >= 100 or amount == int(amount) else 2
    return f"{amount:{sign}z,.{places}f}"


def _error(estimate: Estimate, form: str = "") -> str:
    if estimate.stderr is None:
        return "±?"
    return "±" + (format(estimate.stderr, form) if form else _money(estimate.stderr))


def _chance(chance: float) -> str:
    return "<0.1%" if chance < 0.001 else f"{chance:.{1 if chance < 0.095 else 0}%}"


def _verdict(outlook: Outlook, finished: bool) -> str:
    if outlook.worth.verdict == "loses":
        return "This game cannot be beaten with this count and these bets."
    return "Too close to zero to say who wins" + ("." if finished else " yet.")


def draw_money(room: Room, figures: CountFigures | None, stale: bool) -> list[Text]:
    if not (figures and (outlook := figures.outlook)):
        return draw_notice(room, "Dealing the first rounds…")
    palette, worth, ruin = room.palette, outlook.worth, outlook.ruin
    if not ruin:  # the bankroll never moved
        return draw_notice(room, "This ramp has sat out every round.")
    low, high = map(_chance, ruin.span or (0, 1))
    span = f"{low.removesuffix('%')}–{high}" * (low != high)
    rows = [
        ["Win an hour", _money(outlook.hourly.value, "+"), _error(outlook.hourly)],
        ["Hour's swing", _money(outlook.hourly_sd.value), _error(outlook.hourly_sd)],
        ["Risk of ruin", _chance(ruin.chance), span],
        ["Your edge", f"{worth.edge.value:+z.2%}", _error(worth.edge, ".2%")],
    ]
    if worth.score and worth.n0:
        hours = worth.n0.times(1 / figures.request.stakes.rounds_per_hour)
        rows.append(["SCORE", f"{worth.score.value:.1f}", _error(worth.score, ".1f")])
        rows.append(["N0, in hours", f"{hours.value:,.0f}", _error(hours, ",.0f")])
    lines = [
        Text.assemble(" ", (line, "bold" * (y in (0, 2))), " ", (row[2], palette.muted))
        for y, (line, row) in enumerate(zip(aligned([row[:2] for row in rows]), rows, strict=True))
    ]
    if worth.verdict != "wins":
        verdict = Text(_verdict(outlook, figures.finished), f"bold {palette.bad}")
        lines += [Text(" ") + line for line in wrapped(room.width - 2, verdict)]
    elif units := bankroll_for(worth, _USUAL_RISK):
        enough = count_text(units * figures.request.stakes.unit)
        lines.append(Text(f" A bankroll of {enough} has a {_USUAL_RISK:.0%} risk.", palette.accent))
    return [Text(line.plain, palette.muted) for line in lines] if stale else lines


def draw_fan(room: Room, figures: CountFigures | None, stale: bool) -> list[Text]:
    if not (figures and figures.outlook):
        return []
    palette, fan = room.palette, figures.outlook.fan
    middle, near, far = (
        palette.muted if stale else colour
        for colour in (
            palette.accent,
            palette.lines[0],
            blend(palette.lines[0], palette.border, 0.6),
        )
    )
    looks = {
        0.05: ("90%", far),
        0.25: ("middle 50%", near),
        0.5: ("median", middle),
        0.75: ("", near),
        0.95: ("", far),
    }
    series = [
        Series(looks[share][0], FAN_HOURS, line, looks[share][1], front=share == 0.5)
        for share, line in zip(FAN_SHARES, fan, strict=True)
    ]
    plot = Plot(series[::-1], y_range=(0, float(fan.max())), y_text=count_text)
    return plot_lines(room, plot)
