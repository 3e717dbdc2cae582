"""The solver's account of counting: what each card is worth, and a system's indices."""

import threading
from functools import lru_cache

import numpy as np

from engine.charts.chart import Chart
from engine.charts.deviations import ValuesByCount, likely_counts, worthwhile_indices
from engine.charts.systems import DECK_SIZE, SHARES, Index, System, Tags, correlation, size_of
from engine.game.cards import ACE, TEN, index_of
from engine.game.cards_left import check_finite
from engine.game.holdings import ONE_OF, TWO_CARD_HOLDINGS, Floats, deal_chances, fresh_shoe
from engine.game.moves import MOVE_NAMES
from engine.game.rules import Rules
from engine.game.states import INSURANCE_STATE, STATE_COUNT
from engine.solver.evaluation import Evaluation
from engine.solver.graph import graph_of
from engine.solver.optimal import optimal_chart, solve_graph

RAMP_SHARE = 4  # the rounds that score a ramp, for each that goes to choosing it
# The average shoes that are solved: by what part of its share a card with a typical tag is short.
# For Hi-Lo they are true counts of 0, ±2.5, ±5, ±8.5 and ±15.
_TILTS = (0.0, 0.055, 0.11, 0.187, 0.33)
_SCARCEST = 0.1  # of a card's share, however large its tag
_working = threading.Lock()


def check_countable(rules: Rules) -> None:
    check_finite(rules, "there is nothing to count")


def _removal_effects(rules: Rules, chart: Chart | None) -> Floats:
    shoes = [None, *(fresh_shoe(rules) - ONE_OF)]
    full, *less = (Evaluation(graph_of(rules, shoe), chart).expected_return for shoe in shoes)
    effects: Floats = np.array(less) - full
    effects.flags.writeable = False  # every caller is given this one
    return effects


_cached_effects = lru_cache(maxsize=16)(_removal_effects)


def removal_effects(rules: Rules, chart: Chart | None = None) -> Floats:
    """By card: the change in a round's return when one leaves the full shoe.

    That is with the best play for the very cards held, or else with a fixed chart.
    """
    check_countable(rules)
    with _working:
        return _cached_effects(rules, chart)


def insurance_correlation(tags: Tags) -> float:
    """Insurance is a bet on tens alone."""
    return correlation(tags, -ONE_OF[index_of(TEN)])


def average_shoe(rules: Rules, tags: Tags, tilt: float) -> Floats:
    """A shoe of full size, with each card short in proportion to its tag.

    The unseen cards are a random part of the full shoe less the cards on the table. So at any depth
    those cards shift the odds as they would in a full shoe, and a smaller one overstates them.
    """
    shares = SHARES * np.maximum(1 - tilt * np.array(tags) / size_of(tags), _SCARCEST)
    return np.asarray(shares / shares.sum() * rules.shoe_size)


def _mean_counts(best: Evaluation, tags: Tags) -> Floats:
    """By state, the true count at the decision, when the hand and the up card have been seen."""
    graph, by_card = best.graph, np.array(tags, np.float64)
    running = (graph.removed @ by_card - graph.shoe @ by_card)[:, None] + by_card
    counts = running * DECK_SIZE / (graph.shoe.sum() - graph.removed.sum(axis=1) - 1)[:, None]
    means, ace = graph.mean_by_state(counts, best.arrivals), index_of(ACE)
    offered = deal_chances(graph.rules, graph.holdings, graph.shoe, TWO_CARD_HOLDINGS)[:, ace]
    means[INSURANCE_STATE] = np.average(counts[graph.roots, ace], weights=offered)
    return means


def _frequency(best: Evaluation) -> Floats:
    """By state, how often a round has a decision there."""
    graph = best.graph
    asked = best.arrivals * graph.decides[:, None]
    frequency = np.bincount(graph.state.ravel(), asked.ravel(), STATE_COUNT) * best.reached
    frequency[INSURANCE_STATE] = SHARES[index_of(ACE)] * graph.house.insurance
    return np.asarray(frequency)


def _through(counts: Floats, known: Floats, q: Floats) -> Floats:
    """[move, count], on the lines that join q[shoe, move] at the `known` counts, and beyond."""
    solved = np.flatnonzero(~np.isnan(known))
    if len(solved) == 1:
        return np.repeat(q[solved].T, len(counts), axis=1)
    solved = solved[np.argsort(known[solved])]
    upper = np.searchsorted(known[solved], counts).clip(1, len(solved) - 1)
    low, high = solved[upper - 1], solved[upper]
    part = (counts - known[low]) / (known[high] - known[low])
    return np.asarray(q[low].T * (1 - part) + q[high].T * part)


def values_by_count(rules: Rules, tags: Tags, counts: Floats) -> ValuesByCount:
    """Each move's value at these true counts, with the best chart for that count after it."""

    def solved(tilt: float, start: Chart) -> tuple[Chart, Floats]:
        """Only these leave it: one shoe's solution takes 25 MB."""
        best = solve_graph(graph_of(rules, average_shoe(rules, tags, tilt)), start=start)
        known.append(_mean_counts(best, tags))
        q.append(best.dealt.q)
        return best.played_chart, _frequency(best)

    known: list[Floats] = []
    q: list[Floats] = []
    level, frequency = solved(_TILTS[0], optimal_chart(rules))
    for sign in (-1, 1):
        chart = level
        for tilt in _TILTS[1:]:
            chart, _ = solved(sign * tilt, chart)
    states = np.flatnonzero(frequency > 0)
    legal = ~np.isnan(q[0][states]) @ (1 << np.arange(len(MOVE_NAMES)))
    at, values = np.array(known), np.nan_to_num(q)
    lines = [_through(counts, at[:, state], values[:, state]) for state in states]
    return ValuesByCount(states, legal, frequency[states], np.array(lines))


@lru_cache(maxsize=32)
def _cached_indices(rules: Rules, tags: Tags) -> tuple[Index, ...]:
    likely = likely_counts(rules, tags)
    values = values_by_count(rules, tags, likely.counts)
    return worthwhile_indices(values, likely, optimal_chart(rules))


def exact_indices(rules: Rules, tags: Tags) -> tuple[Index, ...]:
    """Every worthwhile index for balanced tags, most valuable first."""
    check_countable(rules)
    with _working:
        return _cached_indices(rules, tuple(tags))


def indices_of(system: System, rules: Rules) -> tuple[Index, ...]:
    """Its own, or else the solver's."""
    return exact_indices(rules, system.tags) if system.indices is None else system.indices
