"""Monte Carlo against TD(0): both predict stick-on-20, from the very same episodes."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.analysis.scoring import Scorer
from engine.game.holdings import Floats
from engine.game.playback import Round
from engine.game.rules import TEXTBOOK
from engine.learning.methods import first_visit, td0
from engine.learning.runtime.game_agent import Prediction
from engine.learning.settings import Settings
from engine.learning.watching import Update
from engine.lessons.prediction import POLICY, exact_values
from engine.lessons.your_hand import changes_from, sample_hand
from engine.solver.optimal import evaluate

RIVALS = (first_visit.METHOD, td0.METHOD)
RUNS = 5
_FIRST_MARK, _MARKS = 100, 16


@dataclass(frozen=True, eq=False)
class Rivalry:
    marks: list[int]  # episodes
    errors: Floats  # [rival, mark]: the RMS error of V, averaged over the runs
    hand: Round
    updates: list[list[Update | None]]  # [rival][step]: what that one more hand would teach

    @classmethod
    def run(cls, seed: int, episodes: int, alpha: float | None) -> Self:
        marks = np.geomspace(_FIRST_MARK, episodes, _MARKS).round().astype(int).tolist()
        scorer, exact = Scorer(Settings()), exact_values()
        reached, hand = evaluate(TEXTBOOK, POLICY).reached, sample_hand(seed, POLICY)
        errors, updates = np.zeros((len(RIVALS), _MARKS)), []
        for method, curve in zip(RIVALS, errors, strict=True):
            for run in range(RUNS):
                settings = Settings(prediction=method.name, alpha=alpha, seed=seed * RUNS + run)
                agent = Prediction(settings, POLICY)
                for index, mark in enumerate(marks):
                    agent.advance(mark - agent.episodes)
                    curve[index] += scorer.prediction_error(agent.snapshot(), exact, reached) / RUNS
            updates.append([change.update for change in changes_from(hand, agent.snapshot())])
        return cls(marks, errors, hand, updates)
