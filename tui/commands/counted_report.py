"""The report of `simulate` for a player who counts."""

import math
from collections.abc import Iterator

from engine.api.results.counted_play import CountedPlay
from engine.learning.counting.worth import AtCount, at_counts
from tui.commands.summary import rounds_line
from tui.drawing.counting import signed_bar, tag_text
from tui.drawing.numbers import MISSING, aligned, counted, percent_text

_COMMON = 0.005  # rarer counts at either end share a row
_BAR = 12  # columns on each side of zero


def _heading(result: CountedPlay) -> Iterator[str]:
    indices = {0: "no indices", 1: "1 index"}.get(many := len(result.indices), f"{many} indices")
    yield rounds_line(result)
    tags = " ".join(map(tag_text, result.tags.values()))
    yield f"Counting {result.system} ({tags}) with {indices}"
    bets = f"Bets {','.join(f'{bet:g}' for bet in result.bets)}"
    if result.spread:
        others = counted(result.ramp_episodes, "other round")
        bets += f": the best from 1 to {result.spread}, chosen on {others}"
    yield bets


def _bar(at: AtCount, largest: float) -> str:
    return signed_bar(at.mean.value / largest if at.mean.stderr else 0, _BAR)


def _figure(value: float | None, error: float | None, places: int, sign: str = "") -> list[str]:
    """With its error, rounded up so that a small one is not shown as none."""
    if value is None:
        return [MISSING, ""]
    shown = "?" if error is None else f"{math.ceil(error * 10**places) / 10**places:,.{places}f}"
    return [f"{value:{sign}z,.{places}f}", f"±{shown}"]


def _percent(share: float | None, error: float | None, places: int, sign: str = "") -> list[str]:
    shown, points = _figure(share and 100 * share, error and 100 * error, places, sign)
    return [shown + "%" * (share is not None), points]


def _by_count(result: CountedPlay) -> list[str]:
    counts = [row["count"] for row in result.by_count]
    common = [row["count"] for row in result.by_count if row["frequency"] >= _COMMON]
    low, high = min([*common, 0]), max([*common, len(result.bets) - 1])
    rows = at_counts(result.tally, result.played.bets or (), low, high)
    largest = max((abs(at.mean.value) for at in rows if at.mean.stderr), default=0) or 1
    table = [["True count", "Bet", "Rounds", "", "Return", "", ""]]
    for at in rows:
        name = f"{at.count:+}" if at.count else " 0"
        name += " or less" * (min(counts) < low == at.count)
        name += " or more" * (max(counts) > high == at.count)
        figures = [*_percent(*at.frequency, 2), *_percent(*at.mean, 2, "+")]
        table.append([name, f"{at.bet:g}" if at.bet else "out", *figures, _bar(at, largest)])
    return aligned(table)


def _figures(result: CountedPlay, hourly: bool) -> Iterator[list[str]]:
    """A name, a value, its error and what it is."""
    yield ["Win", *_figure(result.mean_return, result.stderr, 4, "+"), "units a round"]
    yield ["Standard deviation", *_figure(result.sd, result.sd_stderr, 3), "units a round"]
    yield ["Average bet", *_figure(result.average_bet, result.average_bet_stderr, 3), "units"]
    yield ["Edge", *_percent(result.edge, result.edge_stderr, 3, "+"), "of what is bet"]
    if result.score is not None:
        yield ["SCORE", *_figure(result.score, result.score_stderr, 1), "10⁶ × win² / variance"]
        yield ["N0", *_figure(result.n0, result.n0_stderr, 0), "rounds until win = deviation"]
    if hourly:
        hour = f"at {result.unit:,.15g} a unit, {result.rounds_per_hour:,g} rounds an hour"
        yield ["Hourly win", *_figure(result.hourly, result.hourly_stderr, 2, "+"), hour]
        yield ["Hourly deviation", *_figure(result.hourly_sd, result.hourly_sd_stderr, 2), ""]
    if result.bankroll:
        low, high = map(percent_text, result.risk_of_ruin_range or (None, None))
        about = f"with {result.bankroll:,.15g}" + f" (likely {low} to {high})" * (low != high)
        yield ["Risk of ruin", *_percent(result.risk_of_ruin, result.risk_of_ruin_stderr, 1), about]


def _verdict(result: CountedPlay) -> str:
    if result.verdict == "wins":
        return "This beats the game."
    if result.verdict == "unsure":
        return "Too few rounds to tell whether this beats the game: raise --episodes."
    if result.spread:
        return f"This game cannot be beaten this way: even the best ramp to {result.spread} loses."
    return "This does not beat the game: these bets lose."


def report_lines(result: CountedPlay, *, hourly: bool) -> list[str]:
    rows = list(_figures(result, hourly))
    numbers = aligned([row[:-1] for row in rows])
    figures = [f"{line}  {row[-1]}" for line, row in zip(numbers, rows, strict=True)]
    lines = [*_heading(result), "", *_by_count(result), "", *figures, "", _verdict(result)]
    lines.append("Each ± is one standard error. A count's return is that of one unit.")
    return [line.rstrip() for line in lines]
