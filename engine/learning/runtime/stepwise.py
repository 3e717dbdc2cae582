"""A method one call at a time, for environments that step in Python. Within numba's subset."""

from engine.game.episode import NO_STEP, Records, record_step
from engine.game.round import Choose
from engine.learning.method import Learner, Timing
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
    record_step(episode, t, state, legal, 0, t - 1)
    episode[t]["target"], episode[t + 1]["parent"] = target, NO_STEP
    if t and learner.timing == Timing.STEP:
        learn(learner, episode, t - 1)
    move = episode[t]["move"] = choose(learner, state, legal)
    if t and learner.timing == Timing.NEXT_MOVE:
        learn(learner, episode, t - 1)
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
    if learner.timing == Timing.EPISODE:
        learn_episode(learn, learner, episode, steps)
    else:
        learn(learner, episode, steps - 1)
