"""Carrying a start's cards down a shoe, to meet it at many counts. Within numba's subset.

The start's `own` cards are always the last of the `seen` ones, so the unseen cards follow them.
"""

from typing import Any

from engine.game.house import House
from engine.game.round import play_round
from engine.game.shoe import Shoe, swap
from engine.learning.runtime.counted import CounterArrays, counted_move
from engine.learning.runtime.dealing import Workspace, hole_at, setup_of


def play_at(
    house: House,
    workspace: Workspace,
    counter: CounterArrays,
    stop: tuple[Any, int, int],
    move: int,
) -> tuple[float, int]:
    """The return of that first move, and the end of the cards it used, which stay unseen."""
    start, seen, own = stop
    cards, setup = workspace.shoe.cards, setup_of(start, move, 0)
    top = workspace.shoe.position[0] = seen - own + hole_at(start)
    swap(cards, top, seen)
    outcome = play_round(
        house, cards, top, setup, counted_move, counter, workspace.episode, workspace.hands
    )
    swap(cards, top, seen)
    return outcome.result, outcome.end


def step_down(house: House, shoe: Shoe, seen: int, own: int, end: int) -> int:
    """Move the start's cards past those that were used. Returns how many are now seen."""
    end = min(end, house.shoe_size)
    for back in range(1, own + 1):
        swap(shoe.cards, seen - back, end - back)
    shoe.position[0] = end
    return end
