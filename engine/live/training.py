"""Prediction of stick-on-20 and control side by side, measured against the solver as they go."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import numpy as np

from engine.analysis.scoring import Scorer, prediction_truth
from engine.charts.chart import Chart, cells_of, shown_state
from engine.common.cores import spare_cores
from engine.game.moves import PLAYS
from engine.game.states import STATE_COUNT
from engine.learning.agent import Agent
from engine.learning.runtime.agents import new_control
from engine.learning.runtime.compiled import python_meanwhile
from engine.learning.runtime.game_agent import Prediction
from engine.learning.runtime.simulation import Simulator
from engine.learning.saving import Saved
from engine.learning.settings import EPISODE_CAP, UNSETTLING_CAP, Settings
from engine.learning.watching import WatchedEpisode
from engine.live.report import Milestone, Report
from engine.solver.optimal import evaluate

FIXED_POLICY = Chart.stick(20)
TEST_HANDS = 20_000
_MILESTONE_RATIO = 1.18
_OF_PREDICTION = "prediction_"


def _shares(lost: float, drawn: float, won: float) -> tuple[float, float, float]:
    hands = lost + drawn + won
    return lost / hands, drawn / hands, won / hands


class _Track:
    """An agent that is measured at milestones, and stops when it settles or reaches its cap."""

    def __init__(self, agent: Agent[Any], cap: int) -> None:
        self.agent, self._cap = agent, cap
        self.milestone = 1
        self.settled = False
        self.endless = False

    @property
    def done(self) -> bool:
        return not self.endless and (self.settled or self.agent.episodes >= self._cap)

    def advance(self, episodes: int, measure: Callable[[], None]) -> None:
        agent = self.agent
        goal = agent.episodes + episodes
        while agent.episodes < goal and not self.done:
            stop = min(goal, self.milestone, goal if self.endless else self._cap)
            self.settled = agent.advance(stop - agent.episodes, until_settled=not self.endless)
            if agent.episodes == self.milestone or self.done:
                measure()
                self.milestone = math.ceil(agent.episodes * _MILESTONE_RATIO)


class Training:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._scorer = Scorer(settings)
        self._truth = prediction_truth(settings, FIXED_POLICY)
        self._reached = evaluate(settings.rules, FIXED_POLICY).reached
        self._prediction = Prediction(settings, FIXED_POLICY)
        self.control = new_control(settings, spare_cores())
        self._errors: list[tuple[int, float]] = []
        self._milestones: list[Milestone] = []
        self._tracks = tuple(
            _Track(agent, EPISODE_CAP if settings.settles(agent.method) else UNSETTLING_CAP)
            for agent in (self._prediction, self.control)
        )
        self._untested: dict[int, Chart] = {}  # by milestone: those that have no rates yet
        self._awaited: list[Future[Any]] | None = None
        self._remembered = False
        self._watched: WatchedEpisode | None = None

    def compile(self, ready: Callable[[], object] = lambda: None) -> None:
        """If a loop's machine code is not waited for, `ready` is called when it has come."""
        if self._awaited is None:
            # A remembered agent is far past what plain Python could add to.
            with ExitStack() as stack:
                awaited = [] if self._remembered else stack.enter_context(python_meanwhile())
                self._prediction.compile()
                self.control.compile()
                Simulator(self.settings.rules, FIXED_POLICY, self.settings.seed)
            self._awaited = awaited
            for coming in awaited:
                coming.add_done_callback(lambda _: ready())

    @property
    def in_python(self) -> bool:
        """Episodes are thousands of times slower meanwhile, but they are the same episodes."""
        return not all(coming.done() for coming in self._awaited or ())

    @property
    def _shown(self) -> list[int]:
        rules = self.settings.rules
        return [shown_state(rules, cell) for cell in cells_of(rules).tolist()]

    def saved(self) -> Saved:
        """Control's own file, so `train --resume` reads it, with the rest added."""
        self._test_charts()
        prediction, marks = self._prediction.saved(), self._milestones
        facts = {
            "prediction": prediction.facts,
            "tracks": [(track.milestone, track.settled) for track in self._tracks],
            "errors": self._errors,
            "milestones": [(m.episodes, m.expected_return, m.wrong_cells, m.rates) for m in marks],
        }
        arrays = {_OF_PREDICTION + name: array for name, array in prediction.arrays.items()}
        shown = self._shown
        return self.control.saved().plus(
            facts, arrays | {"q": np.array([m.q[shown] for m in marks])}
        )

    @classmethod
    def recalled(cls, settings: Settings, saved: Saved) -> "Training":
        """With the seed that it was learned from. It may raise one of `saving.FAULTS`."""
        training, facts = cls(replace(settings, seed=saved.settings.seed)), saved.facts
        own = {
            n.removeprefix(_OF_PREDICTION): a
            for n, a in saved.arrays.items()
            if _OF_PREDICTION in n
        }
        training._prediction.recall(Saved(facts["prediction"], own))
        training.control.recall(saved)
        for track, (milestone, settled) in zip(training._tracks, facts["tracks"], strict=True):
            track.milestone, track.settled = (
                max(int(milestone), track.agent.episodes + 1),
                bool(settled),
            )
        training._errors = [(int(episodes), float(error)) for episodes, error in facts["errors"]]
        shown = training._shown
        for mark, values in zip(facts["milestones"], saved.arrays["q"], strict=True):
            episodes, expected, wrong, (lost, drawn, won) = mark
            q = np.full((STATE_COUNT, PLAYS), np.nan, np.float32)
            q[shown] = values
            rates = float(lost), float(drawn), float(won)
            training._milestones.append(
                Milestone(int(episodes), float(expected), int(wrong), rates, q)
            )
        training._remembered = True
        return training

    @property
    def episodes(self) -> int:
        return max(track.agent.episodes for track in self._tracks)

    @property
    def done(self) -> bool:
        return all(track.done for track in self._tracks)

    @property
    def settled(self) -> bool:
        return all(track.settled for track in self._tracks)

    def keep_going(self, endless: bool) -> None:
        for track in self._tracks:
            track.endless = endless

    def advance(self, episodes: int) -> None:
        for track, measure in zip(self._tracks, (self._note_error, self._note), strict=True):
            track.advance(episodes, measure)
        self._watched = None if episodes else self._watched

    def step(self) -> None:
        """One episode each, even if they have stopped. Control's is reported in full."""
        endless = self._tracks[0].endless
        self.keep_going(True)
        self._watched = self.control.watch(lambda: self.advance(1))
        self.keep_going(endless)

    def _note_error(self) -> None:
        error = self._scorer.prediction_error(
            self._prediction.snapshot(), self._truth, self._reached
        )
        self._errors.append((self._prediction.episodes, error))

    def _note(self) -> None:
        action_values, rates = self.control.snapshot(), None
        if self.settings.control_method.exploring_starts:  # those say nothing about winning
            self._untested[len(self._milestones)] = action_values.chart
        else:
            rates = _shares(*action_values.outcomes[:3])
        self._milestones.append(
            Milestone(
                episodes=action_values.episodes,
                expected_return=self._scorer.expected_return(action_values.chart),
                wrong_cells=int(self._scorer.wrong_cells(action_values.chart).sum()),
                rates=rates,
                q=action_values.values[:, :PLAYS].astype(np.float32),
            )
        )

    def _test_charts(self) -> None:
        """Deal them some ordinary hands."""
        for index, chart in self._untested.items():
            simulator = Simulator(self.settings.rules, chart, self.settings.seed)
            rates = _shares(*simulator.tally(index, TEST_HANDS)[:3].tolist())
            self._milestones[index] = replace(self._milestones[index], rates=rates)
        self._untested.clear()

    def report(self) -> Report:
        if not (in_python := self.in_python):  # which would take seconds for each
            self._test_charts()
        action_values = self.control.snapshot()
        _ = action_values.certainty  # worked out here, so that the watcher's thread need not
        return Report(
            prediction=self._prediction.snapshot(),
            prediction_truth=self._truth,
            prediction_errors=tuple(self._errors),
            control=action_values,
            limit=self._scorer.limit,
            optimal=self._scorer.best.played_chart,
            optimal_return=self._scorer.optimal_return,
            wrong_cells=self._scorer.wrong_cells(action_values.chart),
            milestones=tuple(self._milestones),
            remembered=self._remembered,
            in_python=in_python,
            episode=self._watched,
        )
