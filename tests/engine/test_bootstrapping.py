"""The values that one-step TD methods tend to."""

import numpy as np
import pytest

from engine.charts.chart import Chart
from engine.game.hands import hand_of
from engine.game.house import opening_moves, state_of
from engine.game.moves import HIT, NO_MOVE, SPLIT
from engine.game.rules import TEXTBOOK, rules_named
from engine.game.states import DRAWN, STATE_COUNT, cell_of, state_at
from engine.solver.bootstrapping import bootstrapped
from engine.solver.evaluation import Evaluation
from engine.solver.optimal import evaluate, solve

GAMMA = 0.9


def learned_off_policy(name):
    """An ε-soft target that hits a drawn 17 v 6, and the arrivals of another policy."""
    best = solve(rules_named(name))
    overrides = np.full(STATE_COUNT, NO_MOVE)
    overrides[state_at(cell_of(17, 6), DRAWN)] = HIT
    target = Evaluation(best.graph, best.chart, GAMMA, 0.2, overrides)
    return target, Evaluation(best.graph, best.chart, epsilon=0.7).arrivals


@pytest.mark.parametrize("changes", ["", " peek=false resplit_aces=true hit_split_aces=true"])
def test_with_an_infinite_casino_deck_they_are_the_true_values(changes):
    target, arrivals = learned_off_policy(f"vegas-strip decks=infinite{changes}")
    limit, true = bootstrapped(target, arrivals), target.averaged(arrivals)
    np.testing.assert_allclose(limit.v, true.v, atol=1e-12)
    np.testing.assert_allclose(limit.q, true.q, atol=1e-12)


def test_a_drawn_soft_21_gets_credit_for_the_naturals():
    target = evaluate(TEXTBOOK, Chart.stick(20), GAMMA)
    limit, true = bootstrapped(target, target.arrivals), target.dealt
    soft_21, soft_20 = (cell_of(hand_of([11, card]), 10) for card in (10, 9))
    credit = true.v[soft_21] - 0.888576  # less what a drawn 21 is worth
    assert credit > 0.02 and limit.v[soft_21] == pytest.approx(true.v[soft_21])
    gain = limit.q[soft_20, HIT] - true.q[soft_20, HIT]
    assert gain == pytest.approx(GAMMA * credit / 13, abs=1e-7)  # one card in 13 is an ace


def test_with_one_deck_no_expected_update_moves_them():
    target, arrivals = learned_off_policy("single-deck max_hands=2")
    graph, limit = target.graph, bootstrapped(target, arrivals)
    onward = np.where(graph.decides[:, None], GAMMA * limit.v[graph.state], target.v)
    after_hit = np.vstack([onward, np.full(10, -1.0)])[graph.after]
    errors = (graph.draws(slice(None)) * after_hit).sum(axis=1) - limit.q[graph.state, HIT]
    hits = arrivals * graph.allowed[HIT] != 0
    assert abs(np.bincount(graph.state[hits], (arrivals * errors)[hits])).max() < 1e-12
    assert np.nanmax(abs(limit.q - target.averaged(arrivals).q)) > 0.001

    # Each hand of a split is worth its state's V.
    house, draws, split = graph.house, graph.draws(graph.pairs)[8 - 2, :, 6 - 2], 0.0
    for card, chance in enumerate(draws, 2):
        hand = hand_of([8, card])
        state = state_of(house, hand, 8, 6, opening_moves(house, hand, 8, card, 2), False)
        split += 2 * chance * GAMMA * limit.v[state]
    assert limit.q[graph.state[graph.pairs[8 - 2], 6 - 2], SPLIT] == pytest.approx(split)
