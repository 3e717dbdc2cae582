"""The counting agent in the background: its reports, its memory and its thread."""

import threading
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.counting import exact_indices, removal_effects
from engine.charts.indexed import COUNTS
from engine.game.rules import rules_named
from engine.learning.counting.estimates import Learning
from engine.learning.runtime.counted import TOTAL
from engine.learning.runtime.counted_simulation import CountedSimulator
from engine.live.count_report import BANKROLL_ROUNDS
from engine.live.count_training import CountTraining
from engine.live.memory import Memory
from engine.live.report import Phase
from tests.counting_run import SETTINGS, new_counter, whole_run
from tests.hasty import hasty


@pytest.fixture(autouse=True)
def in_haste():
    with hasty():
        yield


@pytest.fixture
def memory(tmp_path):
    memory = Memory(tmp_path)
    memory.of_counting(1).keep(SETTINGS, whole_run().saved)
    return memory


def first_report(counter):
    counter.play(0)
    return counter.status.report


def test_the_chart_is_plain_and_the_first_bars_are_from_few_rounds():
    first = whole_run().during(Learning.CARD_VALUES)[0]
    assert first.settings == SETTINGS  # though the user's are sarsa with a discount
    assert first.known.episodes[1] < 100_000


def test_the_referee_judges_the_agents_own_chart_and_final_tags():
    run, rules = whole_run(), SETTINGS.rules
    assert {report.exact.indices for report in run.during(Learning.CARD_VALUES)} == {None}
    known, exact = run.reports[-1].known, run.reports[-1].exact
    assert np.array_equal(exact.effects, removal_effects(rules, known.chart))
    assert exact.indices == exact_indices(rules, known.tags)


def test_the_bankrolls_are_the_seeds_first_rounds_paid_in_two_ways():
    last = whole_run().reports[-1]
    known, (rounds, flat, counted) = last.known, last.bankrolls
    player = CountedSimulator(SETTINGS.rules, known.chart, known.tags, known.indices, SETTINGS.seed)
    won = player.tally(0, BANKROLL_ROUNDS)[..., TOTAL].sum(axis=0)
    assert (rounds[-1], flat[-1]) == (BANKROLL_ROUNDS, won.sum())
    assert counted[-1] == won @ np.take(known.bets, COUNTS, mode="clip")
    assert whole_run().during(Learning.SCORE)[0].bankrolls.rounds[-1] < BANKROLL_ROUNDS / 10


def test_it_goes_on_from_a_copy_of_the_apps_chart_only_if_that_is_plain():
    for settings, episodes in ((SETTINGS, 5000), (replace(SETTINGS, gamma=0.9), 0)):
        counter = new_counter(settings)
        counter._trainer.play(5000)
        assert first_report(counter).known.episodes == (episodes,)
    counter.play(1)
    counter.next_level()
    assert (first_report(counter).level, counter.status.report.known.episodes) == (2, (10**6,))
    assert counter._trainer._run.control.episodes == 5000


def test_it_is_remembered_by_rules_cut_card_and_level_unless_a_seed_is_given(memory):
    report = first_report(new_counter(replace(SETTINGS, seed=7), memory))
    assert report.remembered and report.known.worth == whole_run().reports[-1].known.worth
    shallow = replace(SETTINGS, rules=rules_named("downtown cut_card=50"))
    assert not memory.of_counting(1).recall(shallow)
    assert not memory.of_counting(2).recall(SETTINGS)
    assert not first_report(new_counter(memory=memory, recall=False)).remembered


def test_a_remembered_system_is_handed_out_unopened_and_outlasts_relearning(memory):
    known, counter = whole_run().reports[-1].known, new_counter(memory=memory, level=2)
    system, chart, _ = counter.learned_system()
    assert (system.tags, system.indices, system.bets) == (known.tags, known.indices, known.bets)
    assert np.array_equal(chart.codes, known.chart.codes) and counter.status.report is None
    assert new_counter(memory=memory, recall=False).learned_system() is None

    saved = whole_run().saved  # as if a new run had a longer chart stage, and no more yet
    facts = {"episodes": 10**9, "counting": saved.facts["counting"] | {"episodes": []}}
    memory.of_counting(1).keep(SETTINGS, saved.plus(facts, {}))
    assert new_counter(memory=memory).learned_system().system == system
    counter.restart(replace(SETTINGS, rules=rules_named("european")))
    assert counter.learned_system() is None


def test_a_damaged_memory_is_learned_again(memory):
    memory.of_counting(1).keep(SETTINGS, whole_run().saved.plus({}, {"counting_1": np.zeros(3)}))
    assert first_report(new_counter(memory=memory)).known.learning is Learning.CHART


def test_the_thread_waits_to_be_watched_survives_failures_and_saves_when_left(
    tmp_path, monkeypatch
):
    changed, memory = threading.Event(), Memory(tmp_path)
    counter = new_counter(memory=memory, changed=changed.set)

    def until(holds):
        while not holds(status := counter.status):
            assert changed.wait(120), "the counter went quiet"
            changed.clear()
        return status

    assert not counter._has_work()
    counter.start()
    with monkeypatch.context() as broken:
        broken.setattr(CountTraining, "play_batch", lambda _: 1 / 0)
        counter.hold(False)
        assert "ZeroDivisionError" in until(lambda status: status.phase is Phase.FAILED).failure
    solver_may_fail = threading.Event()
    monkeypatch.setattr(
        "engine.live.referee.removal_effects", lambda *_: solver_may_fail.wait(120) / 0
    )
    counter.restart(SETTINGS)
    until(lambda status: status.report and status.report.known.effects is not None)
    solver_may_fail.set()
    assert until(lambda status: status.report.exact.failure).phase is Phase.RUNNING
    counter.hold(True)
    while not memory.of_counting(1).recall(SETTINGS):
        changed.wait(0.01)
        changed.clear()
    assert not counter._is_running()
    counter.stop(60)
