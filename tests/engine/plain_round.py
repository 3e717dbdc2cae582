"""A casino round written the obvious way, sharing no logic with the engine, to check it."""

from fractions import Fraction

from engine.game.moves import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER

DOUBLES = {"9-11": (9, 10, 11), "9-10": (9, 10), "10-11": (10, 11), "none": ()}


def count(cards):
    """The total, and whether an ace counts 11 in it."""
    low = sum(1 if card == 11 else card for card in cards)
    return (low + 10, True) if 11 in cards and low <= 11 else (low, False)


class PlainRound:
    def __init__(self, rules, values, spare, choose):
        self.rules, self.shoe, self.spare, self.choose = rules, iter(values), spare, choose
        hole, self.up, *held = (next(self.shoe) for _ in range(4))
        self.dealer, self.hand_count = [self.up, hole], 1
        self.steps, self.hands, self.results, self.insurance = [], [], [], None
        self.dealer_natural, self.natural = count(self.dealer)[0] == 21, count(held)[0] == 21
        offered = rules.insurance and self.up == 11 and spare >= 0.5
        if offered and self.ask(held, [DECLINE, INSURE], -1) == INSURE:
            self.spare -= 0.5
            self.insurance = self.steps[0]["reward"] = 1 if self.dealer_natural else -0.5
        self.play(held, -1)
        if not self.natural and any(count(h)[0] <= 21 and m != SURRENDER for h, m, _ in self.hands):
            while count(self.dealer) < (17, False) or (
                rules.hit_soft_17 and count(self.dealer) == (17, True)
            ):
                self.dealer.append(next(self.shoe))
        for cards, move, step in self.hands:
            self.results.append(self.won(count(cards)[0], move) * (2 if move == DOUBLE else 1))
            if step >= 0:
                self.steps[step]["reward"] += self.results[-1]
        if rules.original_bets_only and self.dealer_natural and self.results[0] <= -1:
            self.results = [-1] + [0] * (len(self.hands) - 1)
            for step in self.steps:
                step["reward"] += step["move"] in (DOUBLE, SPLIT)

    def ask(self, cards, legal, parent):
        move = self.choose(legal)
        step = {"cards": tuple(cards), "legal": legal, "move": move, "parent": parent, "reward": 0}
        self.steps.append(step | {"hand_count": self.hand_count})
        return move

    def legal(self, cards):
        rules, total, split = self.rules, count(cards)[0], self.hand_count > 1
        if total >= 21 or (rules.peek and self.dealer_natural):
            return []
        ace, opening = split and cards[0] == 11, len(cards) == 2
        paid = opening and self.spare >= 1
        doubles = rules.double == "any" or total in DOUBLES[rules.double]
        pair = cards[0] == cards[1] and self.hand_count < rules.max_hands
        surrenders = rules.surrender and (rules.surrender, self.up) != ("early-10", 11)
        allowed = {
            HIT: not ace or rules.hit_split_aces,
            DOUBLE: paid and doubles and not ace and (not split or rules.double_after_split),
            SPLIT: paid and pair and (not ace or rules.resplit_aces),
            SURRENDER: opening and surrenders and not split,
        }
        moves = [move for move, may in allowed.items() if may]
        return [STAND, *moves] if moves else []

    def play(self, cards, step):
        move = HIT
        while move == HIT and (legal := self.legal(cards)):
            move, step = self.ask(cards, legal, step), len(self.steps) - 1
            self.spare -= move in (DOUBLE, SPLIT)
            if move in (HIT, DOUBLE):
                cards = [*cards, next(self.shoe)]
        if move == SPLIT:
            self.hand_count += 1
            for card in cards:
                self.play([card, next(self.shoe)], step)
        else:
            self.hands.append((cards, move, step))

    def won(self, total, move):
        dealer = count(self.dealer)[0]
        if move == SURRENDER and self.rules.surrender in ("early", "early-10"):
            return Fraction(-1, 2)
        if self.dealer_natural:
            return 0 if self.natural else -1
        if self.natural:
            return self.rules.blackjack_pays
        if move == SURRENDER:
            return Fraction(-1, 2)
        return -1 if total > 21 else 1 if dealer > 21 else (total > dealer) - (total < dealer)
