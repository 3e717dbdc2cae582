"""Exploring starts: real cards that put the player in each state, and a first move for each."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.game.cards import ACE, VALUES
from engine.game.episode import Records
from engine.game.hands import BLACKJACK, INSURANCE_STATE, STATE_COUNT
from engine.game.holdings import Floats, Ints, all_holdings, deal_chances
from engine.game.house import drawn_moves, house_of, opening_moves, state_of
from engine.game.moves import INSURANCE_ANSWERS, MOVE_NAMES, SPLIT, allows
from engine.game.rules import Rules

_MAX_CARDS = 7
_RARE = 0.002  # hands with a smaller share of their state are left out

START = np.dtype(
    [
        ("cards", np.uint8, _MAX_CARDS + 1),  # a player's card, the up card, the player's others
        ("size", np.int64),
        ("state", np.int64),
        ("legal", np.int64),
        ("barred", np.int64),
        ("move", np.int64),
        ("share", np.float64),  # of its state's hands
        ("repeats", np.int64),
        ("played", np.int64),
    ]
)


@dataclass(frozen=True, eq=False)
class Starts:
    starts: Records  # one for each hand, up card and first move
    states: Ints  # every state that has a decision
    legal: Ints  # by state
    frequency: Floats  # by state: how often it is dealt to a player who always hits

    def plan(self, emphasis: Floats, episodes: int, rng: np.random.RandomState) -> Records:
        """Random starts for some episodes, with chances in proportion to emphasis[state, move].

        Equal starts are played in a row, which saves stacking the shoe for each.
        """
        chances = self.starts["share"] * emphasis[self.starts["state"], self.starts["move"]]
        repeats = rng.multinomial(episodes, chances / chances.sum())
        chosen = rng.permutation(np.flatnonzero(repeats))
        plan = self.starts.take(chosen)
        plan["repeats"] = repeats[chosen]
        return plan


def _hands(rules: Rules) -> Records:
    """Every hand that has a decision, against each up card; `share` is its chance for now."""
    house, holdings = house_of(rules), all_holdings(by_total=not rules.shoe_size)
    chances = deal_chances(rules, all_holdings())
    if not rules.shoe_size:  # pool the drawn hands of each total
        every = all_holdings()
        same = (every.hand == holdings.hand[55:, None]) & (every.size > 2)
        chances = np.vstack([chances[:55], same @ chances])
    rows, weights = [], []
    for index in np.flatnonzero(holdings.size <= _MAX_CARDS):
        cards, hand = np.repeat(VALUES, holdings.held[index]).tolist(), int(holdings.hand[index])
        dealt = len(cards) == 2
        legal = (
            opening_moves(house, hand, cards[0], cards[1], 1) if dealt else drawn_moves(house, hand)
        )
        if not legal or (dealt and hand == BLACKJACK):
            continue
        variants = [(state_of(house, hand, len(cards), cards[0], 2, legal), legal)]
        if allows(legal, SPLIT) and cards[0] in (2, 10, ACE):  # totals that only a pair makes
            variants.append((state_of(house, hand, 2, 0, 2, 0), legal & ~(1 << SPLIT)))
        if dealt and house.insurance:
            variants.append((INSURANCE_STATE, INSURANCE_ANSWERS))
        stack = [cards[0], 0, *cards[1:], *[0] * (_MAX_CARDS - len(cards))]
        for state, moves in variants:
            barred = 0 if state == INSURANCE_STATE else ~moves & (INSURANCE_ANSWERS | 1 << SPLIT)
            rows.append((stack, len(cards), state, moves, barred, 0, 0, 0, 0))
            weights.append(chances[index])
    hands = np.repeat(np.array(rows, START), len(VALUES))
    ups = np.tile(VALUES, len(rows))
    hands["cards"][:, 1], hands["share"] = ups, np.ravel(weights)
    insurance = hands["state"] == INSURANCE_STATE
    hands["state"] += np.where(insurance, 0, ups - 2)
    return hands.compress(~insurance | (ups == ACE))


@lru_cache(maxsize=4)
def starts_of(rules: Rules) -> Starts:
    hands = _hands(rules)
    frequency = np.bincount(hands["state"], hands["share"], STATE_COUNT).astype(np.float64)
    # order_chances gives cards that the shoe does not hold a vanishing chance rather than none.
    hands = hands[hands["share"] > np.maximum(_RARE * frequency[hands["state"]], 1e-15)]
    if not rules.shoe_size:  # all hands of a state play alike
        hands = hands[np.unique(hands["state"], return_index=True)[1]]
    hands["share"] /= np.bincount(hands["state"], hands["share"])[hands["state"]]
    legal = np.zeros(STATE_COUNT, np.int64)
    legal[hands["state"]] = hands["legal"]
    which, moves = np.nonzero(hands["legal"][:, None] >> np.arange(len(MOVE_NAMES)) & 1)
    starts = hands[which]
    starts["move"] = moves
    return Starts(starts, np.flatnonzero(legal), legal, frequency * (legal > 0))
