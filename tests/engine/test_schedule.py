"""ε that falls."""

import numpy as np
import pytest

import engine
from engine.learning.runtime.agents import new_control
from engine.learning.schedule import Schedule, parse_epsilon
from engine.learning.settings import Settings
from tests.engine.test_temporal_difference import Treadmill


@pytest.mark.parametrize(
    ("typed", "read"),
    [("1..0.1", "1..0.1"), (" 1.0 .. 1e-2", "1..0.01"), ("1 / N", "1/n"), ("0.2..0.2", 0.2)],
)
def test_spellings(typed, read):
    assert parse_epsilon(typed) == read


@pytest.mark.parametrize("typed", ["1..", "..1", "2..0", "1...1", "1..0.5..0", "2/n", "n"])
def test_what_is_no_schedule(typed):
    with pytest.raises(engine.InputError, match="epsilon"):
        parse_epsilon(typed)


def test_a_line_falls_over_the_run_at_any_pace_and_then_stays():
    assert [Schedule.of("1..0.2", 4).at(n) for n in range(6)] == pytest.approx(
        [1, 0.8, 0.6, 0.4, 0.2, 0.2]
    )
    settings = Settings(method="epsilon-soft", epsilon="1..0", episodes=100_000)
    whole, pieces = new_control(settings), new_control(settings)
    whole.advance(75_000)
    for piece in (1, 149, 74_850):
        pieces.advance(piece)
    assert whole.snapshot().epsilon == 0.25
    assert np.array_equal(whole.snapshot().entries, pieces.snapshot().entries)


def hits_on_hard_20(epsilon):
    """No greedy player hits there for long, so half of the explorations do."""
    result = engine.train(epsilon=epsilon, episodes="2m", seed=1)
    assert (result.method, result.epsilon) == ("epsilon-soft", epsilon)
    return [state["visits"] for state in result.states if state["hand"] == "hard 20"]


def test_a_line_explores_as_much_as_its_middle():
    visits = hits_on_hard_20("0.8..0")
    hit, stand = (sum(each[move] for each in visits) for move in ("hit", "stand"))
    assert hit / (hit + stand) == pytest.approx(0.2, abs=0.01)


def test_one_over_n_explores_by_the_logarithm_of_the_visits():
    visits = hits_on_hard_20("1/n")
    expected = sum(np.log(sum(each.values())) for each in visits) / 2
    assert sum(each["hit"] for each in visits) == pytest.approx(expected, rel=0.4)


def test_a_line_falls_in_an_environment_too():
    class Biased(Treadmill):
        def step(self, action):
            return 0, action, True, False, {}

    result = engine.train(env=Biased(), epsilon="1..0", episodes=4000, seed=1)
    assert result.mean_return == pytest.approx(0.75, abs=0.02)


def test_adaptive_has_its_own_schedule():
    with pytest.raises(engine.InputError, match="lowers epsilon by itself"):
        engine.train("adaptive", epsilon="1/n")
