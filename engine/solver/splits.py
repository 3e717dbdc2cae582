"""The value of a split, as a weighted sum of the values of single hands.

Cards that other hands draw at random change nothing on average, so only their second cards
matter: pair card or not. Writing "not" as "any card − a pair card" leaves terms of the form
P(k more pair cards went elsewhere) × the value of one hand with those k removed.

The weights are exact. In a small or lopsided shoe the graph solves every k. In any other it solves
k = 0 and 1, and values for larger k continue that line: an approximation, whose size
docs/methods.md gives.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import comb

import numpy as np

from engine.game.cards import VALUES
from engine.game.holdings import ONE_OF, Floats, Ints, draw_chances
from engine.game.round import MAX_HANDS
from engine.solver.graph import Graph

# What a hand's second card was.
OTHER, STUCK, KEPT = range(3)  # not a pair card; one that cannot be split; one that was not
KINDS = (OTHER, STUCK, KEPT)
# The entry after the ten second cards: the pair card again, with a split on offer.
PAIRED_AGAIN = len(VALUES)
MAX_REMOVED = 2 * (MAX_HANDS - 1)  # k stays below the cards that the other hands start with
_CARDS = np.arange(len(VALUES))

Hands = tuple[tuple[int, int], ...]  # (second card, how many resplits deep)


def _deals(pending: tuple[int, ...], room: int, done: Hands = ()) -> Iterator[Hands]:
    """Every way that the pending hands can get their second cards."""
    if not pending:
        yield done
        return
    depth, rest = pending[0], pending[1:]
    for kind in (OTHER, KEPT if room else STUCK):
        yield from _deals(rest, room, (*done, (kind, depth)))
    if room:
        yield from _deals((depth + 1, depth + 1, *rest), room - 1, done)


@cache
def _terms(max_hands: int, pending: int) -> Counter[tuple[int, int, int, int, int]]:
    """Multiples of each (second card, pair cards elsewhere, resplits, others kept, depth)."""
    terms: Counter[tuple[int, int, int, int, int]] = Counter()
    for hands in _deals((0,) * pending, max_hands - pending):
        resplits = len(hands) - pending
        for kind, depth in hands:
            others = Counter(each for each, _ in hands) - Counter([kind])
            pair_cards = resplits + others[STUCK] + others[KEPT]
            for taken in range(others[OTHER] + 1):
                key = (kind, pair_cards + taken, resplits, others[KEPT], depth)
                terms[key] += (-1) ** taken * comb(others[OTHER], taken)
    return terms


def _part_of_added_bets(depth: int, gamma: float) -> float:
    """Each split adds a bet, half for either hand, and a resplit halves that hand's part again."""
    return sum(gamma**split / 2 ** (depth - split + 1) for split in range(depth + 1))


def split_positions(graph: Graph) -> Ints:
    """[pair, depth, second card]: a split hand's first position, PAIRED_AGAIN included."""
    depths = range(graph.depths)
    blocks = np.array([[[graph.split_block(pair, depth)] for depth in depths] for pair in VALUES])
    holdings = graph.holdings.two_cards[:, None, :]
    kept = graph.first[blocks, holdings[_CARDS, :, _CARDS][..., None]]
    return np.concatenate([graph.last[blocks, holdings], kept], axis=2)


def split_shares(
    graph: Graph,
    resplit: Floats,
    gamma: float,
    max_hands: int,
    pending: int = 2,
    *,
    of_bets: bool = False,
) -> Floats:
    """[pair, depth, second card, up card]: the weight of each of `split_positions`.

    `pending` hands of one card may grow to `max_hands`, and `resplit[pair, up]` is the chance that
    a pair is split again. A KEPT hand's weight leaves out its own chance of being kept, which
    belongs to its value. With `of_bets`, a hand counts not once but as its part of the bets that
    the splits added.
    """
    removed = (2 + np.arange(MAX_REMOVED))[:, None, None] * ONE_OF  # the pair, and k more
    draws = draw_chances(graph.rules, removed.reshape(-1, len(VALUES)), graph.shoe, graph.ups)
    draws = draws.reshape(MAX_REMOVED, len(VALUES), len(VALUES), -1)  # [k, pair, card, up]
    again = draws[:, _CARDS, _CARDS]  # [k, pair, up]: the chance of one more pair card
    elsewhere = np.cumprod([np.ones_like(resplit), *again[:-1]], axis=0)  # and of k in a row

    weights = np.zeros((len(KINDS), *again.shape))
    for (kind, k, resplits, kept, depth), multiple in _terms(max_hands, pending).items():
        counted = _part_of_added_bets(depth, gamma) if of_bets else gamma**depth
        weights[kind, k] += multiple * counted * resplit**resplits * (1 - resplit) ** kept
    weights *= elsewhere
    shares = weights[OTHER][:, :, None] * draws
    shares[:, _CARDS, _CARDS] = weights[STUCK] * again
    shares = np.concatenate([shares, (weights[KEPT] * again)[:, :, None]], axis=2)

    # [k, depth]: the value with k removed, in terms of the depths that were solved.
    blend = np.eye(MAX_REMOVED, graph.depths)
    for k in range(graph.depths, MAX_REMOVED):
        blend[k] = 2 * blend[k - 1] - blend[k - 2] if graph.depths > 1 else 1
    return np.asarray(np.einsum("kpcu,kd->pdcu", shares, blend))
