"""The API's race of several settings over many seeds."""

import math
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.analysis.race import DEFAULT_ENTRANTS, Race
from engine.analysis.race_runner import RaceRunner
from engine.analysis.standings import MEASURES, Standings
from engine.api.arguments import check_run, is_collection, load_rules, wrong_type
from engine.api.results.base import UNLISTED, Files, Result
from engine.api.results.display import result_html
from engine.common.cores import thread_count
from engine.common.errors import InputError
from engine.common.parsing import parse_seed
from engine.common.writing import csv_lines, json_text
from engine.game.rules import Rules
from engine.learning.agent import Progress
from engine.learning.settings import DEFAULT_EPISODES

if TYPE_CHECKING:
    from engine.figures.page import Page


@dataclass(frozen=True, kw_only=True)
class Compared(Result):
    """How each entrant of a race learned.

    `results` has an entry for each entrant: its settings, and for each of `wrong_cells`,
    `return_lost` and `rms_error` the `mean` and `sd` over `seeds`, at each count of episodes in
    `marks`. `command` repeats the race from a shell.
    """

    command: str
    episodes: int
    seed: int
    seeds: list[int] = field(repr=False)
    marks: list[int] = field(repr=False)
    results: list[dict[str, Any]] = field(repr=False)
    seconds: float
    standings: Standings = field(repr=False, compare=False, metadata=UNLISTED)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Every measurement, with its settings, seed and episodes, for `pandas.DataFrame`."""
        return self.standings.rows()

    def plot(self) -> "Page":
        """A matplotlib figure of each measure by episodes: the mean over seeds, in a band.

        Jupyter shows it, and `.savefig("race.pdf")` saves it.
        """
        from engine.figures.learning import race

        runs = {name: self.standings.runs[..., index] for index, name in enumerate(MEASURES)}
        seeds = f"mean of seeds {self.seed} to" if len(self.seeds) > 1 else "seed"
        return race(self._names, self.marks, runs, f"{self.rules}, {seeds} {self.seeds[-1]}")

    def files(self) -> Files:
        return {
            ".json": lambda: json_text(self.as_dict() | {"runs": self.rows}),
            ".csv": lambda: csv_lines(self.rows),
        }

    def _repr_html_(self) -> str:
        ends = [
            {"settings": name} | {key: _at_the_end(each[key]) for key in MEASURES}
            for name, each in zip(self._names, self.results, strict=True)
        ]
        facts = {"command": self.command, "seconds": self.seconds, "notes": self.notes}
        return result_html("Compared", facts | {"Entrants at the end, mean ± sd over seeds": ends})

    @property
    def _names(self) -> list[str]:
        return self.standings.race.names


def _at_the_end(measure: dict[str, list[float]]) -> str:
    mean, spread = measure["mean"][-1], measure["sd"][-1]
    return "" if math.isnan(mean) else f"{mean:.3g} ± {spread:.2g}"


def _entrants(settings: Any) -> Sequence[str]:
    if settings is None:
        return DEFAULT_ENTRANTS
    if isinstance(settings, str):
        return [settings]
    listed = list(settings) if is_collection(settings) else [settings]
    if any(isinstance(each, type) or hasattr(each, "get_action") for each in listed):
        raise InputError(
            "a learner runs in a process of its own, so name it by its file, as "
            '"agent=my.py:Learner"; in a notebook, begin its cell with %%writefile my.py'
        )
    if not all(isinstance(each, str) for each in listed):
        raise wrong_type("settings", 'a list such as ["adaptive", "sarsa,epsilon=0.2"]', settings)
    return listed


def compare(
    settings: str | Sequence[str] | None = None,
    *,
    rules: Rules | str | Path = "textbook",
    episodes: int | str = DEFAULT_EPISODES,
    seeds: int | str = 20,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Progress | None = None,
) -> Compared:
    """Race up to four settings, scoring each against the exact solution as it learns.

    Each of `settings` is a method and any of `epsilon=`, `alpha=`, `gamma=` and `every-visit`,
    joined by commas; the default is the four Monte Carlo methods. Each runs for `episodes` on
    `seeds` seeds, counted up from `seed`. Any number of `threads` gives the same result.
    `progress` is called with the number of seeds finished.

    `"agent=my.py:Learner,learning_rate=0.01"` runs a class of your own, with `get_action` and
    `update` as in Gymnasium's Blackjack tutorial. If it fails, the `InputError` gives the line.

        engine.compare(["epsilon-soft", "q-learning,alpha=0.01"], episodes="100k").plot()
    """
    check_run(progress=progress)
    rules = load_rules(rules)
    race = Race.checked(rules, _entrants(settings), seeds, episodes, parse_seed(seed))
    threads = thread_count(threads)
    runner, began = RaceRunner(race), time.perf_counter()
    with closing(runner.standings(threads)) as seeds_done:  # even if `progress` is interrupted
        for standings in seeds_done:
            if progress:
                progress(len(standings.runs))
    summary: dict[str, Any] = standings.summary()
    seconds = time.perf_counter() - began
    return Compared(
        rules=rules.name,
        notes=list(standings.notes),
        **summary,
        seconds=seconds,
        standings=standings,
    )
