"""`adaptive` plays each first move on the same cards, on any number of threads."""

from functools import partial
from itertools import groupby

import numpy as np
import pytest

import engine
from engine.game.cards import parse_cards, value_name
from engine.game.moves import HIT, STAND
from engine.game.playback import play
from engine.game.rules import TEXTBOOK, rules_named
from engine.game.states import cell_of
from engine.learning.entries import covariances, new_entries
from engine.learning.method import FIRST_RETURN, Learner
from engine.learning.methods import adaptive
from engine.learning.runtime.agents import new_control, recalled
from engine.learning.runtime.blocks import Crew
from engine.learning.runtime.deal_blocks import DealBlocks
from engine.learning.settings import Settings
from engine.learning.starts import starts_of
from engine.solver.optimal import solve

ONE_DECK = Settings(rules_named("single-deck"), seed=3)


def tables(agent):
    return agent.snapshot().entries.tobytes(), agent.snapshot().shared_luck.tobytes()


def test_threads_pauses_and_saving_change_nothing():
    alone, shared = new_control(ONE_DECK), new_control(ONE_DECK, threads=3)
    alone.advance(900_000)
    for piece in (500_001, 7, 150_000):
        shared.advance(piece)
    shared = recalled(shared.saved(), threads=2)
    assert shared.batch_end - shared.episodes > 20_000  # so it was saved between two blocks' ends
    shared.advance(900_000 - shared.episodes)
    assert tables(shared) == tables(alone)


def test_so_it_is_once_the_next_batch_is_planned_and_this_one_has_not_ended():
    alone, paused = new_control(ONE_DECK), new_control(ONE_DECK, threads=2)
    paused.advance(150_000)
    paused.advance(paused.batch_end - paused.episodes + 1)
    saved, weight = paused.saved(), paused.snapshot().weight
    assert saved.facts["next"]["weight"] > weight
    resumed = recalled(saved, threads=2)
    alone.advance(paused.episodes)
    watched = [[a.watch(partial(a.advance, 1)) for _ in range(5)] for a in (alone, resumed)]
    assert watched[0] == watched[1]
    for agent in (alone, resumed):
        agent.advance(100_000)
    assert tables(resumed) == tables(alone)
    plan, policy = saved.arrays["next_plan"], saved.arrays["next_policy"]
    for name, spoiled in (("next_plan", plan[1:]), ("next_policy", policy + 99)):
        with pytest.raises(ValueError, match="not what an agent holds"):
            recalled(saved.plus({}, {name: spoiled}))


def test_no_block_is_played_before_it_is_asked_for(monkeypatch):
    added, add = [], Crew.add
    monkeypatch.setattr(Crew, "add", lambda *given: (added.extend(given[2]), add(*given)))
    new_control(Settings(), threads=2).advance(250)
    assert added == [0, 1, 2]


def test_a_snapshot_keeps_the_luck_that_was_shared_until_then():
    agent = new_control(Settings(seed=1))
    agent.advance(2000)
    known, luck = agent.snapshot(), tables(agent)[1]
    agent.advance(2000)
    assert known.shared_luck.tobytes() == luck != tables(agent)[1]


def test_a_start_s_moves_meet_the_same_dealer():
    agent = new_control(Settings(seed=1))
    episodes = [agent.watch(lambda: agent.advance(1)) for _ in range(400)]
    drew = 0
    for stood, hit in zip(episodes[::2], episodes[1::2], strict=True):
        assert (stood.steps[0].move, hit.steps[0].move) == (STAND, HIT)
        assert hit.hands[0][: len(stood.hands[0])] == stood.hands[0]
        both_drew = min(len(stood.dealer), len(hit.dealer)) > 2  # not against a bust or a natural
        assert stood.dealer == hit.dealer if both_drew else stood.dealer[:2] == hit.dealer[:2]
        drew += both_drew
    assert drew > 50
    assert len([*groupby(each.dealer[:2] for each in episodes)]) > 150


def test_a_watched_episode_replays_to_the_return_that_was_learned():
    agent, replayed = new_control(ONE_DECK), 0
    agent.advance(50_000)
    for episode in (agent.watch(lambda: agent.advance(1)) for _ in range(600)):
        if episode.steps and len(episode.hands) == 1 and episode.steps[0].state < cell_of(64, 2):
            [hand], (up, hole, *draws) = episode.hands, episode.dealer
            cards = parse_cards(",".join(map(value_name, (hole, up, *hand, *draws))))
            played = play(ONE_DECK.rules, cards, [step.move for step in episode.steps])
            if played.finished and played.used == len(cards):  # else it began with a drawn hand
                assert float(played.result) == pytest.approx(episode.steps[0].update.target)
                replayed += 1
    assert replayed > 200


def test_the_covariance_of_two_estimates_is_numpy_s():
    rng, deals = np.random.RandomState(0), 4000
    paired = rng.multivariate_normal([0.2, -0.4], [[1, 0.9], [0.9, 2]], deals)
    returns = np.zeros(3 * deals, FIRST_RETURN)  # as many again of move 0 alone
    returns["g"] = np.append(paired, rng.normal(0.2, 1, deals))
    returns["move"][1 : 2 * deals : 2] = returns["earlier"][1 : 2 * deals : 2] = 1
    learner = Learner(new_entries(1, 2), None, None, weight=3.0, shared_luck=np.zeros((1, 2, 2)))
    for t in range(len(returns)):
        adaptive.learn(learner, returns, t)
    shared = np.cov(paired.T)[0, 1] / (2 * deals)
    found = covariances(learner.entries, learner.shared_luck)[0]
    assert found == pytest.approx(np.array([[0, shared], [shared, 0]]), rel=0.03)


def test_the_error_of_a_lead_is_its_distance_from_the_solver_s():
    cells = [cell_of(total, up) for total in range(12, 18) for up in range(2, 12)]
    exact, squares, paired, apart = solve(TEXTBOOK).dealt.q[cells], [], [], []
    for seed in range(16):
        agent = new_control(Settings(seed=seed))
        agent.advance(300_000)
        known = agent.snapshot()
        misses = known.values[cells, :2] - exact[:, :2]
        squares.append((misses[:, HIT] - misses[:, STAND]) ** 2)
        apart.append((known.errors[cells, :2] ** 2).sum(axis=1))
        paired.append(apart[-1] - 2 * known.covariances[cells, HIT, STAND])
    assert np.divide(squares, paired).mean() == pytest.approx(1, abs=0.13)
    assert np.divide(paired, apart).mean() < 0.8


@pytest.mark.parametrize("episodes", [1000, 70_000, 3_000_000])
def test_blocks_hold_whole_deals_and_all_of_the_plan(episodes):
    starts = starts_of(TEXTBOOK)
    only_hits = starts.allowed * (np.arange(starts.allowed.shape[1]) == HIT)
    shares = (1, starts.allowed), (3, only_hits), (5, 0 * only_hits)
    plan = starts.plan_deals(shares, episodes, np.random.RandomState(0))
    in_order = np.repeat(plan["state"], plan["repeats"] * (1 + (plan["moves"] == 0b11)))
    assert len(in_order) == episodes
    assert plan["repeats"][plan["moves"] == 1 << HIT].sum() == 0.75 * episodes

    blocks = DealBlocks(plan, 17)
    for block in blocks.between(17, blocks.end):
        own, (first, end) = blocks.plan_of(block), np.array(blocks.firsts[block : block + 2]) - 17
        states = np.repeat(own["state"], own["repeats"] * (1 + (own["moves"] == 0b11)))
        assert np.array_equal(states[: end - first], in_order[first:end])
    assert end == episodes


def test_a_hit_s_interval_allows_for_the_random_moves_after_it():
    runs = [engine.train("adaptive", epsilon=1, episodes=100_000, seed=seed) for seed in range(3)]
    hits = [s for run in runs for s in run.states if s["stderr"]["hit"]]
    held = [abs(s["q"]["hit"] - s["exact"]["hit"]) < 1.96 * s["stderr"]["hit"] for s in hits]
    assert len(held) > 600
    assert np.mean(held) > 0.93
