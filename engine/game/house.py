"""What the rules mean at the table: legal moves, the dealer's duty and payouts.

The round and the solver both decide these things here. Plain Python within numba's subset.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.game.cards import ACE
from engine.game.hands import HAND_CODES, HARD_ROWS, SOFT_ROWS, WITH_CARD, pair_of, soft, total_of
from engine.game.moves import DOUBLE, HIT_OR_STAND, SPLIT, STAND, SURRENDER, allows
from engine.game.rules import Rules
from engine.game.states import AFTER_SPLIT, DRAWN, cell_of, state_at

_DOUBLE_HANDS = {
    "any": HARD_ROWS + SOFT_ROWS,
    "9-11": (9, 10, 11),
    "9-10": (9, 10),
    "10-11": (10, 11),
    "none": (),
}


class House(NamedTuple):
    """Rules as plain numbers, which compiled code can read."""

    casino: bool = False
    shoe_size: int = 0
    cut_card: int = 0
    last_total: int = 21  # the highest total that is offered a move
    natural_pays: float = 1.0
    natural_beats_21: bool = True
    hit_soft_17: bool = False
    peek: bool = False
    original_bets_only: bool = False
    double_hands: int = 0  # bit mask of hands
    double_after_split: bool = False
    max_hands: int = 1
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: bool = False
    early_surrender: bool = False
    surrender_to_ace: bool = True
    insurance: bool = False


_GYMNASIUM = {
    "textbook": House(),
    "gym-v0": House(natural_beats_21=False),
    "gym-natural": House(natural_beats_21=False, natural_pays=1.5),
}


@lru_cache(maxsize=64)
def house_of(rules: Rules) -> House:
    if not rules.casino:
        return _GYMNASIUM[rules.game]
    as_given = House(**{key: getattr(rules, key) for key in House._fields if hasattr(rules, key)})
    return as_given._replace(
        last_total=20,
        surrender=bool(rules.surrender),
        surrender_to_ace=rules.surrender != "early-10",
        natural_pays=float(rules.blackjack_pays),
        double_hands=sum(1 << hand for hand in _DOUBLE_HANDS[rules.double]),
    )


def moves_of(rules: Rules) -> int:
    """Every move that some hand may make under these rules, insurance aside."""
    house = house_of(rules)
    doubles, splits = house.double_hands > 0, house.max_hands > 1
    return HIT_OR_STAND | doubles << DOUBLE | splits << SPLIT | house.surrender << SURRENDER


def barred_against(house: House, up: int) -> int:
    """The moves that no hand is offered against this up card."""
    return 0 if house.surrender_to_ace or up != ACE else 1 << SURRENDER


def opening_moves(house: House, hand: int, first: int, second: int, hand_count: int) -> int:
    """The moves of a two-card hand, when the player has `hand_count` hands in all.

    They are legal unless `barred_against` the up card.
    """
    if not house.casino:
        return drawn_moves(house, hand)
    if total_of(hand) == 21:
        return 0
    may_split = first == second and hand_count < house.max_hands
    may_double = house.double_hands >> hand & 1 == 1
    legal = HIT_OR_STAND
    if hand_count == 1:
        legal |= house.surrender << SURRENDER
    elif first == ACE:
        may_split, may_double = may_split and house.resplit_aces, False
        if not house.hit_split_aces:
            legal = 1 << STAND if may_split else 0
    elif not house.double_after_split:
        may_double = False
    return legal | may_double << DOUBLE | may_split << SPLIT


def drawn_moves(house: House, hand: int) -> int:
    """The legal moves of a hand that has been hit."""
    return HIT_OR_STAND if total_of(hand) <= house.last_total else 0


def state_of(house: House, hand: int, first: int, up: int, legal: int, opening: bool) -> int:
    """What a player decides on. `opening` says that the hand is the two cards first dealt."""
    cell = cell_of(pair_of(int(first)) if allows(legal, SPLIT) else hand, up)
    if opening or not house.casino:
        return cell
    return state_at(cell, AFTER_SPLIT if legal & ~HIT_OR_STAND else DRAWN)


def dealer_hits(hit_soft_17: bool, hand: int) -> bool:
    return (total_of(hand) < 17) | (hit_soft_17 & (hand == soft(17)))


# [hit soft 17, hand, card]: the dealer's hand after a card is offered, unchanged if it must stand.
AFTER_OFFER = np.array(
    [
        [np.where(dealer_hits(rule, hand), WITH_CARD[hand], hand) for hand in range(HAND_CODES)]
        for rule in (False, True)
    ],
    np.uint8,
)


def payoff(house: House, hand: int, natural: bool, dealer: int, dealer_natural: bool) -> float:
    """What a finished hand wins for each unit staked on it. Arithmetic beats branching here."""
    score = total_of(hand) if total_of(hand) <= 21 else -1  # a bust loses even to a bust
    dealer_score = total_of(dealer) if total_of(dealer) <= 21 else 0
    score += natural & house.natural_beats_21
    # Gymnasium lets a drawn 21 tie with the dealer's natural; a casino does not.
    dealer_score += dealer_natural & (house.casino | natural & house.natural_beats_21)
    result = float(int(score > dealer_score) - int(score < dealer_score))
    return house.natural_pays if natural & (result > 0) else result


def surrender_payoff(house: House, dealer_natural: bool) -> float:
    return -1.0 if dealer_natural and not house.early_surrender else -0.5


def insurance_payoff(dealer_natural: bool) -> float:
    """Half a bet, paid at 2:1."""
    return 1.0 if dealer_natural else -0.5
