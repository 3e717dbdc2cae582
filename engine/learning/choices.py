"""How a learner picks its moves. Plain Python within numba's subset."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.game.episode import Records
from engine.game.moves import NO_MOVE, allows
from engine.game.rng import Rng, below, happens


def best_moves(table: Records, state: int, legal: int) -> int:
    """argmax Q(state, ·) as a bit mask, which holds several moves if they tie."""
    best, best_value, move = 0, -np.inf, 0
    while legal >> move:
        value = table[state, move]["value"] if allows(legal, move) else -np.inf
        best = best * (value <= best_value) | (value >= best_value) << move
        best_value = max(best_value, value)
        move += 1
    return best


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


def epsilon_greedy(table: Records, rng: Rng, epsilon: float, state: int, legal: int) -> int:
    """The greedy move with probability 1 − ε + ε/|A|, each other with ε/|A| (section 5.4).

    Reading Q afresh at every move is the book's policy improvement after every episode.
    """
    return random_move(
        rng, legal if epsilon > 0 and happens(rng, epsilon) else best_moves(table, state, legal)
    )


def epsilon_greedy_chance(best: int, epsilon: float, legal: int, move: int) -> float:
    return epsilon / count_moves(legal) + (1 - epsilon) * allows(best, move) / count_moves(best)


class Explorer(NamedTuple):
    table: Records
    charted: NDArray[np.int8]  # by state: the greedy move, where a chart overrules that state's Q
    rng: Rng
    epsilon: float
    first_move: int  # set by an exploring start


def explore(player: Explorer, step: int, state: int, legal: int) -> int:
    if step == 0 and player.first_move != NO_MOVE:
        return player.first_move
    if player.charted[state] != NO_MOVE:
        explores = player.epsilon > 0 and happens(player.rng, player.epsilon)
        return random_move(player.rng, legal) if explores else int(player.charted[state])
    return epsilon_greedy(player.table, player.rng, player.epsilon, state, legal)


class Follower(NamedTuple):
    moves: NDArray[np.uint8]  # by legal moves and state
    rng: Rng
    at_random: bool  # the behaviour policy of off-policy prediction


def follow(player: Follower, step: int, state: int, legal: int) -> int:
    return random_move(player.rng, legal) if player.at_random else int(player.moves[legal, state])
