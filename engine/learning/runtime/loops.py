"""The training loops: deal, play a round, learn from it. Plain Python within numba's subset.

Each begins with a method's two functions, which `compiled_for` builds into it.
"""

from collections.abc import Callable
from typing import Any

from engine.game.episode import NO_STEP, Records
from engine.game.house import House
from engine.game.moves import INSURANCE_ANSWERS, NO_MOVE
from engine.game.round import AMPLE_BETS, Choose, Setup
from engine.game.states import DRAWN, cell_in, holds_naturals, state_at
from engine.learning.choices import policy_move
from engine.learning.method import Learner, Timing
from engine.learning.returns import mark_first_visits
from engine.learning.runtime.dealing import Workspace, arrange_start, deal_from_start, ordinary_deal

Learn = Callable[[Learner, Records, int], None]


def _learn_steps(learn: Learn, learner: Learner, episode: Records, steps: int) -> None:
    """In order, which is the same as after each step: no hand comes back to a state.

    Only a split's second hand can meet what the first has taught, and its reward has to wait.
    """
    episode[steps]["parent"] = NO_STEP
    # A hand that draws to soft 21 must not count on the naturals there, so it has an entry of its
    # own to look ahead to. It teaches that one and the usual one alike.
    for t in range(1, steps):
        if holds_naturals(episode[t]["state"]):
            episode[t]["state"] = state_at(episode[t]["state"], DRAWN)
    for t in range(steps):
        learn(learner, episode, t)
        if t and holds_naturals(cell_in(episode[t]["state"])):
            episode[t]["state"] = cell_in(episode[t]["state"])
            learn(learner, episode, t)


def learn_episode(learn: Learn, learner: Learner, episode: Records, steps: int) -> None:
    if learner.timing == Timing.EPISODE:
        mark_first_visits(learner, episode, steps)
        learn(learner, episode, steps)
    else:
        _learn_steps(learn, learner, episode, steps)


def from_deals(
    choose: Choose[Learner],
    learn: Learn,
    house: House,
    workspace: Workspace,
    learner: Learner,
    barred: int,
    episodes: int,
) -> None:
    setup = Setup(2, AMPLE_BETS, barred, 1, NO_MOVE, 0)
    for _ in range(episodes):
        outcome = ordinary_deal(house, workspace, setup, choose, learner)
        learn_episode(learn, learner, workspace.episode, outcome.steps)


def from_starts(
    choose: Choose[Learner],
    learn: Learn,
    house: House,
    workspace: Workspace,
    learner: Learner,
    plan: Records,
    episodes: int,
) -> None:
    """Play the next episodes of a plan: starts, each with a first move and a number of repeats."""
    shoe = workspace.shoe
    for start in plan:
        if start["played"] == start["repeats"] or episodes == 0:
            continue
        own = int(shoe.position[0]) if start["played"] else arrange_start(house, shoe, start)
        count = min(episodes, start["repeats"] - start["played"])
        for _ in range(count):
            outcome = deal_from_start(house, workspace, start, own, choose, learner)
            learn_episode(learn, learner, workspace.episode, outcome.steps)
        start["played"] += count
        episodes -= count


def from_one_start(
    choose: Choose[Learner],
    learn: Learn,
    house: House,
    workspace: Workspace,
    learner: Learner,
    start: Records,
    trace: Any,
) -> None:
    """Predict from start[0] alone, writing its estimate after each episode to `trace`."""
    own = arrange_start(house, workspace.shoe, start[0])
    for index in range(len(trace)):
        outcome = deal_from_start(house, workspace, start[0], own, choose, learner)
        learn_episode(learn, learner, workspace.episode, outcome.steps)
        trace[index] = learner.entries[start[0]["state"], 0]["value"]


def simulate(house: House, workspace: Workspace, player: Learner, episodes: int) -> None:
    setup = Setup(2, AMPLE_BETS, INSURANCE_ANSWERS, 1, NO_MOVE, 0)
    for _ in range(episodes):
        ordinary_deal(house, workspace, setup, policy_move, player)
