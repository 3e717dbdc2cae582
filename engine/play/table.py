"""The table where a person plays: a shoe of real cards, a bankroll and a tally."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from engine.charts.systems import Tags
from engine.common.errors import InputError
from engine.game.cards import DECK, MAX_ROUND_CARDS, Card, index_of
from engine.game.cards_left import CardsLeft, check_supply
from engine.game.holdings import fresh_shoe, set_of
from engine.game.house import house_of
from engine.game.money import STARTING_BANKROLL, USUAL_BET, Limits
from engine.game.moves import DECLINE, DOUBLE, INSURE, SPLIT
from engine.game.playback import Round, play
from engine.game.rng import Stream, new_rng, wrapping
from engine.game.round import AMPLE_BETS, INSURANCE_BET
from engine.game.rules import Rules
from engine.game.shoe import DECK_VALUES, add_discards, needs_shuffle, shuffle, unshuffled_shoe
from engine.game.stakes import insurance_is_even_money, stake_of
from engine.game.states import INSURANCE_STATE
from engine.play.unseen import count_of, unseen_in


def _asked(played: Round) -> list[tuple[bool, tuple[int, ...], int]]:
    """What each question so far was about, whatever moves it offered."""
    questions = [*(question for question, _ in played.decisions), played.question]
    return [(q.state == INSURANCE_STATE, q.cards, q.hand_count) for q in questions if q]


def _first_of(cards: Sequence[Card], counts: Iterable[int]) -> list[Card]:
    """So many of each value."""
    room, found = list(counts), []
    for card in cards:
        room[index_of(card.value)] -= 1
        found += [card] * bool(room[index_of(card.value)] >= 0)
    return found


def arranged_cards(
    rules: Rules,
    seed: int,
    player: Sequence[Card],
    dealer: Sequence[Card],
    draws: Sequence[Card],
    left: CardsLeft | None = None,
) -> tuple[Card, ...]:
    """Cards for a hand that someone sets up; whatever they leave open is random."""
    for name, cards in (("player", player), ("dealer", dealer)):
        if len(cards) > 2:
            raise InputError(f"the {name} starts with two cards, not {len(cards)}; use --draw")
    given = set_of([card.value for card in (*player, *dealer, *draws)])
    check_supply(rules, given.tolist(), shoe=None if left is None else np.array(left))
    if left is not None and sum(left) < 4 + len(draws):
        raise InputError(f"the deal takes {4 + len(draws)} cards, but the shoe holds {sum(left)}")
    rest = list(DECK * (rules.shoe_size // len(DECK) or 16))
    (luck := random.Random(seed)).shuffle(rest)

    def taken(card: Card) -> Card:
        """The shoe's nearest card: it may have no more of that suit, or even of that rank."""
        found = max(rest, key=lambda c: (c == card, c.rank == card.rank, c.value == card.value))
        if rules.shoe_size:
            rest.remove(found)
        return found

    own, shown, later = ([taken(card) for card in cards] for cards in (player, dealer, draws))
    if left is not None:
        rest = _first_of(rest, left - given)
        luck.shuffle(rest)  # or the scarce values would all come early
    for cards in (own, shown):
        cards += [rest.pop() for _ in range(2 - len(cards))]
    return (*reversed(shown), *own, *later, *rest)[:MAX_ROUND_CARDS]


class Table:
    """Money is in play only under casino rules; in Gymnasium's game every bet is 1.

    `bankroll` is the money that this table may use, its own stake included.
    """

    def __init__(self, rules: Rules, seed: int, bankroll: Fraction | None = None) -> None:
        self.rules, self._house = rules, house_of(rules)
        self._shoe = unshuffled_shoe(
            self._house, new_rng(seed, Stream.TABLE), np.arange(len(DECK), dtype=np.uint8)
        )
        self.bankroll = Fraction(STARTING_BANKROLL) if bankroll is None else bankroll
        self.limits = Limits()
        self.next_bet = USUAL_BET if rules.casino else 1
        self.bet = self.next_bet
        self.tally: Counter[int] = Counter()  # by the sign of the result
        self.just_shuffled, self.shuffles = False, 0
        self.rounds = self.rounds_of_shoe = 0  # dealt in all, and since the shuffle
        self.from_shoe = False
        self.left: CardsLeft | None = None  # before this round's deal, if that is known
        self._start, self._stacked, self._seed = 0, False, seed
        self.round: Round

    @property
    def broke(self) -> bool:
        return self.rules.casino and self.bankroll < self.limits.minimum

    def choose_bet(self, bet: int) -> None:
        """Or the nearest below it that can be made."""
        self.next_bet = self._affordable(bet)

    def change_bet(self, step: int, ramp: Sequence[int] = ()) -> None:
        """Up (+1) or down (-1) to the ramp's next bet, or else the next whole unit.

        Under one unit, it goes by the minimum.
        """
        bet, unit = self.next_bet, self.limits.unit
        size = self.limits.minimum if bet + step < unit else unit
        plain = (bet // size + 1) * size if step > 0 else (bet - 1) // size * size
        ahead = [each for each in ramp if (each - bet) * step > 0]
        self.choose_bet(min(ahead, key=lambda each: abs(each - bet), default=plain))

    def _affordable(self, bet: int) -> int:
        return self.limits.nearest(bet, self.bankroll) if self.rules.casino else 1

    def rebuy(self) -> None:
        self.bankroll = Fraction(self.limits.buy_in)
        self.choose_bet(USUAL_BET)

    def stack(self, left: CardsLeft, top: Sequence[Card] = ()) -> None:
        """Make these the cards left, with `top` first. A round is dealt even past the cut card."""
        whole, luck = Counter(DECK * (self.rules.shoe_size // len(DECK))), random.Random(self._seed)
        others = list((whole - Counter(top)).elements())
        luck.shuffle(others)
        rest = _first_of(others, left - set_of([card.value for card in top]))
        luck.shuffle(rest)
        gone = list((Counter(others) - Counter(rest)).elements())
        self._shoe.cards[: whole.total()] = [DECK.index(card) for card in (*gone, *top, *rest)]
        self._shoe.position[0], self._stacked = len(gone), True

    @property
    def stacked(self) -> bool:
        """Whether the next deal is from a shoe that was set up."""
        return self._stacked or (self.from_shoe and not self.shuffles and not self.cut_card_is_out)

    @property
    def cut_card_is_out(self) -> bool:
        """So the next deal is from a fresh shoe."""
        return needs_shuffle(self._house, int(self._shoe.position[0])) and not self._stacked

    def deal(self) -> Round:
        shoe, size = self._shoe, self.rules.shoe_size
        self._start = int(shoe.position[0])
        self.just_shuffled, self._stacked = self.cut_card_is_out, False
        self.shuffles += self.just_shuffled
        self.rounds += 1
        self.rounds_of_shoe = 1 if self.just_shuffled else self.rounds_of_shoe + 1
        with wrapping():
            if self.just_shuffled:
                shuffle(self._house, shoe, 0, self._start)
                self._start = shoe.position[0] = 0
            if size and size - self._start < MAX_ROUND_CARDS:
                add_discards(self._house, shoe, self._start)
        upcoming = shoe.cards[self._start :][: min(MAX_ROUND_CARDS, size or MAX_ROUND_CARDS)]
        self.lay([DECK[index] for index in upcoming], from_shoe=True)
        if size:
            self.left = tuple(set_of(DECK_VALUES[shoe.cards[self._start : size]].tolist()).tolist())
        return self.round

    def _spare_bets(self, bet: int, cards: Sequence[Card]) -> float:
        if not self.rules.casino:
            return AMPLE_BETS
        spare = min(AMPLE_BETS, float(self.bankroll / bet - 1))
        return max(spare, INSURANCE_BET) if insurance_is_even_money(self.rules, cards) else spare

    def lay(self, cards: Sequence[Card], *, from_shoe: bool = False) -> Round:
        """Start a round with these cards, as if off the top of a shoe."""
        self.left = tuple(map(int, fresh_shoe(self.rules))) if self.rules.shoe_size else None
        bet = self.next_bet = self._affordable(self.next_bet)
        played = play(self.rules, cards, (), self._spare_bets(bet, cards))
        return self.take_up(played, bet, from_shoe)

    def resume(self, played: Round, bet: int, left: CardsLeft | None = None) -> Round:
        """Go on with a round at its own bet, whatever the limits have become.

        It is for less only if it was left before stakes were reserved.
        """
        if self.rules.casino:
            bet = max(min(bet, int(self.bankroll / stake_of(played))), 1)
        self.left = left
        self.take_up(played, bet)
        return self.fit_to_bankroll()

    def fit_to_bankroll(self) -> Round:
        """Stop offering doubles and splits whose money has since gone to another table."""
        played = self.round
        # A declined insurance must still be asked about, or the later moves would shift.
        least = max(float(stake_of(played) - 1), 0.5 * (DECLINE in played.moves))
        spare_bets = max(self._spare_bets(self.bet, played.cards), least)
        if spare_bets >= played.spare_bets:
            return played
        poorer = play(self.rules, played.cards, played.moves, spare_bets)
        return self._become(poorer) if _asked(poorer) == _asked(played) else played

    @property
    def offers_even_money(self) -> bool:
        played = self.round
        asks = played.question is not None and played.question.state == INSURANCE_STATE
        return asks and insurance_is_even_money(self.rules, played.cards)

    def affords(self, move: int) -> bool:
        extra = {DOUBLE: 1, SPLIT: 1, INSURE: 0 if self.offers_even_money else 0.5}.get(move)
        return not extra or (stake_of(self.round) + extra) * self.bet <= self.bankroll

    def take_up(self, played: Round, bet: int, from_shoe: bool = False) -> Round:
        self.bet, self.from_shoe = bet, from_shoe
        return self._become(played)

    def move(self, move: int) -> Round:
        return self._become(self.round.after(move))

    def _become(self, played: Round) -> Round:
        self.round = played
        if self.from_shoe:
            self._shoe.position[0] = self._start + played.used
        return played

    def settle(self) -> None:
        """Pay out the finished round. One that does not count is simply never settled."""
        result = self.round.result
        self.tally[(result > 0) - (result < 0)] += 1
        self.bankroll += result * self.bet * self.rules.casino
        self.next_bet = self._affordable(self.next_bet)

    @property
    def cards_dealt(self) -> int:
        """Since the last shuffle. A shoe that has not been touched counts as full."""
        position = int(self._shoe.position[0])
        return min(position, self.rules.shoe_size) if self._start or self.from_shoe else 0

    def count(self, tags: Tags) -> tuple[float, float]:
        """The running count of the cards seen since the shuffle, and that per deck unseen."""
        return count_of(tags, unseen_in(self.round, self.left)) if self.left else (0.0, 0.0)
