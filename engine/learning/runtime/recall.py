"""The parts of a saved agent that compiled code will read, and so must be checked."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.charts.chart import CODES, Chart
from engine.game.cards import MAX_ROUND_CARDS, VALUES
from engine.game.episode import Records
from engine.game.house import House
from engine.game.moves import MOVE_NAMES, NO_MOVE, PLAYS
from engine.game.rules import Rules
from engine.game.shoe import STRIP
from engine.game.states import CELL_COUNT, STATE_COUNT
from engine.learning.method import Learner, Moves
from engine.learning.runtime.dealing import Workspace
from engine.learning.saving import Saved, require
from engine.learning.starts import START, is_playable


def workspace_arrays(workspace: Workspace) -> dict[str, NDArray[Any]]:
    shoe = workspace.shoe
    return {
        "cards": shoe.cards,
        "position": shoe.position,
        "rng": shoe.rng,
        "tally": workspace.tally,
    }


def recall_workspace(house: House, workspace: Workspace, saved: Saved) -> None:
    size, fresh = house.shoe_size, np.sort(workspace.shoe.cards[: house.shoe_size])
    for name, array in workspace_arrays(workspace).items():
        array[:] = saved.array(name, array)
    cards, [position] = workspace.shoe.cards, workspace.shoe.position
    require(np.isin(cards, VALUES).all() and np.array_equal(np.sort(cards[:size]), fresh))
    require(position <= (size or STRIP + MAX_ROUND_CARDS))


def chart_in(saved: Saved) -> Chart:
    codes = saved.array("chart", np.zeros(CELL_COUNT, np.uint8))
    require(codes.max() < len(CODES))
    if not saved.arrays.get("mix", np.empty(0)).size:
        return Chart(codes)
    mix = saved.array("mix", np.zeros((STATE_COUNT, PLAYS)))
    require((mix >= 0).all())
    return Chart(codes, np.ascontiguousarray(mix))


def plan_in(saved: Saved, rules: Rules, name: str = "plan") -> Records:
    kept = saved.arrays[name]
    plan = np.zeros(kept.shape, START)
    for field in kept.dtype.names or ():  # by name, since a file may lack `moves`
        plan[field] = kept[field]
    require(is_playable(plan, rules))
    return plan


def policy_in(saved: Saved, name: str = "policy") -> Moves:
    policy = saved.array(name, np.zeros((1, STATE_COUNT), np.int8))
    require(((policy >= NO_MOVE) & (policy < len(MOVE_NAMES))).all())
    return policy.copy()


def with_rates(learner: Learner, facts: Mapping[str, Any]) -> Learner:
    """With the ε and the weight of a return that were saved."""
    epsilon, weight = float(facts["epsilon"]), float(facts["weight"])
    require(0 <= epsilon <= 1 <= weight < math.inf)
    return learner._replace(epsilon=epsilon, weight=weight)
