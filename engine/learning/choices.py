"""How a learner picks its moves. Plain Python within numba's subset."""

from typing import Any

import numpy as np

from engine.charts.chart import MIXED
from engine.game.episode import Records
from engine.game.moves import PLAYS, allows
from engine.game.rng import Rng, below, happens
from engine.learning.method import Learner


def best_moves(q: Records, state: int, legal: int) -> int:
    """argmax Q(state, ·) as a bit mask, which holds several moves if they tie."""
    best, best_value, move = 0, -np.inf, 0
    while legal >> move:
        if allows(legal, move):
            value = q[state, move]["value"]
            if value > best_value:
                best, best_value = 1 << move, value
            elif value == best_value:
                best |= 1 << move
        move += 1
    return best


def best_value(q: Records, state: int, legal: int) -> float:
    best, move = -np.inf, 0
    while legal >> move:
        if allows(legal, move):
            best = max(best, q[state, move]["value"])
        move += 1
    return float(best)


def mean_value(q: Records, state: int, legal: int) -> float:
    total, move = 0.0, 0
    while legal >> move:
        if allows(legal, move):
            total += q[state, move]["value"]
        move += 1
    return total / count_moves(legal)


def count_moves(moves: int) -> int:
    count = 0
    while moves:
        moves, count = moves & (moves - 1), count + 1
    return count


def lowest_move(moves: int) -> int:
    return count_moves((moves & -moves) - 1)


def random_move(rng: Rng, moves: int) -> int:
    if moves & (moves - 1):
        for _ in range(below(rng, count_moves(moves))):
            moves &= moves - 1
    return lowest_move(moves)


def greedy_move(learner: Learner, state: int, legal: int) -> int:
    """argmax Q(state, ·), with ties broken at random."""
    return random_move(learner.rng, best_moves(learner.entries, state, legal))


def epsilon_in(learner: Learner, state: int) -> float:
    if not learner.epsilon_by_visits:
        return learner.epsilon
    visits = 1  # this one
    for move in range(learner.entries.shape[1]):
        visits += learner.entries[state, move]["visits"]
    return float(1 / visits)


def epsilon_greedy(learner: Learner, state: int, legal: int) -> int:
    """Any legal move with probability ε, and otherwise a greedy one."""
    epsilon = epsilon_in(learner, state)
    explores = epsilon > 0 and happens(learner.rng, epsilon)
    return random_move(
        learner.rng, legal if explores else best_moves(learner.entries, state, legal)
    )


def epsilon_greedy_chance(learner: Learner, state: int, legal: int, move: int) -> float:
    best, epsilon = best_moves(learner.entries, state, legal), epsilon_in(learner, state)
    return epsilon / count_moves(legal) + (1 - epsilon) * allows(best, move) / count_moves(best)


def _mix_total(learner: Learner, state: int, legal: int) -> float:
    total = 0.0
    for move in range(PLAYS):
        total += learner.mix[state, move] * allows(legal, move)
    return total


def _mixed_move(learner: Learner, state: int, legal: int) -> int:
    left, chosen = _mix_total(learner, state, legal) * below(learner.rng, 1 << 32) / (1 << 32), 0
    for move in range(PLAYS):
        if left >= 0 and allows(legal, move) and learner.mix[state, move] > 0:
            left, chosen = left - learner.mix[state, move], move
    return chosen


def policy_move(learner: Learner, state: int, legal: int) -> int:
    """A chart has a row for each set of legal moves. Other policies have one, or play at random."""
    move = int(learner.policy[legal if len(learner.policy) > 1 else 0, state])
    if move >= 0:
        return move
    return _mixed_move(learner, state, legal) if move == MIXED else random_move(learner.rng, legal)


def policy_chance(learner: Learner, step: Any) -> float:
    """π(A|S) of a past step. Only a chart can be asked again; another policy left its move."""
    state, legal, move = int(step["state"]), int(step["legal"]), int(step["move"])
    own = learner.policy[legal, state] if len(learner.policy) > 1 else step["target"]
    if own == MIXED:
        return float(learner.mix[state, move] / _mix_total(learner, state, legal))
    return 1.0 if own == move else 0.0
