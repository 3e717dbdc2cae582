"""The plots that both the app and the command line draw."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.analysis.standings import MEASURES, Standings
from engine.game.hands import soft
from engine.game.holdings import Floats
from engine.game.states import cell_of
from tui.drawing.numbers import MISSING
from tui.drawing.palette import Palette, blend
from tui.drawing.plot import Plot, Series

TOTALS = range(12, 22)
MEASURE_TITLES = ("Wrong cells", "Return lost", "RMS error of Q")


def value_curves(
    estimate_of: Callable[[int], float],
    exact_of: Callable[[int], float],
    up: int,
    palette: Palette,
    totals: range = TOTALS,
) -> Plot:
    """V against the player's sum. The functions take a chart cell."""
    hards, softs = list(totals), [total for total in totals if total >= 12]
    cells = [cell_of(total, up) for total in hards], [cell_of(soft(total), up) for total in softs]
    exact = [exact_of(cell) for kind in cells for cell in kind]
    return Plot(
        [
            Series("exact", hards, exact[: len(hards)], palette.muted, faint=True),
            Series("", softs, exact[len(hards) :], palette.muted, faint=True),
            Series("hard", hards, list(map(estimate_of, cells[0])), palette.lines[0]),
            Series("soft", softs, list(map(estimate_of, cells[1])), palette.lines[1]),
        ],
        x_range=(totals[0], totals[-1]),
        y_range=(-1, max([1, *(value for value in exact if value > 1)])),
    )


def guide(label: str, xs: Sequence[float], level: float, palette: Palette) -> Series:
    """A dotted level line across a plot with a log axis."""
    across = np.geomspace(max(xs[0], 1), max(xs[-1], 1), 40) if len(xs) else np.empty(0)
    return Series(label, across, np.full(len(across), level), palette.muted, "braille", faint=True)


def faded(colour: str, palette: Palette) -> str:
    return blend(palette.background, colour, 0.4)


def _plainly(number: float) -> str:
    """Never with an exponent."""
    return np.format_float_positional(number, 9, trim="-")


def race_plot(
    standings: Standings,
    measure: str,
    palette: Palette,
    picked: int | None = None,
    log_y: bool = True,
) -> Plot:
    """Each entrant's mean, with the leader's in front, or else the picked one's and its spread."""
    race, index = standings.race, MEASURES.index(measure)
    means, spreads = standings.mean[..., index], standings.spread[..., index]
    front = np.argsort(means[:, -1], kind="stable")[0] if picked is None else picked

    def line(entrant: int) -> Series:
        colour, faint = palette.lines[entrant], picked not in (None, entrant)
        return Series(
            race.names[entrant],
            race.marks,
            means[entrant],
            faded(colour, palette) if faint else colour,
            faint=faint,
            front=entrant == front,
            spread=spreads[entrant] if entrant == picked else None,
        )

    most = float(np.nan_to_num(means).max())
    return Plot(
        [line(entrant) for entrant in range(len(means))],
        log_x=True,
        y_range=(0, max(most, 1e-3)),
        y_text=(lambda y: f"{_plainly(100 * y)}%") if measure == "return_lost" else _plainly,
        whole_y=measure == "wrong_cells" and most >= 1,
        log_y=log_y,
    )


def race_rows(standings: Standings) -> list[list[str]]:
    """A heading, then each entrant's last mean ± standard deviation."""
    formats = ("{:.1f} ±{:.1f}", "{:.3%} ±{:.3%}", "{:.4f} ±{:.4f}")

    def shown(form: str, mean: float, spread: float) -> str:
        return MISSING if np.isnan(mean) else form.format(mean, spread)

    return [["Settings", *MEASURE_TITLES]] + [
        [name, *map(shown, formats, mean[-1], spread[-1])]
        for name, mean, spread in zip(
            standings.race.names, standings.mean, standings.spread, strict=True
        )
    ]


def importance_plot(squared_errors: Floats, palette: Palette) -> Plot:
    """Figure 5.3, on the book's scale."""
    episodes = np.arange(1, squared_errors.shape[1] + 1)
    named = zip(("ordinary", "weighted"), squared_errors, palette.lines, strict=False)
    return Plot(
        [Series(name, episodes, ys, colour) for name, ys, colour in named],
        log_x=True,
        y_range=(0, 5),
    )
