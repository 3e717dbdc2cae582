"""A race: which settings run, on which seeds, and when they are measured."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from engine.analysis.entrants import Entrant, entrant_text, parse_entrant
from engine.analysis.own_learner import OwnLearner
from engine.common.errors import InputError
from engine.common.parsing import MAX_SEED, parse_count
from engine.game.rules import Rules

MAX_ENTRANTS, MAX_SEEDS = 4, 1000
DEFAULT_ENTRANTS = ("adaptive", "epsilon-soft", "exploring-starts", "off-policy")
_MARKS = 12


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
