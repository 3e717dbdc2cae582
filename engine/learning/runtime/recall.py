"""The parts of a saved agent that compiled code will read, and so must be checked."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.charts.chart import CODES, Chart
from engine.game.cards import MAX_ROUND_CARDS, VALUES
from engine.game.house import House
from engine.game.moves import PLAYS
from engine.game.shoe import STRIP
from engine.game.states import CELL_COUNT, STATE_COUNT
from engine.learning.runtime.dealing import Workspace
from engine.learning.saving import Saved, require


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
