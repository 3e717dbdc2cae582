"""Exploring starts: real cards that put the player in each state, and a first move for each.

In a finite shoe the hands of one state differ in value. So each is dealt as often as a player
who follows the learner's own chart would hold it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engine.charts.chart import MOVE_OF, Chart
from engine.game.cards import ACE, LOWEST, VALUES, index_of
from engine.game.episode import Records
from engine.game.hands import BLACKJACK
from engine.game.holdings import TWO_CARD_HOLDINGS, Floats, Ints, deal_chances, shoe_less
from engine.game.moves import HIT, INSURANCE_ANSWERS, MOVE_NAMES, SPLIT
from engine.game.positions import TRACE, UNSPLIT, Positions
from engine.game.rules import Rules
from engine.game.states import COLUMNS, INSURANCE_STATE, STATE_COUNT, cell_in

_MAX_CARDS = 8
_RARE = 0.0002  # hands with a smaller share of their state are left out
_ALWAYS_HIT = Chart.stick(22)

START = np.dtype(
    [
        ("cards", np.uint8, _MAX_CARDS + 1),  # a player's card, the up card, the player's others
        ("size", np.uint8),
        ("split_card", np.uint8),  # after a split, the pair's other card
        ("move", np.int8),
        ("moves", np.uint8),  # or several, each to be played on the same cards
        ("state", np.int32),
        ("barred", np.int32),
        ("share", np.float64),  # of its state's hands
        ("repeats", np.int64),
        ("played", np.int64),
    ],
    align=True,
)


@dataclass(frozen=True, eq=False)
class Starts:
    hands: Records  # a start for each hand and up card, as yet without a move
    states: Ints  # every state that has a decision
    legal: Ints  # by state
    frequency: Floats  # by state: how often a round comes there
    chart: Chart  # the one that brings it there

    @cached_property
    def starts(self) -> Records:
        """One for each hand, up card and first move."""
        which, moves = np.nonzero(self.allowed[self.hands["state"]])
        starts = self.hands.take(which)
        starts["move"] = moves
        return starts

    @cached_property
    def allowed(self) -> Floats:
        """[state, move]: 1 where the move is legal."""
        allowed = np.asarray(1.0 * (self.legal[:, None] >> np.arange(len(MOVE_NAMES)) & 1))
        allowed.flags.writeable = False  # every learner of these rules is given it
        return allowed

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

    def _deals(self, emphasis: Floats, episodes: float, rng: np.random.RandomState) -> Ints:
        """For each hand that is drawn: which it is, its moves and its number of deals."""
        by_move = emphasis.T.copy()  # numpy is slow to sum over a short last axis
        weight, tried = by_move.max(axis=0), by_move > 0
        deals = math.ceil(episodes * weight.sum() / (weight @ tried.sum(axis=0)))
        states = self.hands["state"]
        hands = np.flatnonzero(weight[states])
        chances = self.hands["share"][hands] * weight[states[hands]]
        repeats = rng.multinomial(deals, chances / chances.sum())
        moves = (1 << np.arange(len(tried))) @ tried
        return np.array([hands, moves[states[hands]], repeats])[:, repeats > 0]

    def plan_deals(
        self, shares: Sequence[tuple[float, Floats]], episodes: int, rng: np.random.RandomState
    ) -> Records:
        """Likewise, but a deal is for every move of its state that has some emphasis.

        Each emphasis has its share of the episodes, which are about so many in all.
        """
        wanted = [(share, emphasis) for share, emphasis in shares if emphasis.any()]
        whole = sum(share for share, _ in wanted)
        drawn = np.hstack(
            [self._deals(each, episodes * part / whole, rng) for part, each in wanted]
        )
        hands, moves, repeats = drawn.take(rng.permutation(drawn.shape[1]), axis=1)
        plan: Records = self.hands.take(hands)
        plan["moves"], plan["repeats"] = moves, repeats
        return plan


def is_playable(plan: Records, rules: Rules) -> bool:
    """Whether a plan from a file holds only starts that the shoe can deal."""
    if plan.dtype != START or plan.ndim != 1:
        return False
    dealt = np.where(np.arange(_MAX_CARDS + 1) <= plan["size"][:, None], plan["cards"], 0)
    held = (np.column_stack([dealt, plan["split_card"]])[..., None] == np.array(VALUES)).sum(axis=1)
    return bool(
        (
            (plan["size"] >= 2) & (held.sum(axis=1) == plan["size"] + 1 + (plan["split_card"] > 0))
        ).all()
        and (not rules.shoe_size or (held <= shoe_less(rules, 0 * held)).all())
        and ((plan["move"] >= 0) & (plan["move"] < len(MOVE_NAMES))).all()
        and ((plan["played"] >= 0) & (plan["played"] <= plan["repeats"])).all()
    )


@lru_cache(maxsize=1)  # a finite shoe's take about 7 MB
def _positions_of(rules: Rules) -> tuple[Positions, Floats]:
    """With the chance of each two cards and up card."""
    positions = Positions(rules, split_depths=1)
    return positions, deal_chances(rules, positions.holdings)[:TWO_CARD_HOLDINGS]


def _arrivals(positions: Positions, dealt: Floats, chart: Chart) -> Floats:
    """[position, up card]: how often the chart comes there. A split counts as two hands."""
    moves = MOVE_OF[chart.codes[cell_in(positions.state)], positions.legal]
    arrivals = np.zeros((len(moves) + 1, COLUMNS))
    arrivals[positions.last[UNSPLIT, :TWO_CARD_HOLDINGS]] = TRACE * dealt
    arrivals[positions.roots] = dealt
    if positions.depths:
        pairs, blocks = positions.pairs, [[positions.split_block(card)] for card in VALUES]
        splits = arrivals[pairs] * ((moves[pairs] == SPLIT) + TRACE)
        hands = 2 * splits[:, None] * positions.draws(pairs)  # [pair, second card, up card]
        arrivals[positions.last[blocks, positions.holdings.two_cards]] = TRACE * hands
        arrivals[positions.first[blocks, positions.holdings.two_cards]] = hands
    positions.follow_hits(arrivals, 1.0 * (moves == HIT))
    return np.asarray(arrivals[:-1] * positions.decides[:, None])


def _hands(positions: Positions, rows: Ints, columns: Ints) -> Records:
    """The starts of these positions and up cards, as yet without a share or a move."""
    holdings, which = np.unique(positions.holding[rows], return_inverse=True)
    held, hands = positions.holdings.held[holdings], np.zeros(len(rows), START)
    cards = LOWEST + (held.cumsum(axis=1)[:, None] <= np.arange(_MAX_CARDS)[:, None]).sum(axis=2)
    cards = cards[which]
    hands["size"], hands["split_card"] = held.sum(axis=1)[which], positions.split_card[rows]
    # The round takes the second card given here for the one that was split.
    swapped = cards[:, 0] == hands["split_card"]
    cards[swapped, :2] = cards[swapped, 1::-1]
    hands["cards"] = np.insert(cards, 1, columns + LOWEST, axis=1)
    hands["state"] = positions.state[rows, columns]
    hands["barred"] = INSURANCE_ANSWERS | ~positions.legal_in_full[rows, columns] & 1 << SPLIT
    return hands


def _insurance_hands(positions: Positions, dealt: Floats) -> Records:
    hands = _hands(positions, positions.roots, np.full(len(dealt), index_of(ACE)))
    hands["state"], hands["barred"], hands["share"] = INSURANCE_STATE, 0, dealt[:, index_of(ACE)]
    return hands


def _one_of_each(hands: Records, natural: Ints) -> Records:
    """With an infinite deck all hands of a state play alike, except for a natural."""
    order = np.argsort(-hands["share"], kind="stable")
    kinds = (2 * hands["state"] + natural)[order]
    _, first, kind = np.unique(kinds, return_index=True, return_inverse=True)
    kept = hands.take(order[first])
    kept["share"] = np.bincount(kind, hands["share"][order])
    return kept


def starts_for(rules: Rules, chart: Chart) -> Starts:
    positions, dealt = _positions_of(rules)
    arrivals, states = _arrivals(positions, dealt, chart), positions.state
    frequency = np.bincount(states.ravel(), arrivals.ravel(), STATE_COUNT).astype(np.float64)
    few_cards = positions.holdings.size[positions.holding, None] <= _MAX_CARDS
    rows, columns = np.nonzero((arrivals > _RARE * frequency[states]) & few_cards)
    hands, legal = _hands(positions, rows, columns), np.zeros(STATE_COUNT, np.int64)
    hands["share"] = arrivals[rows, columns]
    legal[hands["state"]] = positions.legal_in_full[rows, columns]
    if not rules.shoe_size:
        hand = positions.holdings.hand[positions.holding[rows]]
        hands = _one_of_each(hands, (hand == BLACKJACK) & (hands["size"] == 2))
    if positions.house.insurance:
        hands = np.concatenate([hands, _insurance_hands(positions, dealt)], dtype=START)
        legal[INSURANCE_STATE] = INSURANCE_ANSWERS
        frequency[INSURANCE_STATE] = dealt[:, index_of(ACE)].sum()
    hands["share"] /= np.bincount(hands["state"], hands["share"])[hands["state"]]
    # A second split follows the first, so it has no say in the chart.
    frequency[states[positions.allowed[SPLIT, :, 0] & ~positions.unsplit]] = 0
    return Starts(hands, np.flatnonzero(legal), legal, frequency, chart)


@lru_cache(maxsize=4)
def starts_of(rules: Rules) -> Starts:
    """Before anything is learned: the hands of a player who always hits."""
    return starts_for(rules, _ALWAYS_HIT)
