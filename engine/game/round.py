"""One round of Blackjack: the only code that offers moves, plays the dealer and settles.

A round is a pure function of the cards and the player's choices. The training loops compile it;
the table runs it as plain Python, again from the start after each move.

Cards are read in this order: the dealer's hole card, the up card, the player's cards, then
every draw, unless the setup gives the dealer's draws a place of their own.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from engine.game.cards import ACE
from engine.game.episode import NO_STEP, Records, note_dealt, record_step
from engine.game.hands import BLACKJACK, add_card, total_of
from engine.game.house import (
    AFTER_OFFER,
    House,
    barred_against,
    dealer_hits,
    drawn_moves,
    insurance_payoff,
    opening_moves,
    payoff,
    state_of,
    surrender_payoff,
)
from engine.game.moves import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURANCE_ANSWERS,
    INSURE,
    NO_MOVE,
    PLAYS,
    SPLIT,
    STAND,
    SURRENDER,
)
from engine.game.states import INSURANCE_STATE

Player = TypeVar("Player")  # whatever `choose` consults: a learner, a chart, a person
Choose = Callable[[Player, int, int], int]  # (player, state, legal moves) -> move
Held: TypeAlias = Any  # one HAND record

MAX_HANDS = 4
INSURANCE_BET = 0.5
AMPLE_BETS = 8.0  # enough to insure, split three times and double every hand
_EVERY_PLAY = (1 << PLAYS) - 1
_FREE_PLAYS = _EVERY_PLAY & ~(1 << DOUBLE | 1 << SPLIT)
_OFFERS_AT_ONCE = 3
HAND = np.dtype(
    [
        # Its cards are cards[first] and cards[second:end].
        ("first", np.int64),
        ("second", np.int64),
        ("end", np.int64),
        ("hand", np.int64),
        ("stake", np.int64),
        ("last_step", np.int64),
        ("result", np.float64),
        ("natural", np.bool_),
        ("surrendered", np.bool_),
    ],
    align=True,
)


class Setup(NamedTuple):
    """How the round is set up for the player: an ordinary deal, unless it says otherwise."""

    cards: int = 2  # more for an exploring start in mid-hand
    spare_bets: float = AMPLE_BETS  # what is left for doubles, splits and insurance
    barred: int = 0  # moves that are not offered
    hands: int = 1  # 2 for an exploring start in one hand of a split
    first_move: int = NO_MOVE  # an exploring start makes it for the player
    dealer_at: int = 0  # where the dealer draws whatever the player does; 0 is after the player


class Outcome(NamedTuple):
    result: float  # in bets
    steps: int
    played: int  # hands[:played] have their cards
    waiting: int  # split hands still to play are stacked at hands[MAX_HANDS:]
    end: int  # the position of the next unused card, if the dealer drew after the player
    finished: bool  # False if the player answered NO_MOVE


def new_hands() -> Records:
    return np.zeros(2 * MAX_HANDS, HAND)


def play_round(
    house: House,
    cards: Any,
    start: int,
    setup: Setup,
    choose: Choose[Player],
    player: Player,
    episode: Records,
    hands: Records,
) -> Outcome:
    """Play from cards[start], writing each decision to `episode` and each hand to `hands`."""
    up = int(cards[start + 1])
    dealer = add_card(add_card(0, up), cards[start])
    dealer_natural = dealer == BLACKJACK

    note_dealt(episode, start + 2 + setup.cards)
    steps, answer = _offer_insurance(house, up, setup, choose, player, episode)
    spare_bets, result, paused = setup.spare_bets, 0.0, answer == NO_MOVE
    if answer == INSURE:
        spare_bets -= INSURANCE_BET
        result = episode[0]["reward"] = insurance_payoff(dealer_natural)
    may_play = not paused and not (house.peek and dealer_natural)
    barred = setup.barred | barred_against(house, up)

    played, waiting, end = 0, 0, start + 2 + setup.cards  # `end` is the next card to be dealt
    _take_up(hands[0], start + 2, start + 3, end, NO_STEP)
    while True:  # once for each hand, and again for a hand that has just been split
        held, hand_count = hands[played], played + waiting + setup.hands
        offered = _affordable(spare_bets) & ~barred if may_play else 0
        steps, move = _play_hand(
            house, cards, up, held, hand_count, offered, setup, choose, player, episode, steps
        )
        end = int(held["end"])
        if move == SPLIT:  # its second card waits, and its first is dealt another
            _take_up(hands[MAX_HANDS + waiting], held["second"], 0, 0, held["last_step"])
            waiting, spare_bets, following = waiting + 1, spare_bets - 1, held
        else:
            played, paused = played + 1, paused or move == NO_MOVE
            if paused or waiting == 0:
                break
            if move == DOUBLE:
                spare_bets -= 1
            waiting -= 1
            following = hands[MAX_HANDS + waiting]
        _take_up(hands[played], following["first"], end, end + 1, following["last_step"])

    if paused:
        return Outcome(0.0, steps, played, waiting, end, False)
    dealer, draws = _play_dealer(house, dealer, cards, setup.dealer_at or end)
    contested = False
    for index in range(played):
        result += _settle(house, hands[index], dealer, dealer_natural, episode)
        contested |= _awaits_dealer(house, hands[index])
    if house.original_bets_only and dealer_natural:
        result += _return_added_bets(hands, played, episode, steps)
    # With no hand left to beat, the dealer's draws changed nothing and stay in the shoe.
    return Outcome(result, steps, played, 0, end + draws * contested, True)


def _offer_insurance(
    house: House, up: int, setup: Setup, choose: Choose[Player], player: Player, episode: Records
) -> tuple[int, int]:
    """The steps that it took, and the answer."""
    answers = INSURANCE_ANSWERS & ~setup.barred
    if house.insurance and answers and up == ACE and setup.spare_bets >= INSURANCE_BET:
        return 1, _ask(setup, choose, player, episode, 0, INSURANCE_STATE, answers, NO_STEP)
    return 0, DECLINE


def _affordable(spare_bets: float) -> int:
    return _EVERY_PLAY if spare_bets >= 1 else _FREE_PLAYS


def _take_up(held: Held, first: int, second: int, end: int, last_step: int) -> None:
    held["first"], held["second"], held["end"], held["last_step"] = first, second, end, last_step


def _play_hand(
    house: House,
    cards: Any,
    up: int,
    held: Held,
    hand_count: int,
    offered: int,
    setup: Setup,
    choose: Choose[Player],
    player: Player,
    episode: Records,
    steps: int,
) -> tuple[int, int]:
    """Play a hand until it is over, split or paused. Returns the steps so far and its last move.

    Its first move is one of those `offered`; with none to make, it stands by itself.
    """
    first, second = cards[held["first"]], cards[held["second"]]
    end, last_step = int(held["end"]), int(held["last_step"])
    hand, two_cards = add_card(add_card(0, first), second), end == held["second"] + 1
    if two_cards:
        legal = opening_moves(house, hand, first, second, hand_count)
    else:
        for index in range(held["second"] + 1, end):
            hand = add_card(hand, cards[index])
        legal = drawn_moves(house, hand)
    legal &= offered

    as_dealt, move = two_cards and hand_count == 1, STAND
    while legal > 1 << STAND:  # standing alone is no choice
        state = state_of(house, hand, first, up, legal, as_dealt)
        note_dealt(episode, end)
        move = _ask(setup, choose, player, episode, steps, state, legal, last_step)
        last_step, steps = steps, steps + 1
        if move != HIT and move != DOUBLE:
            break
        hand, end, as_dealt = add_card(hand, cards[end]), end + 1, False
        if move == DOUBLE:
            break
        legal = drawn_moves(house, hand)

    held["hand"], held["end"], held["last_step"] = hand, end, last_step
    held["stake"], held["surrendered"] = 2 if move == DOUBLE else 1, move == SURRENDER
    held["natural"] = as_dealt and hand == BLACKJACK
    return steps, move


def _ask(
    setup: Setup,
    choose: Choose[Player],
    player: Player,
    episode: Records,
    step: int,
    state: int,
    legal: int,
    parent: int,
) -> int:
    """Get a move and record it. A question that is left open is recorded as standing."""
    if step == 0 and setup.first_move != NO_MOVE:
        move = setup.first_move
    else:
        move = choose(player, state, legal)
    record_step(episode, step, state, legal, max(move, STAND), parent)
    return move


def _play_dealer(house: House, dealer: int, cards: Any, position: int) -> tuple[int, int]:
    """The dealer's final hand, and how many cards it took.

    The processor cannot predict when the dealer stops, so cards are offered a few at a time
    without a branch, and a dealer who must stand ignores them.
    """
    draws = 0
    while True:
        for _ in range(_OFFERS_AT_ONCE):
            draws += dealer_hits(house.hit_soft_17, dealer)
            dealer = int(AFTER_OFFER[int(house.hit_soft_17), dealer, cards[position]])
            position += 1
        if not dealer_hits(house.hit_soft_17, dealer):
            return dealer, draws


def _settle(house: House, held: Held, dealer: int, dealer_natural: bool, episode: Records) -> float:
    """Pay a hand. What it wins is the reward of its last step."""
    if held["surrendered"]:
        won = surrender_payoff(house, dealer_natural)
    else:
        won = held["stake"] * payoff(house, held["hand"], held["natural"], dealer, dealer_natural)
    held["result"] = won
    episode[held["last_step"]]["reward"] += won
    return won


def _return_added_bets(hands: Records, played: int, episode: Records, steps: int) -> int:
    """Give back what doubles and splits added to the original bet. Returns how much.

    Each is a reward of the move that staked it. So a hand is worth the same to a learner whether
    or not it was split, although the table shows the first hand as the one that lost.
    """
    returned = 0
    for step in range(steps):
        if episode[step]["move"] == DOUBLE or episode[step]["move"] == SPLIT:
            episode[step]["reward"] += 1
            returned += 1
    for index in range(played):
        hands[index]["result"] += hands[index]["stake"] - (index == 0)
    return returned


def _awaits_dealer(house: House, held: Held) -> bool:
    wins_outright = held["natural"] and house.natural_beats_21
    return total_of(held["hand"]) <= 21 and not held["surrendered"] and not wins_outright
