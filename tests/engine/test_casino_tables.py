"""Tables side by side, and what they hold as they are dealt."""

import pytest

import engine
from engine.analysis.outlook import Stakes, edges_as_dealt, outlooks
from engine.analysis.risk import bankroll_for, risk_of_ruin
from engine.analysis.tables import differences, rule_cost
from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import System
from engine.game.rules import PRESETS, change_rules, rules_named
from engine.game.states import DRAWN, OPENING, stage_in, state_name
from engine.learning.counting.bets import best_ramp
from engine.learning.runtime.counted_simulation import CountedSimulator

VEGAS, INFINITE = PRESETS["vegas-strip"], rules_named("vegas-strip decks=infinite")


def test_a_tick_costs_the_same_ticked_or_not_and_a_choice_is_against_the_usual():
    h17 = change_rules(INFINITE, {"hit_soft_17": True})
    gap = engine.solve(rules=INFINITE).expected_return - engine.solve(rules=h17).expected_return
    assert rule_cost(INFINITE, "hit_soft_17").cost == rule_cost(h17, "hit_soft_17").cost == gap > 0
    six_to_five = change_rules(INFINITE, {"blackjack_pays": "6:5"})
    natural = 2 * (1 / 13) * (4 / 13)
    assert rule_cost(six_to_five, "blackjack_pays").cost == pytest.approx(
        0.3 * natural * (1 - natural)
    )
    assert rule_cost(INFINITE, "blackjack_pays") is None
    assert rule_cost(change_rules(INFINITE, {"max_hands": 2}), "resplit_aces") is None


def test_hitting_soft_17_changes_the_six_cells_that_books_list():
    found = differences(change_rules(VEGAS, {"hit_soft_17": True}), VEGAS)
    assert {state_name(cell): code for cell, code, _ in found} == {
        "hard 11 v A": "D",
        "hard 15 v A": "R",
        "hard 17 v A": "Rs",
        "soft 18 v 2": "Ds",
        "soft 19 v 6": "Ds",
        "pair 8 v A": "Rp",
    }
    assert {stage_in(state) for each in found for state in each.states} == {OPENING}


def test_a_pair_is_compared_with_its_total_where_the_other_table_cannot_split():
    found = differences(INFINITE, change_rules(INFINITE, {"max_hands": 1}))
    pairs = {state_name(cell): (code, other) for cell, code, other in found}
    assert pairs["pair 9 v 6"] == ("P", "S") and "pair 5 v 6" not in pairs


def test_a_cell_that_differs_only_in_its_second_move_is_drilled_after_a_hit():
    [sixteen] = [d for d in differences(VEGAS, INFINITE) if state_name(d.cell) == "hard 16 v 10"]
    assert (sixteen.code, sixteen.other) == ("Rs", "R")
    assert [stage_in(state) for state in sixteen.states] == [DRAWN]


def test_the_edge_as_dealt_is_what_simulate_gives():
    *_, dealt = edges_as_dealt(VEGAS, 500_000, 7)
    simulated = engine.simulate("optimal", rules=VEGAS, episodes=500_000, seed=7)
    assert dealt == ((-simulated.mean_return, simulated.stderr), 500_000)


def test_rounds_are_played_once_and_a_ramp_is_scored_on_others_than_chose_it(monkeypatch):
    system = System("plain", NAMED_TAGS["hi-lo"], ())
    *_, best = outlooks(VEGAS, system, Stakes(25, 10_000, 80, 100), 1_000_000, 7)
    simulated = engine.simulate(
        "optimal",
        rules=VEGAS,
        system=system,
        bets=best.bets,
        unit=25,
        bankroll=10_000,
        rounds_per_hour=80,
        episodes=1_000_000,
        seed=7,
    )
    assert best.hourly == (simulated.hourly, simulated.hourly_stderr)
    assert best.ruin.chance == simulated.risk_of_ruin
    assert risk_of_ruin(best.worth, bankroll_for(best.worth, 0.05)).chance == pytest.approx(0.05)
    assert max(best.bets) <= 100 and best.bets != best_ramp(simulated.tally, 100)
    assert set(best.fan[:, 0]) == {10_000}

    monkeypatch.setattr(CountedSimulator, "_block", None)  # no more cards can be dealt
    *_, doubled = outlooks(VEGAS, system, Stakes(50, 10_000, 80, 100), 1_000_000, 7)
    assert doubled.hourly == best.hourly.times(2)
