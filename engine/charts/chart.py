"""A strategy chart: one code for each hand and dealer's up card."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.common.errors import InputError, quote
from engine.game.cards import VALUES
from engine.game.hands import (
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    hand_of,
    is_pair,
    pair_card,
    total_of,
)
from engine.game.holdings import Floats, Ints
from engine.game.moves import (
    DECLINE,
    DOUBLE,
    HIT,
    HIT_OR_STAND,
    INSURANCE_ANSWERS,
    MOVE_NAMES,
    PLAYS,
    SPLIT,
    STAND,
    SURRENDER,
    allows,
)
from engine.game.observations import cell_seen, checked_observation
from engine.game.rules import Rules
from engine.game.states import (
    CELL_COUNT,
    DRAWN,
    OPENING,
    STATE_COUNT,
    cell_in,
    cell_of,
    hand_and_up,
    state_at,
)

# Each code plays the first of its moves that is legal. Simpler codes come first and win ties.
CODES = {
    "S": (STAND,),
    "H": (HIT,),
    "P": (SPLIT,),
    "D": (DOUBLE, HIT),
    "Ds": (DOUBLE, STAND),
    "R": (SURRENDER, HIT),
    "Rs": (SURRENDER, STAND),
    "Rp": (SURRENDER, SPLIT),
}
CODE_NAMES = tuple(CODES)
MIXED = -2  # in place of a move
# In bets. The first is too small to outweigh a real difference between codes. The second is far
# smaller again, but more than the error of adding up a cell's hands.
_TIE_BREAK, _ROUNDING = 1e-7, 1e-13

# By an observation's stage: the most that may be allowed.
_LEGAL = ((1 << PLAYS) - 1, HIT_OR_STAND, INSURANCE_ANSWERS, 1 << STAND)

# [code, legal moves]: the move that it plays.
MOVE_OF = np.array(
    [
        [
            next((move for move in (*moves, DECLINE) if allows(legal, move)), STAND)
            for legal in range(1 << len(MOVE_NAMES))
        ]
        for moves in CODES.values()
    ],
    np.uint8,
)


def rows_of(rules: Rules) -> tuple[int, ...]:
    return HARD_ROWS + SOFT_ROWS + (PAIR_ROWS if rules.splits else ())


def cells_of(rules: Rules) -> Ints:
    return np.array([cell_of(row, up) for row in rows_of(rules) for up in VALUES])


def row_total(row: int) -> int:
    return total_of(hand_of([pair_card(row)] * 2) if is_pair(row) else row)


def stands_by_itself(rules: Rules, cell: int) -> bool:
    return rules.casino and row_total(hand_and_up(cell)[0]) == 21


@lru_cache(maxsize=8)
def open_cells_of(rules: Rules) -> list[int]:
    """The cells where the player has a choice."""
    return [cell for cell in cells_of(rules).tolist() if not stands_by_itself(rules, cell)]


def shown_state(rules: Rules, cell: int) -> int:
    """The state whose values stand for a cell: its two-card hands, where it has any."""
    row, _ = hand_and_up(cell)
    drawn = rules.casino and (row == 21 or (row == 20 and rules.splits))
    return state_at(cell, DRAWN if drawn else OPENING)


@dataclass(frozen=True, eq=False)
class Chart:
    """A strategy. Call it with an observation for its action, or pass it as any policy."""

    codes: NDArray[np.uint8]  # by cell, indexing CODE_NAMES
    # [state, move]: for a policy that mixes its moves, their chances. Those that are not legal
    # drop out, and where none is left the cell's code plays.
    mix: Floats | None = None

    @classmethod
    def from_function(cls, code_of: Callable[[int, int], str]) -> "Chart":
        """`code_of(row, up card)` names each cell's code."""
        codes = np.zeros(CELL_COUNT, np.uint8)
        for row in HARD_ROWS + SOFT_ROWS + PAIR_ROWS:
            for up in VALUES:
                codes[cell_of(row, up)] = CODE_NAMES.index(code_of(row, up))
        return cls(codes)

    @classmethod
    def stick(cls, total: int) -> "Chart":
        return cls.from_function(lambda row, _: "S" if row_total(row) >= total else "H")

    def code(self, cell: int) -> str:
        return CODE_NAMES[int(self.codes[cell])]

    @classmethod
    def at_random(cls) -> "Chart":
        """Every legal move alike."""
        return cls(cls.stick(12).codes, np.ones((STATE_COUNT, PLAYS)))

    def move(self, state: int, legal: int) -> int:
        """The likeliest."""
        if self.mix is None or not legal % (1 << PLAYS):
            return int(MOVE_OF[self.codes[cell_in(state)], legal])
        return int(self.chances(np.array(state), np.array(legal)).argmax())

    def chances(self, states: Ints, legal: Ints) -> Floats:
        """π(move | state), with moves as a last axis."""
        moves = np.arange(PLAYS)
        coded = 1.0 * (MOVE_OF[self.codes[cell_in(states)], legal][..., None] == moves)
        if self.mix is None:
            return np.asarray(coded)
        weights = self.mix[states] * (legal[..., None] >> moves & 1)
        totals = weights.sum(axis=-1, keepdims=True)
        return np.asarray(np.divide(weights, totals, out=coded, where=totals > 0))

    def corrected(self, cells: Ints, by: "Chart") -> "Chart":
        """With the other chart's codes in those cells."""
        codes = self.codes.copy()
        codes[cells] = by.codes[cells]
        kept = ~np.isin(cell_in(np.arange(STATE_COUNT)), cells)
        return Chart(codes, None if self.mix is None else self.mix * kept[:, None])

    def __call__(self, observation: Any, action_mask: Any = None) -> int:
        """Gymnasium's action: `chart((16, 10, 0))` is 1 to hit or 0 to stand.

        Our casino environment's observations get its other moves too. Pass its
        `info["action_mask"]`, since the observation does not say which of them are allowed.
        A policy that mixes its moves gives the likeliest.
        """
        seen = checked_observation(observation)
        if action_mask is None:
            legal = _LEGAL[seen[4]] if len(seen) > 3 else HIT_OR_STAND
        elif np.shape(action_mask) in ((2,), (len(MOVE_NAMES),)):
            legal = sum(1 << move for move, on in enumerate(action_mask) if on)
        else:
            raise InputError(f"the action mask {quote(action_mask)} is not a flag for each action")
        cell = cell_seen(seen)
        return STAND if cell is None else self.move(cell, legal)

    @cached_property
    def moves(self) -> NDArray[np.int8]:
        """[legal moves, state]: the move to play, or MIXED. A chart never takes insurance."""
        moves = np.ascontiguousarray(
            MOVE_OF[self.codes[cell_in(np.arange(STATE_COUNT))]].T, np.int8
        )
        if self.mix is not None:
            mixed = (self.mix > 0) @ (1 << np.arange(PLAYS))
            moves[np.arange(len(moves))[:, None] & mixed > 0] = MIXED
        return moves


def _picks(legal: Ints) -> Floats:
    """[legal moves, move, code]: 1 where the code plays that move."""
    return np.asarray(1.0 * (MOVE_OF.T[legal][:, None, :] == np.arange(PLAYS)[:, None]))


def code_weights(legal: Ints) -> Floats:
    """[legal moves, move, code]: how much that move's value counts for the code."""
    # Where no hand needs a code's second move, it is the one that the opening hands prefer.
    return _picks(legal) + _TIE_BREAK * _picks(legal & ~(1 << DOUBLE | 1 << SURRENDER))


def simplest_best(scores: Floats, weights: Floats) -> Ints:
    """From [cell, code], and the weight of each cell's hands. Rounding must not break a tie."""
    return np.asarray(
        (scores - _ROUNDING * weights[:, None] * np.arange(scores.shape[1])).argmax(axis=1)
    )


def best_chart(cells: Ints, legal: Ints, weights: Floats, q: Iterable[Floats]) -> Chart:
    """The code that is worth most in each cell, over all the weighted hands that use it.

    `q` gives each move's values for those hands.
    """
    kinds = np.flatnonzero(np.bincount(legal))
    groups = cells * len(kinds) + np.searchsorted(kinds, legal)
    sums = [np.bincount(groups, weights * values, CELL_COUNT * len(kinds)) for values in q]
    scores = np.stack(sums, axis=1).reshape(CELL_COUNT, -1) @ code_weights(kinds).reshape(
        -1, len(CODES)
    )
    totals = np.bincount(cells, weights, CELL_COUNT).astype(np.float64)
    return Chart(simplest_best(scores, totals).astype(np.uint8))
