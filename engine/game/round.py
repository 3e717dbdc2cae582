"""One round of Blackjack: the only code that offers moves, plays the dealer and settles.

A round is a pure function of the cards and the player's choices. The training loops compile it;
the table runs it as plain Python, again from the start after each move.

Cards are read in this order: the dealer's hole card, the up card, the player's cards, then
every draw. Several conditions are arithmetic rather than `if`: cards are random, so the
processor cannot predict such branches, and they would be most of the training time.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from engine.game.cards import ACE
from engine.game.episode import NO_STEP, Records, record_step
from engine.game.hands import BLACKJACK, add_card, total_of
from engine.game.house import (
    AFTER_OFFER,
    House,
    dealer_hits,
    drawn_moves,
    insurance_payoff,
    opening_moves,
    payoff,
    state_of,
    surrender_payoff,
)
from engine.game.moves import (
    DOUBLE,
    HIT,
    INSURANCE_ANSWERS,
    INSURE,
    NO_MOVE,
    SPLIT,
    SURRENDER,
)
from engine.game.states import INSURANCE_STATE

Player = TypeVar("Player")  # whatever `choose` consults: a learner, a chart, a person
Choose = Callable[[Player, int, int], int]  # (player, state, legal moves) -> move

MAX_HANDS = 4
AMPLE_BETS = 8.0  # enough to insure, split three times and double every hand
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


class Outcome(NamedTuple):
    result: float  # in bets
    steps: int
    played: int  # hands[:played] have their cards
    waiting: int  # split hands still to play are stacked at hands[MAX_HANDS:]
    end: int  # the position of the next unused card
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
    spare_bets, result, steps, paused = setup.spare_bets, 0.0, 0, False

    answers = INSURANCE_ANSWERS & ~setup.barred
    if house.insurance and answers and up == ACE and spare_bets >= 0.5:
        answer = _decide(setup, choose, player, 0, INSURANCE_STATE, answers)
        record_step(episode, 0, INSURANCE_STATE, answers, max(answer, 0), NO_STEP)
        steps, paused = 1, answer == NO_MOVE
        if answer == INSURE:
            spare_bets -= 0.5
            result = episode[0]["reward"] = insurance_payoff(dealer_natural)

    first, second, position = start + 2, start + 3, start + 2 + setup.cards
    played, waiting, last_step, dealer_must_play = 0, 0, NO_STEP, 0
    while True:  # once for each hand, and again for a hand that has just been split
        hand_count, size, stake, move = (
            played + waiting + setup.hands,
            position - second + 1,
            1,
            NO_MOVE,
        )
        hand = add_card(add_card(0, cards[first]), cards[second])
        if size == 2:
            legal = opening_moves(house, hand, cards[first], cards[second], hand_count)
        else:
            for index in range(second + 1, position):
                hand = add_card(hand, cards[index])
            legal = drawn_moves(house, hand)
        legal &= ~(setup.barred | (spare_bets < 1) * (1 << DOUBLE | 1 << SPLIT))
        legal *= (legal > 1) & (paused == 0) & (house.peek & dealer_natural == 0)

        while legal:
            state = state_of(house, hand, cards[first], up, legal, size == 2 and hand_count == 1)
            move = _decide(setup, choose, player, steps, state, legal)
            record_step(episode, steps, state, legal, max(move, 0), last_step)
            last_step, steps, paused = steps, steps + 1, move == NO_MOVE
            draws = (move == HIT) | (move == DOUBLE)
            hand = add_card(hand, cards[position] * draws)
            position, size, stake = position + draws, size + draws, 1 + (move == DOUBLE)
            legal = drawn_moves(house, hand) * (move == HIT)

        if move == SPLIT:
            hands[MAX_HANDS + waiting]["first"] = second
            hands[MAX_HANDS + waiting]["last_step"] = last_step
            waiting, spare_bets = waiting + 1, spare_bets - 1
        else:
            natural = (hand == BLACKJACK) & (size == 2) & (hand_count == 1)
            done = hands[played]
            done["first"], done["second"], done["end"] = first, second, position
            done["hand"], done["stake"], done["last_step"] = hand, stake, last_step
            done["natural"], done["surrendered"] = natural, move == SURRENDER
            played, spare_bets = played + 1, spare_bets - (stake - 1)
            wins_outright = natural & house.natural_beats_21
            dealer_must_play |= (total_of(hand) <= 21) & (move != SURRENDER) & (wins_outright == 0)
            if paused or waiting == 0:
                break
            waiting -= 1
            first = hands[MAX_HANDS + waiting]["first"]
            last_step = hands[MAX_HANDS + waiting]["last_step"]
        second, position = position, position + 1

    if paused:
        return Outcome(0.0, steps, played, waiting, position, False)
    drawn_to, taken = _play_dealer(house, dealer, cards, position)
    for index in range(played):
        done = hands[index]
        won = done["stake"] * payoff(house, done["hand"], done["natural"], drawn_to, dealer_natural)
        done["result"] = surrender_payoff(dealer_natural) if done["surrendered"] else won
        episode[done["last_step"]]["reward"] += done["result"]
        result += done["result"]
    # With no hand left to beat, the dealer's draws changed nothing and stay in the shoe.
    return Outcome(result, steps, played, 0, position + taken * dealer_must_play, True)


def _decide(
    setup: Setup, choose: Choose[Player], player: Player, step: int, state: int, legal: int
) -> int:
    if step == 0 and setup.first_move != NO_MOVE:
        return setup.first_move
    return choose(player, state, legal)


def _play_dealer(house: House, dealer: int, cards: Any, position: int) -> tuple[int, int]:
    """The dealer's final hand, and how many cards it took."""
    draws = 0
    while True:
        for _ in range(3):
            draws += dealer_hits(house.hit_soft_17, dealer)
            dealer = int(AFTER_OFFER[int(house.hit_soft_17), dealer, cards[position]])
            position += 1
        if not dealer_hits(house.hit_soft_17, dealer):
            return dealer, draws
