"""Running a race on several threads, and scoring each run as it learns."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.analysis.entrants import Entrant
from engine.analysis.own_learner import OwnLearner, run_own_learner
from engine.analysis.race import Race
from engine.analysis.scoring import Scorer
from engine.analysis.standings import Standings
from engine.charts.chart import Chart
from engine.common.errors import InputError
from engine.learning.runtime.agents import new_control
from engine.learning.settings import Settings


class _Cancelled(Exception):
    pass


class _Run(NamedTuple):
    entrant: Entrant
    measured: list[tuple[float, float, float]]  # at each mark
    notes: Sequence[str] = ()


def _measure(scorer: Scorer, chart: Chart, rms_error: float) -> tuple[float, float, float]:
    lost = scorer.optimal_return - scorer.expected_return(chart)
    return float(scorer.wrong_cells(chart).sum()), lost, rms_error


class RaceRunner:
    """Making one loads the compiled learners and solves the rules.

    If `quiet`, what a user's learner prints is dropped; otherwise it goes to stderr.
    """

    def __init__(
        self, race: Race, cancelled: threading.Event | None = None, *, quiet: bool = False
    ) -> None:
        self.race, self._quiet = race, quiet
        self._cancelled = cancelled or threading.Event()
        self._failure: Exception | None = None
        rules = race.entrants[0].rules
        # By γ: the measures of a race depend on no other setting.
        self._scorer = cache(lambda gamma: Scorer(Settings(rules, gamma=gamma)))
        self._files = {each: each.read() for each in race.entrants if isinstance(each, OwnLearner)}
        for settings in (each for each in race.entrants if isinstance(each, Settings)):
            self._scorer(settings.gamma)
            new_control(settings).compile()

    def _check(self, _episodes: int = 0) -> None:
        if self._cancelled.is_set():
            raise _Cancelled

    def _run_method(self, settings: Settings, seed: int) -> _Run:
        learner = new_control(replace(settings, seed=seed, episodes=self.race.episodes))
        scorer, measured = self._scorer(settings.gamma), []
        for mark in self.race.marks:
            learner.advance(mark - learner.episodes, progress=self._check)
            values = learner.snapshot()
            measured.append(_measure(scorer, values.chart, scorer.control_error(values)))
        return _Run(settings, measured)

    def _run_own(self, learner: OwnLearner, seed: int) -> _Run:
        if learner.read() != self._files[learner]:
            raise InputError(f"{learner.file} was changed during the race; start it again")
        run = run_own_learner(learner, seed, self.race.marks, self._check, quiet=self._quiet)
        scorer, measured = self._scorer(run.gamma), []
        for reading in run.readings:
            self._check()
            assert reading.chart
            error = np.nan if reading.values is None else scorer.q_error(reading.values)
            measured.append(_measure(scorer, reading.chart, error))
        return _Run(replace(learner, gamma=run.gamma), measured, run.notes)

    def _run(self, entrant: Entrant, seed: int) -> _Run:
        if isinstance(entrant, Settings):
            return self._run_method(entrant, seed)
        try:
            return self._run_own(entrant, seed)
        except InputError as error:  # told at once, though an earlier run may never end
            self._failure = self._failure or error
            self._cancelled.set()
            raise _Cancelled from None

    def standings(self, threads: int) -> Generator[Standings, None, None]:
        """After each seed, until all are done or the race is cancelled."""
        pool, race, runs = ThreadPoolExecutor(threads), self.race, []
        try:
            jobs = [
                [pool.submit(self._run, entrant, seed) for entrant in race.entrants]
                for seed in race.seeds
            ]
            for same_seed in jobs:
                ended = [job.result() for job in same_seed]
                runs.append(np.array([run.measured for run in ended]))
                notes = tuple(
                    f"{name}: {note}"
                    for name, run in zip(race.names, ended, strict=True)
                    for note in run.notes
                )
                as_run = replace(race, entrants=tuple(run.entrant for run in ended))
                yield Standings(as_run, np.array(runs), notes)
        except _Cancelled:
            if self._failure:
                raise self._failure from None
        finally:
            self._cancelled.set()
            pool.shutdown(cancel_futures=True)
