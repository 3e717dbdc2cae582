"""The agent that learns to count, from start to finish."""

import pytest

from engine.analysis.scoring import Scorer
from engine.game.rule_sources import load_rules
from engine.game.rules import PRESETS
from engine.learning.counting.agent import CountingAgent
from engine.learning.counting.estimates import Learning
from engine.learning.counting.stages.bets import Trial
from engine.learning.runtime.agents import new_control
from engine.learning.runtime.counted import new_tally
from engine.learning.saving import read_saved, saved_bytes
from engine.learning.settings import Settings
from tests.hasty import hasty


def new_agent(threads=1):
    control = new_control(Settings.checked(PRESETS["downtown"], seed=5))
    return CountingAgent(control, level=1, spread=8, threads=threads)


@pytest.fixture(scope="module")
def finished():
    agent = new_agent(threads=2)
    with hasty():
        assert agent.advance(10**9)
        return agent.snapshot()


def outcome(known):
    return known.episodes, known.effects.tolist(), known.indices, known.bets, known.worth


def test_the_whole_agent_learns_to_beat_the_game(finished):
    assert finished.settled and len(finished.episodes) == 5
    assert (finished.bets[0], finished.bets[-1], finished.worth.verdict) == (1, 8, "wins")
    assert finished.indices[0].place == ("insurance", "A")


def test_the_score_is_of_other_rounds_than_chose_the_bets(finished):
    assert finished.worth.rounds == finished.episodes[Learning.SCORE]


@hasty()
def test_neither_threads_nor_pace_nor_saving_change_what_is_learned(finished, tmp_path):
    agent, path, resumed_in = new_agent(), tmp_path / "agent.npz", []
    while not agent.advance(700_000):
        if resumed_in.count(agent.learning) < 3:
            path.write_bytes(saved_bytes(agent.saved()))
            agent = CountingAgent.recalled(read_saved(path))
            resumed_in.append(agent.learning)
    assert set(resumed_in) == set(Learning) - {Learning.NOTHING}
    assert outcome(agent.snapshot()) == outcome(finished)


@pytest.mark.parametrize(
    "edit", [{"spread": 1001}, {"seconds": float("nan")}, {"seconds": -1}, {"episodes": [-1]}]
)
def test_an_agent_with_impossible_facts_is_damaged(edit):
    agent = new_agent()
    agent._begin_stage()
    saved = agent.saved()
    assert CountingAgent.recalled(saved).spread == 8
    saved.facts["counting"] |= edit
    with pytest.raises(ValueError, match="not what an agent holds"):
        CountingAgent.recalled(saved)


def test_a_tally_of_fewer_than_no_rounds_is_damaged():
    with pytest.raises(ValueError, match="not what an agent holds"):
        Trial(None, (1,)).recall(new_tally() - 1)


def test_the_chart_is_learned_until_it_has_settled():
    settings = Settings.checked(load_rules("vegas-strip", "decks=1"), seed=1)
    agent, scorer = CountingAgent(new_control(settings), level=1, spread=8), Scorer(settings)
    assert agent.learn_chart(100_000_000)
    known = agent.control.snapshot()
    assert known.settled
    assert scorer.optimal_return - scorer.expected_return(known.chart) < 5e-5
