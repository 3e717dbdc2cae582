"""Curves by episodes: a race, one run's win rate, and the book's Figure 5.3."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import EngFormatter, FuncFormatter, NullFormatter, PercentFormatter

from engine.figures.page import COLOURS, DASHES, Page, key_below, new_page, tidy
from engine.game.holdings import Floats

_MEASURES = {
    "wrong_cells": "Wrong cells",
    "return_lost": "Return lost, in bets a hand",
    "rms_error": "RMS error of Q",
}
# A race reaches 0, which no log scale has; below these the scale is linear.
_LINEAR_BELOW = {"wrong_cells": 1.0, "return_lost": 1e-4, "rms_error": 1e-2}
_BAND = (10, 90)  # percentiles: unlike mean − sd, they cannot fall below 0


def _scale_by_logs(axes: Axes, values: Floats, linear_below: float) -> None:
    low, high = values.min() / 1.2, 1.2 * max(values.max(), linear_below)
    axes.set_yscale("symlog", linthresh=linear_below, linscale=0.4)
    steps: Sequence[float] = (1, 2, 5) if high < 1000 * max(low, linear_below) else (1,)
    if high < 5 * low:  # or there may be one tick, and no scale
        steps = (1, 1.5, 2, 3, 4, 5, 6, 8)
    powers = linear_below * 10.0 ** np.arange(np.log10(high / linear_below))
    ticks = [0, *np.outer(powers, steps).ravel()]
    axes.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_ylim(low if low > linear_below else 0, high)


def race(names: Sequence[str], marks: Sequence[int], runs: dict[str, Floats], title: str) -> Page:
    """`runs` has each measure as [seed, entrant, mark]."""
    page = new_page(title, 11, 4.4)
    for axes, (measure, values) in zip(page.subplots(1, len(runs)), runs.items(), strict=True):
        lines, dot = [], "o" * (len(marks) == 1)
        for entrant, name in enumerate(names):
            own, colour = values[:, entrant], COLOURS[entrant]
            axes.fill_between(marks, *np.percentile(own, _BAND, 0), fc=colour, alpha=0.18)
            lines += axes.plot(marks, own.mean(0), DASHES[entrant] + dot, c=colour, label=name)
        axes.set(xscale="log", xlabel="Episodes", title=_MEASURES[measure])
        _scale_by_logs(axes, np.nan_to_num(values), _LINEAR_BELOW[measure])
        axes.xaxis.set_minor_formatter(NullFormatter())
        tidy(axes)
    if len(values) > 1:
        lines.append(Patch(fc="grey", alpha=0.3, label="10th to 90th percentile of seeds"))
    key_below(page, lines, 5 if sum(map(len, names)) < 70 else 3)
    return page


def win_rate(points: Sequence[tuple[int, float]], title: str) -> Page:
    episodes, rates = np.array(points).T
    error = 1.96 * np.sqrt(rates * (1 - rates) / episodes)
    page = new_page(title, 7, 4.4)
    axes = page.subplots()
    low, high = np.clip([rates - error, rates + error], 0, 1)
    band = axes.fill_between(episodes, low, high, fc=COLOURS[0], alpha=0.2, label="95% interval")
    line = axes.plot(episodes, rates, color=COLOURS[0], label="Share won of all hands so far")
    axes.set(xlabel="Episodes", ylabel="Win rate")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    tidy(axes)
    key_below(page, [*line, band])
    return page


def sampling_errors(ordinary: Floats, weighted: Floats, runs: int, title: str) -> Page:
    """Figure 5.3, with the book's scale and its green and red. The errors are by episode."""
    page = new_page(title, 7, 4.4)
    axes, episodes = page.subplots(), np.arange(1, len(ordinary) + 1)
    axes.plot(episodes, ordinary, color=COLOURS[2], label="Ordinary importance sampling")
    axes.plot(episodes, weighted, "--", color=COLOURS[1], label="Weighted importance sampling")
    axes.set(xscale="log", xlim=(1, max(len(ordinary), 10)), ylim=(-0.05, 5))
    axes.set(xlabel="Episodes (log scale)", ylabel=f"Mean square error (average over {runs} runs)")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:,.0f}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.legend(frameon=False, loc="upper right")
    tidy(axes)
    return page
