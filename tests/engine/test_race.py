"""A race's figures, worked out again from single runs."""

import numpy as np
import pytest

import engine
from engine.analysis.race import Race
from engine.analysis.race_runner import RaceRunner
from engine.game.rules import TEXTBOOK


def test_a_race_reports_the_mean_and_spread_of_its_runs():
    *_, standings = RaceRunner(Race.checked(TEXTBOOK, ["epsilon-soft"], 3, 5000, 7)).standings(1)
    best, measured = engine.solve().states, []
    for seed in (7, 8, 9):
        run = engine.train("epsilon-soft", episodes=5000, seed=seed)
        errors = [
            (ours["q"][move] or 0) - exact["q"][move]
            for ours, exact in zip(run.states, best, strict=True)
            for move in ours["q"]
        ]
        lost = run.optimal_return - run.expected_return
        measured.append((run.wrong_cells, lost, np.sqrt(np.mean(np.square(errors)))))
    assert standings.mean[0, -1] == pytest.approx(np.mean(measured, axis=0))
    assert standings.spread[0, -1] == pytest.approx(np.std(measured, axis=0, ddof=1))


def test_settings_are_reported_as_they_were_used():
    race = Race.checked(TEXTBOOK, ["off-policy", "exploring-starts,epsilon=0.3"], 1, 10, 0)
    [standings] = RaceRunner(race).standings(1)
    used = [(each["every_visit"], each["epsilon"]) for each in standings.summary()["results"]]
    assert used == [(True, 0.1), (False, 0)]
    assert engine.train("off-policy", episodes=10).every_visit
