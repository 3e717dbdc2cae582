"""Rounds played a move at a time, at many tables. Plain Python within numba's subset.

A table keeps its shoe and the moves so far, and each step plays the round again from the deal.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import MAX_ROUND_CARDS
from engine.game.episode import Records
from engine.game.hands import BLACKJACK, add_card, is_soft, total_of
from engine.game.house import House
from engine.game.moves import DECLINE, INSURE, NO_MOVE, SPLIT, STAND, allows
from engine.game.observations import INSURANCE, MORE_CARDS, NO_DECISION, TWO_CARDS, ace_low
from engine.game.rng import Rng, below
from engine.game.round import AMPLE_BETS, Outcome, Setup, play_round
from engine.game.shoe import STRIP, Cards, Shoe, add_discards, needs_shuffle, shuffle, stack_card

Observation: TypeAlias = tuple[int, ...]

MOVE, DEAL, LOOK = range(3)  # what a table is ordered to do
ANY_CARD, NO_NATURAL = 0, 1  # in place of a hole card that is left to chance

ROUND = np.dtype(
    [
        ("start", np.int32),  # its first card's place in the shoe
        ("held", np.int32),  # as Setup.cards
        ("barred", np.int32),
        ("legal", np.int32),
        ("made", np.int32),  # how many moves
        ("replayed", np.int32),
        ("stacked", np.bool_),
        ("refilled", np.bool_),
        ("moves", np.int8, MAX_ROUND_CARDS),
    ],
    align=True,
)


class Arrays(NamedTuple):
    """Everything that a step writes to, since compiled code allocates nothing."""

    cards: Cards  # [table, place]
    rngs: Rng  # [table]
    positions: NDArray[np.uint32]  # [table]
    rounds: Records  # [table]: a ROUND
    deck: Cards
    places: NDArray[np.uint32]  # as in a Shoe
    episode: Records  # this and `hands` are those of the round that was played last
    hands: Records


class StepResults(NamedTuple):
    """What a step shows of every table."""

    observations: NDArray[np.int64]  # [part, table]
    masks: NDArray[np.int8]  # [table, action]
    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    illegal: NDArray[np.bool_]


def observe(hand: int, first: int, two_cards: bool, up: int, legal: int) -> Observation:
    """All five parts, of which Gymnasium's game shows three."""
    stage = TWO_CARDS if two_cards else MORE_CARDS
    if allows(legal, INSURE):
        stage = INSURANCE
    elif legal <= 1 << STAND:
        stage = NO_DECISION
    pair = ace_low(first) if allows(legal, SPLIT) else 0
    return total_of(hand), ace_low(up), int(is_soft(hand)), pair, stage


def _shoe_at(arrays: Arrays, table: int) -> Shoe:
    rng, position = arrays.rngs[table : table + 1], arrays.positions[table : table + 1]
    return Shoe(arrays.cards[table], arrays.deck, rng, position, arrays.places)


def _begin(current: Any, start: int, held: int, barred: int, stacked: bool) -> None:
    current["start"], current["held"], current["barred"] = start, held, barred
    current["made"], current["stacked"], current["refilled"] = 0, stacked, False


def _deal(house: House, shoe: Shoe, current: Any) -> None:
    start = int(shoe.position[0])
    if needs_shuffle(house, start):
        shuffle(house, shoe, 0, start)
        start = 0
    _begin(current, start, 2, 0, False)


def stack(house: House, arrays: Arrays, table: int, named: Cards, held: int, barred: int) -> None:
    """Begin a round with these cards, in the round's order, on top of a fresh shoe."""
    shoe, hole, last = _shoe_at(arrays, table), named[0], len(named) - 1
    shuffle(house, shoe, 0, int(shoe.position[0]))
    for index in range(last):
        stack_card(house, shoe, index, named[index + 1])
    rest = shoe.cards[last : house.shoe_size] if house.shoe_size else shoe.deck
    while hole <= NO_NATURAL:
        card = rest[below(shoe.rng, len(rest))]
        if hole == ANY_CARD or add_card(add_card(0, named[1]), card) != BLACKJACK:
            hole = card
    stack_card(house, shoe, last, hole)
    shoe.cards[0] = hole
    for index in range(1, len(named)):
        shoe.cards[index] = named[index]
    shoe.position[0] = house.shoe_size or STRIP  # so that the next round gets a new shuffle
    _begin(arrays.rounds[table], 0, held, barred, True)


def _next_move(current: Any, state: int, legal: int) -> int:
    if current["replayed"] == current["made"]:
        return NO_MOVE
    current["replayed"] += 1
    return int(current["moves"][current["replayed"] - 1])


def replay(house: House, arrays: Arrays, table: int) -> Outcome:
    """Play the table's round as far as its moves go."""
    shoe, current = _shoe_at(arrays, table), arrays.rounds[table]
    start = int(current["start"])
    setup = Setup(int(current["held"]), AMPLE_BETS, int(current["barred"]), 1, NO_MOVE, 0)
    while True:
        current["replayed"] = 0
        outcome = play_round(
            house, shoe.cards, start, setup, _next_move, current, arrays.episode, arrays.hands
        )
        if house.shoe_size == 0 or outcome.end <= house.shoe_size or current["refilled"]:
            break
        add_discards(house, shoe, start)
        current["refilled"] = True
    if not current["stacked"]:
        shoe.position[0] = outcome.end
    return outcome


def step(
    house: House, arrays: Arrays, table: int, order: int, action: int
) -> tuple[Observation, int, float, bool, bool]:
    """The observation, the legal moves, the reward, whether the episode ended, and whether the
    action was illegal. A round that ends on the deal still takes a move, to hand over its reward.
    """
    current, illegal = arrays.rounds[table], False
    if order == DEAL:
        _deal(house, _shoe_at(arrays, table), current)
    elif order == MOVE:
        legal = int(current["legal"])
        illegal = not (STAND <= action <= INSURE and allows(legal, action))
        if illegal:
            action = STAND if allows(legal, STAND) else DECLINE
        current["moves"][current["made"]] = action
        current["made"] += 1
    outcome = replay(house, arrays, table)
    legal = 1 << STAND if outcome.finished else int(arrays.episode[outcome.steps - 1]["legal"])
    current["legal"] = legal
    cards, held = arrays.cards[table], arrays.hands[outcome.played - 1]
    two_cards, up = held["end"] == held["second"] + 1, cards[current["start"] + 1]
    observation = observe(int(held["hand"]), cards[held["first"]], two_cards, up, legal)
    ended = outcome.finished and order == MOVE
    return observation, legal, outcome.result if ended else 0.0, ended, illegal


def step_all(
    house: House,
    arrays: Arrays,
    orders: NDArray[np.uint8],
    actions: NDArray[np.int64],
    results: StepResults,
) -> None:
    for table in range(len(orders)):
        observation, legal, reward, ended, illegal = step(
            house, arrays, table, orders[table], actions[table]
        )
        results.rewards[table], results.ended[table], results.illegal[table] = (
            reward,
            ended,
            illegal,
        )
        for part in range(len(results.observations)):
            results.observations[part, table] = observation[part]
        for move in range(results.masks.shape[1]):
            results.masks[table, move] = legal >> move & 1
