"""A method one call at a time, for environments that step in Python. Within numba's subset."""

from engine.game.episode import Records, record_step
from engine.game.round import Choose
from engine.learning.method import Learner
from engine.learning.runtime.loops import Learn, learn_episode


def take_step(
    choose: Choose[Learner],
    learn: Learn,
    learner: Learner,
    episode: Records,
    t: int,
    last_reward: float,
    state: int,
    legal: int,
    target: int,
) -> int:
    """Record the last step's reward and choose this step's move. `target` is the policy's."""
    episode[t - 1]["reward"], learner.policy[0, state] = last_reward, target
    move = choose(learner, state, legal)
    record_step(episode, t, state, legal, move, t - 1)
    episode[t]["target"] = target
    return move


def end_episode(
    choose: Choose[Learner],
    learn: Learn,
    learner: Learner,
    episode: Records,
    steps: int,
    last_reward: float,
) -> None:
    episode[steps - 1]["reward"] = last_reward
    learn_episode(learn, learner, episode, steps)
