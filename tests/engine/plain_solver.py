"""The solver as a plain recursion, which explains the fast one and checks it.

It shares no code with it. An ace is 11, and a hand is a sorted tuple of cards. `gone` is every
card that has left the shoe, the up card too. The hole card is dealt last, which changes no chance,
and a peek is the same as counting only the deals where it makes no natural: so each value here is
the sum, over those deals, of chance × result.

It knows the textbook game, and casinos that double on any two cards and split once.
"""

from functools import cache, reduce

CARDS = range(2, 12)


def plus(cards, card):
    return tuple(sorted((*cards, card)))


@cache
def add(total, soft, card):
    total, aces = total + card, soft + (card == 11)
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0


@cache
def total_of(hand):
    return reduce(lambda so_far, card: add(*so_far, card), hand, (0, False))[0]


class PlainSolver:
    """Against one up card. `policy(hand, moves)` picks a move; with none, the best is played."""

    def __init__(self, rules, up, policy=None, shoe=None):
        self.rules, self.up, self.policy = rules, up, policy
        self.shoe = shoe or [(rules.shoe_size // 52 or 1) * (16 if c == 10 else 4) for c in CARDS]
        self.chances, self.dealer, self.value = map(cache, (self.chances, self.dealer, self.value))

    def gone(self, gone, card):
        return plus(gone, card) if self.rules.shoe_size else ()

    def chances(self, gone):
        left = {card: self.shoe[card - 2] - gone.count(card) for card in CARDS}
        return {card: number / sum(left.values()) for card, number in left.items() if number}

    def natural(self, gone):
        """The chance that the dealer has one."""
        return self.chances(gone).get(21 - self.up, 0)

    def played_on(self, gone):
        """The chance that no peek ends the round."""
        return 1 - self.natural(gone) * (self.rules.casino and self.rules.peek)

    def dealer(self, total, soft, gone, hole=False):
        """The chance of each total that a dealer who must draw ends on, naturals aside."""
        endings = dict.fromkeys(range(17, 23), 0.0)
        hits_soft_17 = self.rules.casino and self.rules.hit_soft_17
        for card, chance in self.chances(gone).items():
            now = add(total, soft, card)
            if now[0] < 17 or (now == (17, True) and hits_soft_17):
                for end, share in self.dealer(*now, self.gone(gone, card)).items():
                    endings[end] += chance * share
            elif not (hole and now[0] == 21):
                endings[min(now[0], 22)] += chance
        return endings

    def stand(self, hand, gone, split):
        total, casino = total_of(hand), self.rules.casino
        if total > 21:
            return -self.played_on(gone)
        if total == 21 and len(hand) == 2 and not split:
            return (1 - self.natural(gone)) * (float(self.rules.blackjack_pays) if casino else 1)
        endings = self.dealer(self.up, self.up == 11, gone, hole=True).items()
        won = sum(p * (1 if end > 21 else (total > end) - (total < end)) for end, p in endings)
        safe = self.rules.peek if casino else total == 21  # in the book, any 21 ties a natural
        return won if safe else won - self.natural(gone)

    def moves(self, hand, split):
        rules, moves = self.rules, ["stand", "hit"]
        if not rules.casino:
            return moves if total_of(hand) <= 21 else ["stand"]
        if total_of(hand) >= 21 or split == 11:  # a split ace gets one card
            return ["stand"]
        if len(hand) == 2:
            moves += ["double"] * (not split or rules.double_after_split)
            moves += ["split"] * (not split and hand[0] == hand[1])
            moves += ["surrender"] * (not split and rules.surrender)
        return moves

    def q(self, move, hand, gone, split=0):
        """`split` is the card that this hand was split from, if it was."""

        def after_a_card(value, hand, split):
            draws = self.chances(gone).items()
            return sum(p * value(plus(hand, c), self.gone(gone, c), split) for c, p in draws)

        if move == "hit":
            return after_a_card(self.value, hand, split)
        if move == "double":
            return 2 * after_a_card(self.stand, hand, split)
        if move == "split":  # what the other hand draws changes nothing on average
            return 2 * after_a_card(self.value, hand[:1], hand[0])
        if move == "surrender":  # a natural that was not peeked at takes the whole bet
            return -0.5 * (1 - self.natural(gone)) - self.natural(gone) * (not self.rules.peek)
        return self.stand(hand, gone, split)

    def value(self, hand, gone, split=0):
        moves = self.moves(hand, split)
        if self.policy and len(moves) > 1:
            moves = [self.policy(hand, moves)]
        return max(self.q(move, hand, gone, split) for move in moves)

    def move_values(self, hand):
        """Q of an unsplit hand's moves, given that it is played."""
        gone = self.gone(hand, self.up)
        return {
            move: self.q(move, hand, gone) / self.played_on(gone) for move in self.moves(hand, 0)
        }

    def expected_return(self, hand=()):
        """Of a round with this up card, when the player has been dealt `hand` so far."""
        gone = self.gone(hand, self.up)
        if len(hand) < 2:
            draws = self.chances(gone).items()
            return sum(p * self.expected_return(plus(hand, card)) for card, p in draws)
        lost_to_the_peek = (1 - self.played_on(gone)) * (total_of(hand) < 21)
        return self.value(hand, gone) - lost_to_the_peek
