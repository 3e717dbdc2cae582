"""A stepped episode is the one that was really played and learned from."""

from collections import Counter

import numpy as np
import pytest

from engine.game.cards import parse_cards, value_name
from engine.game.playback import play
from engine.game.rules import rules_named
from engine.learning.runtime.agents import new_control
from engine.learning.settings import Settings
from engine.lessons.episodes import returns_of
from engine.live.pace import watchable_rate
from engine.live.training import Training


def watched(settings, count, after=5000):
    agent = new_control(settings)
    agent.advance(after)
    return [agent.watch(lambda: agent.advance(1)) for _ in range(count)], agent


def test_its_cards_and_moves_replay_to_its_result_and_its_targets_are_the_returns():
    rules = rules_named("single-deck max_hands=1")
    for episode in watched(Settings(rules, "epsilon-soft", gamma=0.5), 300)[0]:
        [hand], (up, hole, *draws) = episode.hands, episode.dealer
        cards = parse_cards(",".join(map(value_name, (hole, up, *hand, *draws))))
        played = play(rules, cards, [step.move for step in episode.steps])
        assert (played.finished, played.used) == (True, len(cards))
        assert float(played.result) == pytest.approx(episode.result)
        targets = [step.update.target for step in episode.steps]
        assert targets == pytest.approx(returns_of(played.episode, 0.5))
        assert all(s.update.step_size == pytest.approx(1 / s.update.visits) for s in episode.steps)


def test_a_tiny_step_size_still_has_its_target():
    [episode], _ = watched(Settings(rules_named("textbook"), "epsilon-soft", alpha=1e-300), 1)
    assert episode.steps[-1].update.target == pytest.approx(episode.result)


def test_watching_changes_nothing():
    settings = Settings(rules_named("single-deck"))
    (episodes, agent), alone = watched(settings, 400), new_control(settings)
    alone.advance(5400)
    assert np.array_equal(agent.snapshot().entries, alone.snapshot().entries)
    steps = [episode.steps for episode in episodes if episode.steps]
    assert all(each[0].reason == "start" and each[0].update for each in steps)
    assert not any(step.update for each in steps for step in each[1:])


@pytest.mark.parametrize(("epsilon", "share"), [(0.0, 0), (0.6, 0.3)])
def test_moves_are_marked_greedy_or_exploring(epsilon, share):
    episodes, _ = watched(Settings(method="q-learning", epsilon=epsilon, alpha=0.1), 600, 100_000)
    steps = [step for episode in episodes for step in episode.steps]
    assert Counter(s.reason for s in steps)["exploring"] / len(steps) == pytest.approx(
        share, abs=0.05
    )
    assert all(step.update.step_size == pytest.approx(0.1) for step in steps)


def test_adaptive_explores_until_it_has_a_chart_and_then_follows_it():
    def reasons(after):
        episodes, _ = watched(Settings(epsilon=0.0), 60, after)
        return {step.reason for episode in episodes for step in episode.steps[1:]}

    assert (reasons(0), reasons(50_000)) == ({"exploring"}, {"greedy"})


def test_a_report_shows_a_step_until_training_goes_on():
    training = Training(Settings())
    training.step()
    assert training.report().episode.number == 1
    training.advance(5)
    assert training.report().episode is None


def test_the_pace_passes_its_marks():
    episodes, seconds = 0.0, {}
    for frame in range(1, 400):
        episodes += watchable_rate(int(episodes)) / 8
        seconds |= {
            mark: frame / 8 for mark in (1e3, 1e5, 3e7) if episodes >= mark and mark not in seconds
        }
    assert list(seconds.values()) == pytest.approx([1, 7, 24], rel=0.1)
