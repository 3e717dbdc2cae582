"""Race settings against each other over many seeds."""

import shlex
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.analysis.own_learner import OwnLearner, parse_own_learner, run_own_learner
from engine.analysis.scoring import Scorer
from engine.charts.chart import Chart
from engine.common.errors import InputError, unknown
from engine.common.parsing import MAX_SEED, parse_count, split_list
from engine.game.holdings import Floats
from engine.game.rules import Rules
from engine.learning.runtime.agents import new_control
from engine.learning.settings import Settings

MAX_ENTRANTS, MAX_SEEDS = 4, 1000
DEFAULT_ENTRANTS = ("adaptive", "epsilon-soft", "exploring-starts", "off-policy")
MEASURES = ("wrong_cells", "return_lost", "rms_error")
_MARKS = 12
_KEYS = {"method": "method", "epsilon": "epsilon", "alpha": "alpha", "gamma": "gamma"}
_KEYS |= {"ε": "epsilon", "α": "alpha", "γ": "gamma"}

Entrant = Settings | OwnLearner


def parse_entrant(text: str, rules: Rules) -> Entrant:
    """Read "epsilon-soft,epsilon=0.05,gamma=0.9"; "every-visit" may stand among them."""
    if own := parse_own_learner(text, rules):
        return own
    words = split_list("=".join(part.strip() for part in text.lower().split("=")))
    values: dict[str, str] = {}
    for word in words:
        key, _, value = word.rpartition("=")
        if key and key not in _KEYS:
            raise unknown("setting", key, list(_KEYS)[:4])
        if word != "every-visit" and values.setdefault(_KEYS[key or "method"], value) != value:
            raise InputError(f"{_KEYS[key or 'method']} is given twice in {text!r}")
    return Settings.checked(
        rules,
        method=values.get("method"),
        epsilon=values.get("epsilon"),
        alpha=values.get("alpha"),
        gamma=values.get("gamma", 1),
        every_visit="every-visit" in words,
        seed=0,
    )


def entrant_text(settings: Entrant) -> str:
    """What `parse_entrant` reads back, without the defaults."""
    if isinstance(settings, OwnLearner):
        return settings.text
    changed = [
        f"{key}={value}"
        for key in ("epsilon", "alpha", "gamma")
        if (value := getattr(settings, key)) != getattr(Settings, key)
    ]
    return ",".join([settings.method, *changed, *["every-visit"] * settings.every_visit])


@dataclass(frozen=True)
class Race:
    entrants: tuple[Entrant, ...]
    seeds: range
    episodes: int

    @classmethod
    def checked(
        cls, rules: Rules, entrants: Sequence[str], seeds: object, episodes: object, first_seed: int
    ) -> "Race":
        if not 1 <= len(entrants) <= MAX_ENTRANTS:
            raise InputError(f"a race takes 1 to {MAX_ENTRANTS} settings, not {len(entrants)}")
        count = parse_count(seeds, "seeds", high=MAX_SEEDS)
        first_seed = parse_count(first_seed, "seed", 0, MAX_SEED - count)
        settings = tuple(parse_entrant(text, rules) for text in entrants)
        return cls(
            settings, range(first_seed, first_seed + count), parse_count(episodes, "episodes")
        )

    @cached_property
    def marks(self) -> list[int]:
        """The episode counts at which runs are measured."""
        marks = np.geomspace(min(1000, max(self.episodes // 100, 1)), self.episodes, _MARKS)
        return sorted({round(mark) for mark in marks[:-1].tolist()} | {self.episodes})

    @cached_property
    def names(self) -> list[str]:
        """For a key. A user's learner has only as much of its text as sets it apart."""
        own = [each for each in self.entrants if isinstance(each, OwnLearner)]

        def short(learner: OwnLearner) -> str:
            namesakes = [each for each in own if each.name == learner.name]
            if any(each.file != learner.file for each in namesakes):
                name = learner.source
            else:
                name = learner.name or Path(learner.file).name
            shared = set.intersection(*(set(each.arguments) for each in namesakes))
            return ",".join([name, *("=".join(a) for a in learner.arguments if a not in shared)])

        return [
            short(each) if isinstance(each, OwnLearner) else entrant_text(each)
            for each in self.entrants
        ]

    @property
    def command(self) -> str:
        entrants = shlex.join(map(entrant_text, self.entrants))
        return (
            f"blackjack-tui compare {entrants} {self.entrants[0].rules.options}"
            f" --episodes {self.episodes} --seeds {len(self.seeds)} --seed {self.seeds[0]}"
        )


@dataclass(frozen=True, eq=False)
class Standings:
    race: Race
    runs: Floats  # [seed, entrant, mark, measure], for the seeds that every entrant has finished
    notes: tuple[str, ...] = ()  # how users' learners were made and scored

    @property
    def mean(self) -> Floats:
        return np.asarray(self.runs.mean(axis=0))

    @property
    def spread(self) -> Floats:
        """The standard deviation over seeds."""
        return np.asarray(self.runs.std(axis=0, ddof=1)) if len(self.runs) > 1 else 0 * self.mean

    def rows(self) -> list[dict[str, object]]:
        """Every measurement, with all that is needed to repeat it."""
        return [
            {
                **_described(settings),
                "seed": seed,
                "episodes": episodes,
                **dict(zip(MEASURES, self.runs[run, entrant, mark].tolist(), strict=True)),
            }
            for entrant, settings in enumerate(self.race.entrants)
            for run, seed in enumerate(self.race.seeds[: len(self.runs)])
            for mark, episodes in enumerate(self.race.marks)
        ]

    def summary(self) -> dict[str, object]:
        race = replace(self.race, seeds=self.race.seeds[: len(self.runs)])
        mean, spread = self.mean, self.spread
        results = [
            _described(settings)
            | {
                name: {"mean": mean[entrant, :, i].tolist(), "sd": spread[entrant, :, i].tolist()}
                for i, name in enumerate(MEASURES)
            }
            for entrant, settings in enumerate(race.entrants)
        ]
        return {
            "command": race.command,
            "episodes": race.episodes,
            "seed": race.seeds[0],
            "seeds": list(race.seeds),
            "marks": race.marks,
            "results": results,
        }


def _described(settings: Entrant) -> dict[str, object]:
    if isinstance(settings, OwnLearner):
        return {
            "rules": settings.rules.name,
            "method": settings.text,
            "epsilon": None,
            "alpha": None,
            "gamma": settings.gamma,
            "every_visit": None,
        }
    return {
        "rules": settings.rules.name,
        "method": settings.method,
        "epsilon": settings.epsilon_of(settings.control_method),
        "alpha": settings.alpha,
        "gamma": settings.gamma,
        "every_visit": settings.visits_every(settings.control_method),
    }


class _Cancelled(Exception):
    pass


class _Run(NamedTuple):
    entrant: Entrant
    measured: list[tuple[float, float, float]]  # at each mark
    notes: Sequence[str] = ()


def _measure(scorer: Scorer, chart: Chart, rms_error: float) -> tuple[float, float, float]:
    lost = scorer.optimal_return - scorer.expected_return(chart)
    return float(scorer.wrong_cells(chart).sum()), lost, rms_error


class Runner:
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
                runs.append([run.measured for run in ended])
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
