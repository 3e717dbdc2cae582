"""Race settings against each other over many seeds."""

import shlex
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.analysis.scoring import Scorer
from engine.common.errors import InputError, unknown
from engine.common.parsing import MAX_SEED, parse_count, split_list
from engine.game.holdings import Floats
from engine.game.rules import Rules
from engine.learning.runtime.game_agent import Control
from engine.learning.settings import Settings

MAX_ENTRANTS, MAX_SEEDS = 4, 1000
DEFAULT_ENTRANTS = ("adaptive", "epsilon-soft", "exploring-starts", "off-policy")
MEASURES = ("wrong_cells", "return_lost", "rms_error")
_MARKS = 12
_KEYS = {"method": "method", "epsilon": "epsilon", "alpha": "alpha", "gamma": "gamma"}
_KEYS |= {"ε": "epsilon", "α": "alpha", "γ": "gamma"}


def parse_entrant(text: str, rules: Rules) -> Settings:
    """Read "epsilon-soft,epsilon=0.05,gamma=0.9"; "every-visit" may stand among them."""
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


def entrant_text(settings: Settings) -> str:
    """What `parse_entrant` reads back, without the defaults."""
    changed = [
        f"{key}={value}"
        for key in ("epsilon", "alpha", "gamma")
        if (value := getattr(settings, key)) != getattr(Settings, key)
    ]
    return ",".join([settings.method, *changed, *["every-visit"] * settings.every_visit])


@dataclass(frozen=True)
class Race:
    entrants: tuple[Settings, ...]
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


def _described(settings: Settings) -> dict[str, object]:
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


class Runner:
    """Making one loads the compiled learners and solves the rules."""

    def __init__(self, race: Race, cancelled: threading.Event | None = None) -> None:
        self.race = race
        self._cancelled = cancelled or threading.Event()
        self._scorers = [Scorer(settings) for settings in race.entrants]
        for settings in race.entrants:
            Control(settings).compile()

    def _check(self, _episodes: int) -> None:
        if self._cancelled.is_set():
            raise _Cancelled

    def _run(self, scorer: Scorer, seed: int) -> list[tuple[float, float, float]]:
        learner, measured = (
            Control(replace(scorer.settings, seed=seed, episodes=self.race.episodes)),
            [],
        )
        for mark in self.race.marks:
            learner.advance(mark - learner.episodes, progress=self._check)
            action_values = learner.snapshot()
            wrong = float(scorer.wrong_cells(action_values.chart).sum())
            lost = scorer.optimal_return - scorer.expected_return(action_values.chart)
            measured.append((wrong, lost, scorer.control_error(action_values)))
        return measured

    def standings(self, threads: int) -> Iterator[Standings]:
        """After each seed, until all are done or the race is cancelled."""
        pool, runs = ThreadPoolExecutor(threads), []
        try:
            jobs = [
                [pool.submit(self._run, s, seed) for s in self._scorers] for seed in self.race.seeds
            ]
            for same_seed in jobs:
                runs.append([job.result() for job in same_seed])
                yield Standings(self.race, np.array(runs))
        except _Cancelled:
            return
        finally:
            self._cancelled.set()
            pool.shutdown(cancel_futures=True)
