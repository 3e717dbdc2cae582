"""The training loops: deal, play a round, learn from it. `engine.learning.runtime.compiled` compiles them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import MAX_ROUND_CARDS
from engine.game.episode import Records, new_episode
from engine.game.house import House
from engine.game.moves import INSURANCE_ANSWERS, NO_MOVE
from engine.game.rng import Rng
from engine.game.round import AMPLE_BETS, Choose, Outcome, Player, Seat, new_hands, play_round
from engine.game.shoe import (
    Shoe,
    add_discards,
    needs_shuffle,
    shuffle,
    stack_card,
    swap,
    unshuffled_shoe,
)
from engine.learning.choices import Explorer, Follower, explore, follow
from engine.learning.returns import (
    off_policy_control_update,
    off_policy_prediction_update,
    on_policy_update,
    start_update,
)

LOSSES, DRAWS, WINS, TOTAL, SQUARES = range(5)


class Workspace(NamedTuple):
    """Everything a loop writes to, since compiled code allocates nothing."""

    shoe: Shoe
    episode: Records
    hands: Records
    tally: NDArray[np.float64]  # of ordinary deals


class Update(NamedTuple):
    gamma: float = 1.0
    alpha: float = 0.0
    weight: float = 1.0
    every_visit: bool = False
    off_policy: bool = False
    weighted: bool = False


def _apart(array: NDArray[Any]) -> NDArray[Any]:
    """A copy with cache lines of its own: threads that write to one line slow each other."""
    padded = np.zeros(len(array) + 64, array.dtype)
    padded[32:-32] = array
    return padded[32:-32]


def new_workspace(house: House, rng: Rng) -> Workspace:
    shoe = unshuffled_shoe(house, _apart(rng))
    shoe = shoe._replace(position=_apart(shoe.position))
    return Workspace(shoe, new_episode(MAX_ROUND_CARDS), new_hands(), _apart(np.zeros(5)))


def _ordinary_deal(
    house: House, workspace: Workspace, seat: Seat, choose: Choose[Player], player: Player
) -> Outcome:
    shoe = workspace.shoe
    start = shoe.position[0]
    if needs_shuffle(house, start):
        shuffle(house, shoe, 0, start)
        start = 0
    luck, refilled = shoe.rng[0], house.shoe_size == 0
    while True:
        outcome = play_round(
            house, shoe.cards, start, seat, choose, player, workspace.episode, workspace.hands
        )
        if refilled or outcome.end <= house.shoe_size:
            break
        # The shoe ran out: play the round again with the same luck and the discards behind it.
        shoe.rng[0] = ~luck
        add_discards(house, shoe, start)
        shoe.rng[0], refilled = luck, True
    shoe.position[0] = outcome.end
    workspace.tally[int(outcome.result >= 0) + int(outcome.result > 0)] += 1
    workspace.tally[TOTAL] += outcome.result
    workspace.tally[SQUARES] += outcome.result * outcome.result
    return outcome


def simulate(house: House, workspace: Workspace, moves: Any, episodes: int) -> None:
    player = Follower(moves, workspace.shoe.rng, False)
    for _ in range(episodes):
        _ordinary_deal(house, workspace, Seat(2, AMPLE_BETS, INSURANCE_ANSWERS, 1), follow, player)


def learn_values(table: Records, episode: Records, steps: int, how: Update) -> None:
    if how.off_policy:
        off_policy_prediction_update(
            table, episode, steps, how.gamma, how.alpha, how.weighted, how.every_visit
        )
    else:
        on_policy_update(table, episode, steps, how.gamma, how.alpha, 1.0, how.every_visit)


def _learn_chart_values(
    table: Records, episode: Records, steps: int, moves: Any, how: Update
) -> None:
    if how.off_policy:
        for t in range(steps):
            episode[t]["target"] = moves[episode[t]["legal"], episode[t]["state"]]
    learn_values(table, episode, steps, how)


def predict(
    house: House, workspace: Workspace, table: Records, moves: Any, how: Update, episodes: int
) -> None:
    player = Follower(moves, workspace.shoe.rng, how.off_policy)
    for _ in range(episodes):
        outcome = _ordinary_deal(
            house, workspace, Seat(2, AMPLE_BETS, INSURANCE_ANSWERS, 1), follow, player
        )
        _learn_chart_values(table, workspace.episode, outcome.steps, moves, how)


def trace_prediction(
    house: House,
    workspace: Workspace,
    table: Records,
    moves: Any,
    how: Update,
    start: Any,
    trace: Any,
) -> None:
    """Predict from start[0] alone, writing its estimate after each episode to `trace`."""
    player = Follower(moves, workspace.shoe.rng, how.off_policy)
    own = _arrange_start(house, workspace.shoe, start[0])
    seat = _seat_at(start[0])
    for index in range(len(trace)):
        outcome = _deal_from_start(house, workspace, own, seat, follow, player)
        _learn_chart_values(table, workspace.episode, outcome.steps, moves, how)
        trace[index] = table[start[0]["state"], 0]["value"]


def learn_moves(table: Records, episode: Records, steps: int, epsilon: float, how: Update) -> None:
    if how.off_policy:
        off_policy_control_update(table, episode, steps, how.gamma, epsilon)
    else:
        on_policy_update(table, episode, steps, how.gamma, how.alpha, how.weight, how.every_visit)


def _seat_at(start: Any) -> Seat:
    hands = 2 if start["split_card"] else 1
    return Seat(int(start["size"]), AMPLE_BETS, int(start["barred"]), hands)


def _arrange_start(house: House, shoe: Shoe, start: Any) -> int:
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


def _deal_from_start(
    house: House, workspace: Workspace, own: int, seat: Seat, choose: Choose[Player], player: Player
) -> Outcome:
    """Play from the start's cards, with the shoe's next card in the hole, then shuffle again."""
    shoe, top = workspace.shoe, seat.hands - 1  # the other hand's card lies in front
    swap(shoe.cards, top, own)
    outcome = play_round(
        house, shoe.cards, top, seat, choose, player, workspace.episode, workspace.hands
    )
    swap(shoe.cards, top, own)
    shuffle(house, shoe, own, max(outcome.end, own + 4))  # a steady length is predicted better
    return outcome


def control(
    house: House,
    workspace: Workspace,
    table: Records,
    charted: Any,
    epsilon: float,
    how: Update,
    episodes: int,
) -> None:
    player = Explorer(table, charted, workspace.shoe.rng, epsilon, NO_MOVE)
    for _ in range(episodes):
        outcome = _ordinary_deal(house, workspace, Seat(2, AMPLE_BETS, 0, 1), explore, player)
        learn_moves(table, workspace.episode, outcome.steps, epsilon, how)


def control_from_starts(
    house: House,
    workspace: Workspace,
    table: Records,
    charted: Any,
    epsilon: float,
    how: Update,
    plan: Records,
    episodes: int,
) -> None:
    """Play the next episodes of a plan: starts, each with a first move and a number of repeats."""
    for start in plan:
        if start["played"] == start["repeats"] or episodes == 0:
            continue
        own = (
            workspace.shoe.position[0]
            if start["played"]
            else _arrange_start(house, workspace.shoe, start)
        )
        seat = _seat_at(start)
        player = Explorer(table, charted, workspace.shoe.rng, epsilon, int(start["move"]))
        count = min(episodes, start["repeats"] - start["played"])
        for _ in range(count):
            outcome = _deal_from_start(house, workspace, own, seat, explore, player)
            start_update(
                house,
                table,
                workspace.episode,
                outcome.steps,
                how.gamma,
                how.alpha,
                how.weight,
                how.every_visit,
            )
        start["played"] += count
        episodes -= count
