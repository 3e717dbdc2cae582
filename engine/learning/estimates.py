"""Immutable snapshots of what a learner has estimated, and how sure it is."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engine.charts.chart import MOVE_OF, Chart, cells_of, shown_state, stands_by_itself
from engine.game.episode import Records
from engine.game.holdings import Floats, Ints
from engine.game.moves import DECLINE, HIT, INSURE, NO_MOVE, SPLIT, moves_in
from engine.game.states import CELL_COUNT, INSURANCE_STATE, cell_in, column_in
from engine.learning.entries import covariances, standard_errors, values
from engine.learning.method import Method, Moves
from engine.learning.pooling import Judged, Pool, Pooled
from engine.learning.settings import Settings
from engine.learning.starts import Starts, starts_of
from engine.learning.verdicts import (
    CASINO_TIE,
    GYMNASIUM_TIE,
    Bools,
    Certainty,
    Verdicts,
    expected_regret,
    judge,
)

# These were set so that intervals hold the exact value from ε = 0.001 up, and for any α.
_PAST_REGRET = 4  # a mean remembers worse play than today's
_V_BEHIND, _Q_BEHIND = 0.6, 1.0  # the spread of returns that a TD target hides, in bets
_HOT_STOVE = 1.2  # with a constant α or ε = 1/n, a value that dips is seldom tried and stays low
_EARLY_SPLITS = 20_000  # bets × episodes: a split's hands were played badly at first
_PAST_SLIPS = 1.0  # bets for each unit of ε: random moves followed a start, and more of them once

_GOING_ON = (HIT, SPLIT)  # the moves that other moves follow
_SETTLED_ERROR = 0.005  # of prediction


class Outcomes(NamedTuple):
    """Of the episodes that were dealt in the ordinary way."""

    lost: int = 0
    drawn: int = 0
    won: int = 0
    total: float = 0.0  # of their results


@dataclass(frozen=True, eq=False)
class Estimates:
    """V(s) in a table of one column, or Q(s, a)."""

    settings: Settings
    entries: Records
    episodes: int
    seconds: float
    outcomes: Outcomes
    epsilon: float = 0.0  # as it now stands
    weight: float = 1.0  # of a return now

    @cached_property
    def values(self) -> Floats:
        return values(self.entries)

    @cached_property
    def errors(self) -> Floats:
        """NaN where there is none. A TD method's depend on how long episodes are."""
        errors = standard_errors(self.entries, self.settings.alpha)
        return errors * np.nan if self.method.bootstraps else errors

    @cached_property
    def method(self) -> Method:
        predicts = self.entries.shape[1] == 1
        return self.settings.prediction_method if predicts else self.settings.control_method

    @property
    def visits(self) -> Ints:
        return self.entries["visits"]

    @property
    def settled(self) -> bool:
        return False

    def _errors_with(self, spread: float) -> Floats:
        errors = standard_errors(self.entries, self.settings.alpha)
        return np.asarray(np.hypot(errors, spread * np.sqrt(self.entries["squared_shares"])))


class StateValues(Estimates):
    """What prediction has learned of Blackjack."""

    @cached_property
    def errors(self) -> Floats:
        return self._errors_with(_V_BEHIND) if self.method.bootstraps else super().errors

    @property
    def settled(self) -> bool:
        """Every cell that the policy reaches has a small standard error."""
        rules = self.settings.rules
        shown = [shown_state(rules, cell) for cell in cells_of(rules).tolist()]
        errors = self.errors[shown][self.visits[shown] > 0]
        return self.settings.alpha is None and bool((errors < _SETTLED_ERROR).all())


@dataclass(frozen=True)
class Suggestion:
    move: int | None  # None in a state that the agent has never been in
    certainty: Certainty
    moves: list[int]
    values: list[float]
    errors: list[float]


@lru_cache(maxsize=8)
def _pool_of(starts: Starts) -> Pool:
    return Pool(starts)


@dataclass(frozen=True, eq=False)
class ActionValues(Estimates):
    """What control has learned."""

    own_starts: Starts | None = None  # as the learner's own chart deals them
    shared_luck: Floats | None = None  # of first moves that were played on the same cards

    @property
    def starts(self) -> Starts:
        return self.own_starts or starts_of(self.settings.rules)

    @property
    def frequency(self) -> Floats:
        """By state: how often a round comes there."""
        return self.starts.frequency

    @cached_property
    def errors(self) -> Floats:
        """Hitting and splitting are only as well known as the moves that follow them.

        Ordinary deals can leave those stuck on a wrong move, so their doubt is added.
        """
        errors = standard_errors(self.entries, self.settings.alpha)
        schedule = self.settings.schedule(self.method)
        if self.method.bootstraps:
            errors[:, _GOING_ON] = self._errors_with(_Q_BEHIND)[:, _GOING_ON]
        if not (self.method.off_policy or schedule.constant):
            errors[:, _GOING_ON] = np.nan  # they average over policies that are past
        if self.method.exploring_starts:
            errors[:, SPLIT] = np.hypot(errors[:, SPLIT], _EARLY_SPLITS / max(self.episodes, 1))
            errors[:, _GOING_ON] = np.hypot(errors[:, _GOING_ON], _PAST_SLIPS * self.epsilon)
        else:
            states = self.starts.states[self.starts.states != INSURANCE_STATE]
            entries, columns = self.entries[states], column_in(states)
            visits = entries["visits"].sum(axis=1)
            regret = np.bincount(
                columns, visits * expected_regret(entries, self.starts.legal[states])
            )
            doubt = _PAST_REGRET * regret / np.maximum(np.bincount(columns, visits), 1)
            errors *= _HOT_STOVE if self.settings.alpha or schedule.by_visits else 1
            for move in _GOING_ON:
                errors[states, move] = np.hypot(errors[states, move], doubt[columns])
        return errors

    @cached_property
    def covariances(self) -> Floats:
        """[state, move, other move]. Luck that two moves share is no doubt between them."""
        found, states = np.zeros((*self.entries.shape, self.entries.shape[1])), self.starts.states
        if self.shared_luck is not None and self.settings.alpha is None:
            found[states] = covariances(self.entries.take(states, 0), self.shared_luck[states])
        return found

    @property
    def _tie(self) -> float:
        return CASINO_TIE if self.settings.rules.casino else GYMNASIUM_TIE

    @cached_property
    def _pooled(self) -> Pooled:
        return _pool_of(self.starts).pooled(self.values)

    @cached_property
    def _judged(self) -> Judged:
        return _pool_of(self.starts).judged(self._pooled, self.errors, self.covariances, self._tie)

    def _judge(self, state: int, legal: int) -> Verdicts:
        q, errors = self.values[[state]], self.errors[[state]]
        return judge(q, errors, np.array([legal]), self._tie, self.covariances[[state]])

    @cached_property
    def _insurance(self) -> Verdicts:
        return self._judge(INSURANCE_STATE, self.starts.legal[INSURANCE_STATE])

    @property
    def chart(self) -> Chart:
        """The greedy policy."""
        return self._pooled.chart

    @cached_property
    def certainty(self) -> Ints:
        """By cell. Where there is no choice, there is no doubt."""
        certainty = np.full(CELL_COUNT, Certainty.DECIDED)
        certainty[_pool_of(self.starts).cells] = self._judged.verdicts.certainty
        return certainty

    @property
    def settled(self) -> bool:
        doubts = self._judged.verdicts.contested.any() or self._insurance.contested.any()
        return not doubts and self.settings.alpha is None

    def charted_moves(self) -> Moves:
        """By state: the chart's move, or NO_MOVE in a cell that was never visited."""
        moves, states = np.full(len(self.entries), NO_MOVE, np.int8), self.starts.states
        states = states[(states != INSURANCE_STATE) & (self.certainty[cell_in(states)] > 0)]
        moves[states] = MOVE_OF[self.chart.codes[cell_in(states)], self.starts.legal[states]]
        return moves

    def every_move(self) -> Floats:
        """[state, move]: 1 where the move is legal."""
        return self.starts.allowed

    def doubts(self, *, near_ties: bool) -> Floats:
        """[state, move]: how far each value bears on a choice that is still open."""
        pool, doubts = _pool_of(self.starts), np.zeros(self.entries.shape)

        def rivals(verdicts: Verdicts) -> Bools:
            return verdicts.unbeaten if near_ties else verdicts.contested

        doubts[pool.states, pool.moves] = pool.bearing(self._judged, rivals(self._judged.verdicts))
        if self.starts.legal[INSURANCE_STATE]:
            doubts[INSURANCE_STATE, [DECLINE, INSURE]] = rivals(self._insurance).any()
        return doubts

    def cell_moves(self, cell: int) -> tuple[int, int]:
        """The state that stands for a cell, and its legal moves."""
        rules = self.settings.rules
        state = shown_state(rules, cell)
        return state, 1 if stands_by_itself(rules, cell) else int(self.starts.legal[state])

    def suggest(self, state: int, legal: int) -> Suggestion:
        """The best move tried for this kind of hand; in doubt, the chart's, if that is settled."""
        verdict, moves = self._judge(state, legal), moves_in(legal)
        move, certainty = int(verdict.best[0]), Certainty(verdict.certainty[0])
        if (
            certainty == Certainty.LEARNING
            and legal == self.starts.legal[state]
            and state != INSURANCE_STATE
        ):
            charted = self.chart.move(state, legal)
            if self.certainty[cell_in(state)] > certainty and self.visits[state, charted]:
                move, certainty = charted, Certainty(self.certainty[cell_in(state)])
        return Suggestion(
            move=None if certainty == Certainty.UNVISITED else move,
            certainty=certainty,
            moves=moves,
            values=self.values[state, moves].tolist(),
            errors=self.errors[state, moves].tolist(),
        )
