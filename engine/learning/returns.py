"""What the methods share in walking an episode. Plain Python within numba's subset.

The book carries one G backward. Here each step hands its return to its parent, which is the
same thing until a split gives one step two hands to add up.
"""

from collections.abc import Callable
from typing import Any

from engine.game.episode import Records
from engine.game.states import holds_naturals
from engine.learning.method import Learner


def step_return(episode: Records, t: int, gamma: float) -> float:
    """G ← γG + R. Call it for t = T − 1, T − 2, …, 0."""
    step = episode[t]
    g: float = step["reward"] + gamma * step["future"]
    episode[step["parent"]]["future"] += g
    return g


def pass_ratio_back(episode: Records, t: int, ratio: float) -> None:
    """Make the importance-sampling ratio from step t on part of the one before it."""
    episode[episode[t]["parent"]]["ratio"] *= ratio


def value_after(
    learner: Learner, episode: Records, t: int, value_of: Callable[[Learner, Any], float]
) -> float:
    """The estimate of what follows step t: 0 at the end, and after a split both hands' sum."""
    value, later = 0.0, t + 1
    while episode[later]["parent"] >= t:  # the steps that come of this one follow it in a row
        if episode[later]["parent"] == t:
            value += value_of(learner, episode[later])
        later += 1
    return value


def entry_of(entries: Records, step: Any) -> Any:
    """V(S) where there is one column, otherwise Q(S, A)."""
    return entries[step["state"], step["move"] * (entries.shape[1] > 1)]


def mark_first_visits(learner: Learner, episode: Records, steps: int) -> None:
    """Going backward, the mark that stays on an entry is its earliest step."""
    if not learner.every_visit:
        for t in range(steps - 1, -1, -1):
            entry_of(learner.entries, episode[t])["first_step"] = t


def is_first_visit(learner: Learner, episode: Records, t: int) -> bool:
    """To the step's state, or in control to its state and move. With every-visit, all count."""
    return learner.every_visit or bool(entry_of(learner.entries, episode[t])["first_step"] == t)


def is_fair_sample(learner: Learner, episode: Records, t: int) -> bool:
    """After an exploring start, a later step counts only where a state's hands are all alike.

    In a finite shoe its cards owe too much to the start, and a drawn soft 21 is never a natural.
    """
    return t == 0 or (learner.infinite_deck and not holds_naturals(episode[t]["state"]))
