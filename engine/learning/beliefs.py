"""Immutable snapshots of what a learner has estimated, and how sure it is."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.chart import Chart, best_chart, shown_state, stands_by_itself
from engine.game.episode import Records
from engine.game.hands import DRAWN, INSURANCE_STATE
from engine.game.holdings import Floats, Ints
from engine.game.moves import PLAYS, moves_in
from engine.learning.settings import Settings
from engine.learning.starts import Starts, starts_of
from engine.learning.table import standard_errors, values

SURE_ERRORS = 4  # standard errors between two moves, to call it
MIN_VISITS = 50  # below this a sample variance cannot be trusted
CASINO_TIE = 0.005
GYMNASIUM_TIE = 0.001  # that game's closest call is 0.0025, and it can be called


class Certainty(IntEnum):
    UNVISITED = 0
    LEARNING = 1
    TOO_CLOSE = 2
    DECIDED = 3


@dataclass(frozen=True, eq=False)
class Estimates:
    """V(s) in a table of one column, or Q(s, a)."""

    settings: Settings
    table: Records
    episodes: int
    seconds: float
    outcomes: tuple[int, int, int]  # ordinary deals lost, drawn and won

    @cached_property
    def values(self) -> Floats:
        return values(self.table)

    @cached_property
    def errors(self) -> Floats:
        return standard_errors(self.table)

    @property
    def visits(self) -> Ints:
        return self.table["visits"]


@dataclass(frozen=True)
class Suggestion:
    move: int | None  # None in a state that the agent has never been in
    certainty: Certainty
    moves: list[int]
    values: list[float]
    errors: list[float]


@dataclass(frozen=True, eq=False)
class Verdicts:
    best: Ints
    certainty: Ints
    unbeaten: NDArray[np.bool_]  # the moves that may yet be best, where there are several
    contested: NDArray[np.bool_]  # of those, the ones that are not known to be a near tie


def judge(table: Records, legal: Ints, tie: float) -> Verdicts:
    """Compare each state's best move with its other legal moves."""
    allowed = (legal[:, None] >> np.arange(table.shape[1]) & 1).astype(bool)
    q = np.where(allowed, table["value"], -np.inf)
    errors = np.where(table["visits"] >= MIN_VISITS, standard_errors(table), np.nan)
    rows, best = np.arange(len(q)), q.argmax(axis=1)
    lead = q[rows, best, None] - q
    margin = SURE_ERRORS * np.hypot(errors, errors[rows, best, None])
    unbeaten = allowed & ~(lead > margin)
    unbeaten[rows, best] = False
    contested = unbeaten & ~(lead + margin <= tie)
    contested[rows, best] = contested.any(axis=1)
    unbeaten[rows, best] = unbeaten.any(axis=1)
    certainty = np.where(unbeaten[rows, best], Certainty.TOO_CLOSE, Certainty.DECIDED)
    certainty[contested[rows, best]] = Certainty.LEARNING
    certainty[~(allowed & (table["visits"] > 0)).any(axis=1)] = Certainty.UNVISITED
    return Verdicts(best, certainty, unbeaten, contested)


def tie_of(settings: Settings) -> float:
    return CASINO_TIE if settings.rules.casino else GYMNASIUM_TIE


@dataclass(frozen=True, eq=False)
class Beliefs(Estimates):
    """What control has learned."""

    starts: Starts | None = None  # as the learner's own chart deals them

    @property
    def _starts(self) -> Starts:
        return self.starts or starts_of(self.settings.rules)

    @cached_property
    def _state_certainty(self) -> Ints:
        starts = self._starts
        table, legal = self.table[starts.states], starts.legal[starts.states]
        certainty = np.full(len(self.table), Certainty.DECIDED)
        certainty[starts.states] = judge(table, legal, tie_of(self.settings)).certainty
        return certainty

    @cached_property
    def certainty(self) -> Ints:
        """By cell: the lesser of its two-card and its drawn hands, once either was visited."""
        legal, by_state = starts_of(self.settings.rules).legal, self._state_certainty
        stages, exist = by_state.reshape(3, -1), legal.reshape(3, -1) > 0
        visited = ((stages > Certainty.UNVISITED) & exist).any(axis=0)
        return np.asarray(np.maximum(stages.min(axis=0), visited * Certainty.LEARNING))

    @property
    def settled(self) -> bool:
        sure = self._state_certainty.min() >= Certainty.TOO_CLOSE
        return bool(sure) and self.settings.alpha is None

    @cached_property
    def chart(self) -> Chart:
        """The greedy policy. A cell's two-card and drawn hands count as often as they are dealt."""
        starts = self._starts
        states = starts.states[starts.states != INSURANCE_STATE]
        q = self.table["value"][states, :PLAYS].T
        return best_chart(states % DRAWN, starts.legal[states], starts.frequency[states], q)

    def cell_moves(self, cell: int) -> tuple[int, int]:
        """The state that stands for a cell, and its legal moves."""
        rules = self.settings.rules
        state = shown_state(rules, cell)
        return state, 1 if stands_by_itself(rules, cell) else int(starts_of(rules).legal[state])

    def suggest(self, state: int, legal: int) -> Suggestion:
        verdict = judge(self.table[state : state + 1], np.array([legal]), tie_of(self.settings))
        certainty, moves = Certainty(verdict.certainty[0]), moves_in(legal)
        return Suggestion(
            move=None if certainty == Certainty.UNVISITED else int(verdict.best[0]),
            certainty=certainty,
            moves=moves,
            values=values(self.table[state])[moves].tolist(),
            errors=standard_errors(self.table[state])[moves].tolist(),
        )
