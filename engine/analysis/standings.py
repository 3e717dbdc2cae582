"""What a race has measured so far."""

from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.entrants import Entrant
from engine.analysis.own_learner import OwnLearner
from engine.analysis.race import Race
from engine.game.holdings import Floats

MEASURES = ("wrong_cells", "return_lost", "rms_error")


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
