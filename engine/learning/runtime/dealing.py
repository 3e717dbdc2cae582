"""Dealing the rounds that agents play. Plain Python within numba's subset."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import MAX_ROUND_CARDS
from engine.game.episode import Records, new_episode
from engine.game.house import House
from engine.game.rng import Rng
from engine.game.round import AMPLE_BETS, Choose, Outcome, Player, Setup, new_hands, play_round
from engine.game.shoe import (
    STRIP,
    Shoe,
    add_discards,
    needs_shuffle,
    shuffle,
    stack_card,
    swap,
    unshuffled_shoe,
)
from engine.learning.estimates import Outcomes

LOSSES, DRAWS, WINS, TOTAL, SQUARES = range(5)

# While `on`, each round leaves here what it takes to show it.
WATCH = np.dtype(
    [
        ("on", np.bool_),
        ("cards", np.uint8, STRIP + MAX_ROUND_CARDS),  # at their places in the shoe
        *((name, np.int64) for name in ("start", "end", "hands", "steps")),
        ("result", np.float64),
    ],
    align=True,
)


class Workspace(NamedTuple):
    """Everything a loop writes to, since compiled code allocates nothing."""

    shoe: Shoe
    episode: Records
    hands: Records
    tally: NDArray[np.float64]  # of ordinary deals
    watch: Records  # one WATCH


def _apart(array: NDArray[Any]) -> NDArray[Any]:
    """A copy with cache lines of its own: threads that write to one line slow each other."""
    padded = np.zeros(len(array) + 64, array.dtype)
    padded[32:-32] = array
    return padded[32:-32]


def new_workspace(house: House, rng: Rng) -> Workspace:
    shoe = unshuffled_shoe(house, _apart(rng))
    shoe = shoe._replace(position=_apart(shoe.position), places=_apart(shoe.places))
    episode, tally = new_episode(MAX_ROUND_CARDS), _apart(np.zeros(5))
    return Workspace(shoe, episode, new_hands(), tally, np.zeros(1, WATCH))


def outcomes_of(workspace: Workspace) -> Outcomes:
    lost, drawn, won, total, _ = workspace.tally.tolist()
    return Outcomes(int(lost), int(drawn), int(won), total)


def _let_watch(workspace: Workspace, start: int, outcome: Outcome) -> None:
    watch = workspace.watch[0]
    if watch["on"]:
        for index in range(start, outcome.end):
            watch["cards"][index] = workspace.shoe.cards[index]
        watch["start"], watch["end"], watch["result"] = start, outcome.end, outcome.result
        watch["hands"], watch["steps"] = outcome.played, outcome.steps


def ordinary_deal(
    house: House, workspace: Workspace, setup: Setup, choose: Choose[Player], player: Player
) -> Outcome:
    shoe = workspace.shoe
    start = shoe.position[0]
    if needs_shuffle(house, start):
        shuffle(house, shoe, 0, start)
        start = 0
    luck, refilled = shoe.rng[0], house.shoe_size == 0
    while True:
        outcome = play_round(
            house, shoe.cards, start, setup, choose, player, workspace.episode, workspace.hands
        )
        if refilled or outcome.end <= house.shoe_size:
            break
        # The shoe ran out: play the round again with the same luck and the discards behind it.
        shoe.rng[0] = ~luck
        add_discards(house, shoe, start)
        shoe.rng[0], refilled = luck, True
    shoe.position[0] = outcome.end
    _let_watch(workspace, start, outcome)
    workspace.tally[int(outcome.result >= 0) + int(outcome.result > 0)] += 1
    workspace.tally[TOTAL] += outcome.result
    workspace.tally[SQUARES] += outcome.result * outcome.result
    return outcome


def hole_at(start: Any) -> int:
    """Where among a start's own cards its round begins: after a split, the other card is in front.

    The shoe's next card is swapped in there, to be the hole card, and back again afterwards.
    """
    return int(start["split_card"] > 0)


def setup_of(start: Any, move: int, dealer_at: int) -> Setup:
    hands = 2 if start["split_card"] else 1
    return Setup(int(start["size"]), AMPLE_BETS, int(start["barred"]), hands, int(move), dealer_at)


def arrange_start(house: House, shoe: Shoe, start: Any) -> int:
    """Take a start's own cards out of a fresh shoe. Returns how many there are."""
    shuffle(house, shoe, 0, shoe.position[0])
    own = 0
    if start["split_card"]:
        stack_card(house, shoe, 0, start["split_card"])
        own = 1
    for index in range(start["size"] + 1):
        stack_card(house, shoe, own, start["cards"][index])
        own += 1
    shoe.position[0] = own
    return own


def deal_from_start(
    house: House,
    workspace: Workspace,
    start: Any,
    own: int,
    choose: Choose[Player],
    player: Player,
) -> Outcome:
    """Play from the start's cards and its first move, then shuffle again."""
    shoe, top, setup = workspace.shoe, hole_at(start), setup_of(start, start["move"], 0)
    swap(shoe.cards, top, own)
    outcome = play_round(
        house, shoe.cards, top, setup, choose, player, workspace.episode, workspace.hands
    )
    _let_watch(workspace, top, outcome)
    swap(shoe.cards, top, own)
    shuffle(house, shoe, own, max(outcome.end, own + 4))  # a steady length is predicted better
    return outcome
