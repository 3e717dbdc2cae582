"""The learner one call at a time, for environments that step in Python. Within numba's subset."""

from engine.game.episode import Records, record_step
from engine.game.rng import Rng
from engine.learning.choices import epsilon_greedy, random_move
from engine.learning.runtime.loops import Update, learn_moves, learn_values


def take_step(
    table: Records,
    episode: Records,
    rng: Rng,
    t: int,
    last_reward: float,
    state: int,
    legal: int,
    epsilon: float,
    target: int,
) -> int:
    """Record the last step's reward and choose this step's move.

    Control is ε-soft. Prediction plays `target`, or at random if ε is 1.
    """
    episode[t - 1]["reward"] = last_reward
    if table.shape[1] > 1:
        move = epsilon_greedy(table, rng, epsilon, state, legal)
    else:
        move = random_move(rng, legal) if epsilon == 1 else target
    record_step(episode, t, state, legal, move, t - 1)
    episode[t]["target"] = target
    return move


def end_episode(
    table: Records, episode: Records, steps: int, last_reward: float, epsilon: float, how: Update
) -> None:
    episode[steps - 1]["reward"] = last_reward
    if table.shape[1] > 1:
        learn_moves(table, episode, steps, epsilon, how)
    else:
        learn_values(table, episode, steps, how)
