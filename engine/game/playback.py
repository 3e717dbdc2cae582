"""A round as people see it: real cards, hands and exact results, from its cards and moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from engine.common.errors import InputError
from engine.game.cards import (
    DECK,
    MAX_ROUND_CARDS,
    TEN,
    Card,
    ranks_text,
)
from engine.game.cards_left import check_supply
from engine.game.episode import Records, new_episode
from engine.game.hands import BLACKJACK, hand_of, total_of
from engine.game.holdings import set_of
from engine.game.house import house_of
from engine.game.moves import INSURE, MOVE_NAMES, NO_MOVE, allows, moves_in
from engine.game.round import AMPLE_BETS, MAX_HANDS, Setup, new_hands, play_round
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE, cell_in


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]
    stake: int = 1
    surrendered: bool = False
    natural: bool = False
    result: Fraction | None = None  # in bets, once the round is over

    @property
    def code(self) -> int:
        return hand_of(card.value for card in self.cards)

    @property
    def total(self) -> int:
        return total_of(self.code)


@dataclass(frozen=True)
class Question:
    """A decision put to the player."""

    state: int
    legal: int
    cards: tuple[int, ...]
    up: int
    hand_count: int = 1
    waiting: int = 0  # split hands that have yet to get their second card

    @property
    def card_state(self) -> int:
        """The state as the cards alone give it, whether or not they came from a split."""
        if self.state == INSURANCE_STATE:
            return self.state
        return self.state if len(self.cards) > 2 else cell_in(self.state)


@dataclass(frozen=True, eq=False)
class Round:
    rules: Rules
    cards: tuple[Card, ...]  # the hole card, the up card, the player's two, then every draw
    spare_bets: float
    moves: tuple[int, ...]
    hands: tuple[Hand, ...]
    active: int
    dealer: Hand  # the up card first
    question: Question | None  # None once the round is over
    used: int  # how many of `cards` have been dealt
    episode: Records

    @property
    def finished(self) -> bool:
        return self.question is None

    @property
    def insurance(self) -> Fraction | None:
        """What insurance won or lost, if it was taken."""
        return _exact(self.episode[0]["reward"]) if INSURE in self.moves else None

    @property
    def result(self) -> Fraction:
        """The net win in bets."""
        return Fraction(sum(hand.result or 0 for hand in self.hands) + (self.insurance or 0))

    def after(self, move: int) -> "Round":
        if not self.question or not allows(self.question.legal, move):
            raise InputError(f"{MOVE_NAMES[move]} is not legal: {self.situation()}")
        return play(self.rules, self.cards, (*self.moves, move), self.spare_bets)

    def rewound(self, moves: int) -> "Round":
        return play(self.rules, self.cards, self.moves[:moves], self.spare_bets)

    @cached_property
    def decisions(self) -> list[tuple[Question, int]]:
        questions = [self.rewound(count).question for count in range(len(self.moves))]
        return [(asked, move) for asked, move in zip(questions, self.moves, strict=True) if asked]

    def replay_command(self, bet: int) -> str:
        draws = self.cards[4 : self.used]
        return (
            f"blackjack-tui replay {self.rules.options} --player {ranks_text(self.cards[2:4])}"
            f" --dealer {ranks_text(self.dealer.cards[:2])}"
            + (f" --draw {ranks_text(draws)}" if draws else "")
            + (f" --actions {','.join(MOVE_NAMES[m] for m in self.moves)}" if self.moves else "")
            + (f" --bet {bet}" if bet != 1 else "")
        )

    def situation(self) -> str:
        if not self.question:
            return "the round is already over"
        legal = " or ".join(MOVE_NAMES[move] for move in moves_in(self.question.legal))
        return f"{ranks_text(self.hands[self.active].cards)} can {legal}"


def _exact(bets: float) -> Fraction:
    """Results are halves or the payout ratio, whose denominator the rules keep small."""
    return Fraction(float(bets)).limit_denominator(10_000)


def play_with(
    rules: Rules,
    cards: Sequence[Card],
    choose: Callable[[int, int], int],
    spare_bets: float = AMPLE_BETS,
    *,
    as_trained: bool = False,
) -> Round:
    """Play until the round ends or `choose(state, legal)` answers NO_MOVE.

    At the table 21 stands by itself; `as_trained`, Gymnasium's game offers a move there.
    """
    padded = (*cards, *[DECK[TEN]] * (MAX_ROUND_CARDS - len(cards)))
    values = [card.value for card in padded]
    house = house_of(rules) if as_trained else house_of(rules)._replace(last_total=20)
    episode, records = new_episode(MAX_ROUND_CARDS), new_hands()
    setup = Setup(spare_bets=spare_bets)
    outcome = play_round(
        house,
        values,
        0,
        setup,
        lambda _, state, legal: choose(state, legal),
        None,
        episode,
        records,
    )
    played = records[: outcome.played]
    hands = [
        Hand(
            (padded[hand["first"]], *padded[hand["second"] : hand["end"]]),
            int(hand["stake"]),
            bool(hand["surrendered"]),
            bool(hand["natural"]),
            _exact(hand["result"]) if outcome.finished else None,
        )
        for hand in played
    ]
    waiting = records[MAX_HANDS : MAX_HANDS + outcome.waiting][::-1]
    hands += [Hand((padded[hand["first"]],)) for hand in waiting]
    steps, question = episode[: outcome.steps], None
    if not outcome.finished:
        steps, last = steps[:-1], steps[-1]
        held = tuple(card.value for card in hands[len(played) - 1].cards)
        state, legal = int(last["state"]), int(last["legal"])
        question = Question(state, legal, held, values[1], len(hands), len(waiting))
    dealer_cards = (padded[1], padded[0], *padded[played[-1]["end"] : outcome.end])
    return Round(
        rules=rules,
        cards=tuple(cards),
        spare_bets=spare_bets,
        moves=tuple(int(move) for move in steps["move"]),
        hands=tuple(hands),
        active=len(played) - 1,
        dealer=Hand(dealer_cards, natural=hand_of(values[:2]) == BLACKJACK),
        question=question,
        used=int(outcome.end),
        episode=steps,
    )


def play(
    rules: Rules,
    cards: Sequence[Card],
    moves: Sequence[int] = (),
    spare_bets: float = AMPLE_BETS,
    *,
    as_trained: bool = False,
) -> Round:
    """The round after moves that are known to be legal; `Round.after` checks one."""
    left = iter(moves)
    return play_with(
        rules, cards, lambda *_: next(left, NO_MOVE), spare_bets, as_trained=as_trained
    )


def check_shoe_holds(rules: Rules, values: Sequence[int]) -> None:
    check_supply(rules, set_of(values).tolist())


def replay(
    rules: Rules,
    player: Sequence[Card],
    dealer: Sequence[Card],
    draws: Sequence[Card] = (),
    moves: Sequence[int] = (),
) -> Round:
    """A whole round from typed cards and moves, refusing whatever could not have happened."""
    if len(player) != 2:
        raise InputError(f"the player starts with two cards, not {len(player)}")
    if len(dealer) != 2:
        raise InputError(f"the dealer needs two cards (up, then hole), not {len(dealer)}")
    played = play(rules, (dealer[1], dealer[0], *player, *draws))
    for move in moves:
        if played.used <= len(played.cards):
            played = played.after(move)
    if played.used > len(played.cards):
        raise InputError(f"too few cards: the round needs more than the {len(draws)} to draw")
    check_shoe_holds(rules, [card.value for card in played.cards[: played.used]])
    if not played.finished:
        raise InputError(f"too few moves: {played.situation()}")
    return played
