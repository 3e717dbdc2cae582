"""The lessons' numbers, each found again by a second route."""

from collections import defaultdict

import numpy as np
import pytest

from engine.charts.chart import open_cells_of
from engine.game.cards import parse_cards
from engine.game.hands import SOFT
from engine.game.moves import HIT, STAND, parse_moves
from engine.game.playback import replay
from engine.game.rules import PRESETS, TEXTBOOK
from engine.game.states import DRAWN, cell_of, holds_naturals, state_at
from engine.learning.estimates import ActionValues, Outcomes
from engine.learning.methods import control_methods
from engine.learning.runtime.game_agent import Prediction
from engine.learning.settings import Settings
from engine.lessons.prediction import POLICY, average_partial_returns, average_returns, exact_values
from engine.lessons.ratio import WorkedRatio
from engine.lessons.temporal_difference import RUNS, Rivalry
from engine.lessons.your_hand import beginner, changes_from
from tests.engine.plain_solver import PlainSolver, total_of

HARD_14, HARD_20 = cell_of(14, 9), cell_of(20, 9)


def played(rules, *texts):
    return replay(rules, *map(parse_cards, texts[:3]), parse_moves(texts[3]))


WON = played(TEXTBOOK, "T,4", "9,T", "6", "hit,stand")


def test_one_won_hand_gives_both_of_its_states_one_visit_and_value_one():
    assert [
        (c.state, c.move, (c.visits, c.update.visits), (c.value, c.update.after))
        for c in changes_from(WON, beginner())
    ] == [(HARD_14, HIT, (0, 1), (0, 1)), (HARD_20, STAND, (0, 1), (0, 1))]


@pytest.mark.parametrize(
    ("method", "target", "step_size"),
    [
        ("epsilon-soft", 1, 1 / 4),
        ("adaptive", 1, 2 / (3 + 2)),  # its returns now weigh 2
        ("off-policy", 1, (1 / 0.9) / (3 + 1 / 0.9)),  # b stands on 20 with chance 0.9
        ("sarsa", 0.5, 1 / 4),
        ("expected-sarsa", 0.9 * 0.5 + 0.1 * -1, 1 / 4),
        ("q-learning", 0.5, 1 / 4),
    ],
)
def test_your_hand_is_learned_by_the_agents_own_method(method, target, step_size):
    entries = beginner().entries
    entries["visits"], entries["weight"] = 3, 3
    entries["value"][HARD_20, [STAND, HIT]] = 0.5, -1
    untouched = entries.copy()
    known = ActionValues(Settings(method=method), entries, 0, 0, Outcomes(), epsilon=0.2, weight=2)
    hit = changes_from(WON, known)[0].update
    assert (hit.target, hit.step_size) == pytest.approx((target, step_size))
    assert np.array_equal(entries, untouched)


@pytest.mark.parametrize("method", control_methods())
def test_every_method_can_learn_from_a_split_with_insurance(method):
    rules = PRESETS["vegas-strip"]
    hand = played(rules, "8,8", "A,7", "3,T,2,5", "insure,split,double,hit,stand")
    known = ActionValues(Settings(rules, method), beginner().entries, 0, 0, Outcomes(), 0.1)
    updates = [change.update for change in changes_from(hand, known) if change.update]
    assert updates and np.isfinite(updates).all()


def episodes_of(seed, count):
    """Stick-on-20's, as lists of (state, reward)."""
    agent = Prediction(Settings(seed=seed), POLICY)
    watch = agent.workspace.watch[0]
    watch["on"] = True
    for _ in range(count):
        agent.advance(1)
        yield agent.workspace.episode[: watch["steps"]][["state", "reward"]].tolist()


def test_the_right_and_wrong_values_are_those_of_the_loops_that_a_student_writes():
    right, wrong = defaultdict(list), defaultdict(list)
    for episode in episodes_of(3, 1000):
        g = 0
        for state, reward in episode:
            g += reward
            wrong[state].append(g)
        for state, _ in episode:
            right[state].append(g)
    for lists, values in (right, average_returns), (wrong, average_partial_returns):
        found = values(3, 1000)
        assert np.isfinite(found).sum() == len(lists)
        assert found[list(lists)] == pytest.approx([np.mean(each) for each in lists.values()])


def test_the_right_values_tend_to_the_exact_and_the_wrong_to_the_chance_of_busting():
    solver = PlainSolver(TEXTBOOK, 10, lambda hand, _: "hit" if total_of(hand) < 20 else "stand")
    exact = [solver.value((card, 10), ()) for card in range(2, 11)]
    cells = [cell_of(total, 10) for total in range(12, 21)]
    assert exact_values()[cells] == pytest.approx(exact)
    assert average_returns(1, 500_000)[cells] == pytest.approx(exact, abs=0.02)
    busts = [-(total - 8) / 13 for total in range(12, 20)]
    assert average_partial_returns(1, 500_000)[cells] == pytest.approx(
        [*busts, exact[-1]], abs=0.02
    )


@pytest.mark.parametrize("strays", [False, True])
def test_the_worked_ratio_is_the_product_from_each_move_to_the_end(strays):
    for seed in range(10):
        worked = WorkedRatio.find(seed, strays)
        cards, moves = [card.value for card in worked.played.hands[0].cards], worked.played.moves
        agrees = [(total_of(tuple(cards[: t + 2])) < 20) == (m == HIT) for t, m in enumerate(moves)]
        assert [(f.pi, f.b, f.rho) for f in worked.factors] == [
            (agrees[t], 0.5, all(agrees[t:]) * 2 ** len(agrees[t:])) for t in range(len(moves))
        ]
        assert worked.factors[0].state == cell_of(SOFT + 13, 2) and all(agrees) != strays


def test_the_rivals_errors_and_targets_are_those_of_the_books_two_equations():
    rivalry, errors = Rivalry.run(0, 300, alpha=0.1), []
    exact, cells = exact_values(), open_cells_of(TEXTBOOK)
    for seed in range(RUNS):
        mc, td = np.zeros((2, len(exact)))
        for episode in episodes_of(seed, 300):
            states, g = [state for state, _ in episode], episode[-1][1]
            mc[states] += 0.1 * (g - mc[states])
            # A drawn soft 21 is no natural, so TD looks ahead to an entry of its own.
            ahead = [state_at(s, DRAWN) if holds_naturals(s) else s for s in states[1:]]
            targets = np.append(td[ahead], g)
            for state, twin, target in zip(states, states[:1] + ahead, targets, strict=True):
                td[[state, twin]] += 0.1 * (target - td[[state, twin]])
        errors.append([np.sqrt(np.nanmean((v - exact)[cells] ** 2)) for v in (mc, td)])
    assert rivalry.errors[:, -1] == pytest.approx(np.mean(errors, axis=0))
    states, g = rivalry.hand.episode["state"], float(rivalry.hand.result)
    returns, guesses = ([update.target for update in each] for each in rivalry.updates)
    assert returns == pytest.approx([g] * len(states))
    assert guesses == pytest.approx([*td[states[1:]], g])


def test_td_fares_as_the_lesson_says():
    mc, td = Rivalry.run(1, 100_000, alpha=None).errors
    assert (td < mc).all() and td[-1] < 0.7 * mc[-1]
    mc, td = Rivalry.run(1, 100_000, alpha=0.1).errors
    assert td[0] > mc[0] and td[-1] < 0.8 * mc[-1]
