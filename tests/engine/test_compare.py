"""The race from Python."""

import pytest

import engine


def test_a_race_measures_what_training_alone_gives():
    finished = []
    raced = engine.compare(
        ["epsilon-soft", "sarsa,epsilon=0.3"],
        episodes=3000,
        seeds=2,
        seed=5,
        progress=finished.append,
    )
    alone = [engine.train("sarsa", epsilon=0.3, episodes=3000, seed=seed) for seed in (5, 6)]
    lost = [each.optimal_return - each.expected_return for each in alone]
    assert raced.results[1]["return_lost"]["mean"][-1] == pytest.approx(sum(lost) / 2)
    assert raced.rows[-1]["wrong_cells"] == alone[1].wrong_cells
    assert (finished, raced.seeds) == ([1, 2], [5, 6])
    assert "standings" not in raced.as_dict()
