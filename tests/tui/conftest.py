from functools import lru_cache

import pytest

from engine.solver.optimal import chart_return, solve_graph

_solved = lru_cache(maxsize=8)(solve_graph)


@pytest.fixture(autouse=True)
def solved_once(monkeypatch):
    """Every app solves its rules twice, which is much of a short test's time."""
    monkeypatch.setattr("engine.solver.optimal.solve_graph", _solved)


@pytest.fixture(autouse=True)
def few_rounds(monkeypatch):
    """For the Casino tab's simulations."""
    monkeypatch.setattr("tui.screens.casino.jobs.ROUNDS", 1_000_000)


@pytest.fixture(autouse=True)
def no_clocks(monkeypatch):
    """The dealer and the agent move only when a test tells them to."""
    monkeypatch.setattr("tui.screens.play.live_table.REVEAL_SECONDS", 3600)
    monkeypatch.setattr("tui.screens.play.pane.AUTOPLAY_SECONDS", 3600)
    monkeypatch.setattr("tui.widgets.right_of_way.SECONDS", 0)


_returns = {}


@pytest.fixture(autouse=True)
def shoes_solved_once(monkeypatch):
    """Many tests deal the same shoes, and the coach would solve each round of them again."""

    def remembered(rules, chart, left):
        if (rules, left) not in _returns:
            _returns[rules, left] = chart_return(rules, chart, left)
        return _returns[rules, left]

    monkeypatch.setattr("engine.play.judge.chart_return", remembered)
