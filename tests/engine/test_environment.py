"""BlackjackTUI-v0, alone and as a vector."""

import copy
import os
import pickle
import subprocess
import sys
import warnings
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import engine
from engine.common.errors import InputError
from engine.game.cards import parse_cards, value_name
from engine.game.moves import moves_in
from engine.game.playback import play
from engine.game.rules import PRESETS, rules_named
from engine.learning.saving import Saved

OURS = "engine.gym.environment:BlackjackTUI-v0"
DEEP = rules_named("downtown decks=1 cut_card=51 peek=false resplit_aces=true surrender=true")


@pytest.mark.parametrize("rules", PRESETS)
def test_our_environment_passes_check_env(rules):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(OURS, rules=rules).unwrapped)


def test_our_environment_masks_actions_and_refuses_steps_after_the_end():
    env, offered = gymnasium.make(OURS, rules="vegas-strip"), np.zeros(7, int)
    env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(300):
        (observation, info), done = env.reset(), False
        while not done:
            mask = info["action_mask"]
            offered += mask
            assert mask[3] == (observation[3] > 0) and mask[6] == (observation[4] == 2)
            observation, _, done, _, info = env.step(env.action_space.sample(mask))
            assert not info["illegal_action"]
    assert offered.all()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def make(rules="textbook", **options):
    return gymnasium.make(OURS, rules=rules, **options)


def episodes(env, count, seed=None):
    """Each one's first observation, last observation and reward, sticking on 17."""
    played = []
    for index in range(count):
        first = seen = env.reset(seed=None if index else seed)[0]
        ended = False
        while not ended:
            seen, reward, ended, *_ = env.step(int(seen[0] < 17))
        played.append((first, seen, reward))
    return played


def vector_episodes(envs, steps, seed):
    """The same from every table, for as many rounds as the slowest finished."""
    seen, played = envs.reset(seed=seed)[0], [[] for _ in range(envs.num_envs)]
    first, over = np.array(seen).T, np.zeros(envs.num_envs, bool)
    for _ in range(steps):
        seen, rewards, ended, *_ = envs.step(seen[0] < 17)
        last = np.array(seen).T
        first[over], over = last[over], ended
        for table in np.flatnonzero(ended):
            played[table].append((tuple(first[table]), tuple(last[table]), rewards[table]))
    return [episode for rounds in zip(*played, strict=False) for episode in rounds]


def assert_alike(one, other):
    """A two-sample chi-squared test of each part of the episodes."""
    for part in range(3):
        a, b = (Counter(episode[part] for episode in each) for each in (one, other))
        ratio = len(other) / len(one)
        terms = [(a[k] * ratio - b[k]) ** 2 / (ratio * (a[k] + b[k])) for k in a | b]
        assert sum(terms) < len(terms) + 4 * (2 * len(terms)) ** 0.5


def test_one_table_and_many_agree_with_blackjack_v1():
    theirs = episodes(gymnasium.make("Blackjack-v1", sab=True), 10_000, seed=1)
    assert_alike(theirs, episodes(make(), 10_000, seed=1))
    assert_alike(theirs, vector_episodes(gymnasium.make_vec(OURS, 256), 150, seed=1))


@pytest.mark.parametrize("rules", ["vegas-strip", DEEP])
def test_many_tables_agree_with_one(rules):
    many = vector_episodes(gymnasium.make_vec(OURS, 128, rules=rules), 300, seed=2)
    assert_alike(episodes(make(rules), 12_000, seed=1), many)


def assert_mean(rewards, exact):
    assert abs(np.mean(rewards) - exact) < 4 * np.std(rewards) / len(rewards) ** 0.5


@pytest.mark.parametrize("name", ["gym-natural", "european decks=infinite"])
def test_rewards_agree_with_the_solver(name):
    rules = rules_named(name)
    exact = engine.solve("stick-17", rules=rules).expected_return
    assert_mean([reward for *_, reward in episodes(make(rules), 10_000, seed=1)], exact)
    envs, rewards = gymnasium.make_vec(OURS, 1024, rules=rules), []
    seen = envs.reset(seed=1)[0]
    for _ in range(2000):
        seen, paid, ended, *_ = envs.step(seen[0] < 17)
        rewards.append(paid[ended])
    assert_mean(np.concatenate(rewards), exact)


@pytest.mark.parametrize("rules", [PRESETS["vegas-strip"], DEEP])
def test_each_step_is_that_of_the_round_at_the_table(rules):
    env, luck, outrun = make(rules).unwrapped, np.random.default_rng(1), set()
    env.reset(seed=1)
    arrays = env.tables.arrays
    for _ in range(400):
        steps, moves, reward, ended = [env.reset()], [], 0, False
        while not ended:
            moves.append(luck.choice(np.flatnonzero(steps[-1][1]["action_mask"])[-3:]))
            seen, reward, ended, _, info = env.step(moves[-1])
            steps.append((seen, info))
        start = arrays.rounds[0]["start"]
        cards = parse_cards(",".join(map(value_name, arrays.cards[0, start:][:50])))
        for count, (seen, info) in enumerate(steps):
            played = play(rules, cards, moves[:count])
            legal = moves_in(played.question.legal) if played.question else [0]
            assert seen[0] == played.hands[played.active].total
            assert (seen[4] == 3) == played.finished
            assert np.flatnonzero(info["action_mask"]).tolist() == legal
        assert reward == pytest.approx(played.result)
        if start + played.used > rules.shoe_size:  # its last cards must be discards
            extra = arrays.cards[0, rules.shoe_size : start + played.used].tolist()
            assert Counter(extra) <= Counter(arrays.cards[0, :start].tolist())
            outrun.add(extra[0])
    assert (len(outrun) > 5) == (rules is DEEP)


@pytest.mark.parametrize("action", [3, 6, 7, -1, 10**30, 1.0, "hit", None, np.array([1])])
def test_an_illegal_action_stands(action):
    env = make("vegas-strip").unwrapped
    env.reset(options={"player": "10,6", "dealer": "6,10", "draws": "K"})
    seen, reward, ended, _, info = env.step(action)
    assert (seen, reward, ended, info["illegal_action"]) == ((16, 6, 0, 0, 3), 1, True, True)


def test_an_illegal_answer_declines_insurance():
    env = make("european", render_mode="ansi")
    assert env.reset(options={"observation": (16, 1, 0, 0, 2)})[0] == (16, 1, 0, 0, 2)
    seen, _, _, _, info = env.step(np.int8(1))
    assert seen[4] == 0 and info["illegal_action"] and "Insured" not in env.render()


@pytest.mark.parametrize("rules", ["textbook", "downtown"])
def test_all_luck_comes_from_the_seed_or_the_generator(rules):
    env = make(rules)
    first = episodes(env, 60, seed=5)
    assert episodes(env, 60, seed=5) == first != episodes(env, 60, seed=6)
    env.unwrapped.np_random = np.random.default_rng(5)
    assert episodes(env, 60) == first


def test_seeds_of_many_tables():
    def deals(seed):
        envs = gymnasium.make_vec(OURS, 3, rules="downtown")
        return [np.array(envs.reset(seed=each)[0]).T.tolist() for each in (seed, *[None] * 40)]

    assert deals(1) == deals(1) != deals(2) and deals([4, 5, 6]) == deals([4, 5, 6])
    assert deals([4, 5, 6])[0] == [list(make("downtown").reset(seed=s)[0]) for s in (4, 5, 6)]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike_and_apart(clone):
    env, envs = make("downtown"), gymnasium.make_vec(OURS, 4, rules="downtown")
    env.reset(seed=1), envs.reset(seed=1)
    other, others = clone(env), clone(envs)
    assert data_equivalence(env.step(1), other.step(1))
    assert episodes(env, 50) == episodes(other, 50)
    assert vector_episodes(envs, 50, None) == vector_episodes(others, 50, None)


def test_plain_python_and_other_processes_play_the_same(capsys):
    code = f"""
import gymnasium
for mode in ("vector_entry_point", SINGLES):
    envs = gymnasium.make_vec({OURS!r}, 2, mode, rules="downtown")
    seen = envs.reset(seed=1, options={{"player": "8,8", "dealer": "A"}})[0]
    for _ in range(60):
        seen, *rest = envs.step((seen[0] < 17).astype(int))
        print(seen, rest)
    envs.close()
"""
    exec(code, {"SINGLES": "sync"})
    command = [sys.executable, "-c", f"SINGLES = 'async'{code}"]
    plain = subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, text=True)
    assert capsys.readouterr().out == plain and "True" in plain


@pytest.mark.parametrize(
    ("rules", "options", "seen"),
    [
        ("textbook", {"observation": (16, 10, 0)}, (16, 10, 0)),
        ("textbook", {"observation": np.array([21, 1, 0])}, (21, 1, 0)),
        ("textbook", {"observation": [12, 2, np.True_]}, (12, 2, 1)),
        ("textbook", {"player": [1, 6], "dealer": 1}, (17, 1, 1)),
        ("vegas-strip", {"observation": (20, 6, 0)}, (20, 6, 0, 10, 0)),
        ("vegas-strip", {"observation": (16, 1, 0, 8, 0)}, (16, 1, 0, 8, 0)),
        ("single-deck", {"observation": (13, 1, 1, 0, 1)}, (13, 1, 1, 0, 1)),
        ("vegas-strip", {"player": ["K", 2, "4"], "dealer": "A"}, (16, 1, 0, 0, 1)),
        ("vegas-strip", {"player": "9 9", "dealer": "A,K"}, (18, 1, 0, 0, 3)),
    ],
)
def test_exploring_starts(rules, options, seen):
    env = make(rules)
    assert {env.reset(seed=seed, options=options)[0] for seed in range(30)} == {seen}
    assert len({env.reset()[0] for _ in range(30)}) > 10


@pytest.mark.parametrize(
    ("name", "options", "player", "dealer"),
    [
        ("textbook", {"observation": (20, 10, 0)}, "10,10", "10"),
        ("single-deck", {"player": "10,10", "dealer": "A"}, "10,10", "A"),
        ("single-deck peek=false", {"observation": (20, 1, 0, 10, 0)}, "10,10", "A"),
    ],
)
def test_a_start_is_worth_what_the_solver_says(name, options, player, dealer):
    rules = rules_named(name)
    envs = gymnasium.make_vec(OURS, 10_000, rules=rules)
    envs.reset(seed=1, options=options)
    exact = engine.advise(player, dealer, rules=rules).q["stand"]
    assert_mean(envs.step(np.zeros(10_000, int))[1], exact)


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        ("textbook", {"observation": (22, 10, 0)}, r"\(22, 10, 0\): a hard total is 4 to 21"),
        ("textbook", {"observation": (11, 10, 1)}, "usable ace is 12 to 21"),
        ("textbook", {"observation": (16, 11, 0)}, "dealer's card is 1"),
        ("textbook", {"observation": (16, 10, 0, 0, 0)}, "has 3 parts"),
        ("textbook", {"observation": "16,10,0"}, "whole numbers"),
        ("textbook", {"observation": (16, 10, 0), "dealer": 5}, "not both"),
        ("textbook", {"plyer": "10,6"}, "did you mean player"),
        ("textbook", {"player": "10,6"}, "dealer needs"),
        ("textbook", {"player": 16, "dealer": 5}, "player: '16' is not a card"),
        ("textbook", {"player": "10,6,7", "dealer": 5}, "bust"),
        ("textbook", {"player": "2,2", "dealer": 5, "draws": range(2, 10**9)}, "not a card"),
        ("textbook", {"player": "2,2", "dealer": 5, "draws": [2] * 30}, "at most 32"),
        ("single-deck", {"observation": (21, 5, 1)}, "no decision"),
        ("single-deck", {"observation": (16, 5, 0, 7, 0)}, "no unsplit hand"),
        ("single-deck", {"observation": (16, 5, 0, 0, 2)}, "against an ace"),
        ("single-deck", {"player": "5,5,5", "dealer": "5,5"}, "1-deck shoe holds 4"),
        ("single-deck", {"player": "5,5,5", "dealer": "A,K"}, "peeks"),
    ],
)
def test_impossible_starts_are_refused(rules, options, cause):
    with pytest.raises(InputError, match=cause):
        make(rules).reset(options=options)


def test_each_table_may_have_its_own_start():
    envs = gymnasium.make_vec(OURS, 3)
    seen = envs.reset(options={"observation": ([12, 16, 20], 10, np.array([1, 0, 0]))})[0]
    assert np.array(seen).T.tolist() == [[12, 10, 1], [16, 10, 0], [20, 10, 0]]
    options = {"reset_mask": np.array([False, True, False]), "observation": (5, 2, 0)}
    assert envs.reset(options=options)[0][0].tolist() == [12, 5, 20]


@pytest.mark.parametrize("limit", [None, 1])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_results_have_the_form_that_gymnasiums_vector_gives(mode, limit):
    """Only the cards of a new round are left to chance, so only they may differ."""
    common = {"rules": "european", "max_episode_steps": limit}
    ours = gymnasium.make_vec(OURS, 2, autoreset_mode=mode, **common)
    theirs = gymnasium.make_vec(OURS, 2, "sync", {"autoreset_mode": mode}, **common)
    assert ours.metadata["autoreset_mode"] == mode
    assert ours.observation_space == theirs.observation_space
    start, both = {"player": "5,6", "dealer": "7,10", "draws": "9"}, (ours, theirs)
    assert data_equivalence(*(envs.reset(seed=1, options=start) for envs in both))

    def steps(actions, dealt):
        results = [envs.step(np.array(actions)) for envs in both]
        for seen, _, _, _, info in results:
            assert seen in ours.observation_space
            for array in (*seen, info["action_mask"]):
                array[dealt] = 0
            if "illegal_action" not in info:  # theirs has no key that no table has
                info |= dict.fromkeys(["illegal_action", "_illegal_action"], np.zeros(2, bool))
        assert data_equivalence(*results)

    over = np.array([True, limit == 1])
    steps([3, 1], over & (mode is AutoresetMode.SAME_STEP))
    if mode is AutoresetMode.NEXT_STEP:
        steps([0, 0], over)
    if mode is AutoresetMode.DISABLED:
        with pytest.raises(ResetNeeded, match="table 0"):
            ours.step([0, 0])
        for envs in both:
            envs.reset(options=start | {"reset_mask": over})
        steps([2, 0], [])


def test_a_vector_refuses_what_does_not_fit():
    envs = gymnasium.make_vec(OURS, 2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    envs.reset()
    for wrong, cause in [
        (lambda: envs.step([0]), "2 whole numbers"),
        (lambda: envs.step([0.5, 1]), "not float64"),
        (lambda: envs.reset(seed=[1]), "1 seeds"),
        (lambda: envs.reset(options={"reset_mask": [0, 1]}), "2 booleans"),
        (lambda: envs.reset(options={"observation": ([12] * 3, 2, 0)}), "one number or 2"),
        (lambda: gymnasium.make_vec(OURS, 0), "num_envs"),
        (lambda: gymnasium.make_vec(OURS, autoreset_mode="later"), "NextStep"),
    ]:
        with pytest.raises(InputError, match=cause):
            wrong()


def test_the_round_as_text():
    env = make("vegas-strip", render_mode="ansi")
    env.reset(options={"player": "8,8", "dealer": "6,A", "draws": "3,K,7,9"})
    env.step(3)
    assert env.render().splitlines() == [
        "Dealer: 6 ?",
        "Player: 8 3 (hard 11)",
        "Player: 8 (waiting)",
        "Actions: 0 stand, 1 hit, 2 double",
    ]
    env.step(2), env.step(1)
    assert env.render().splitlines() == [
        "Dealer: 6 A (soft 17)",
        "Player: 8 3 10 (hard 21) doubled",
        "Player: 8 7 9 (bust)",
        "Reward: +1",
    ]
    envs = gymnasium.make_vec(OURS, 2, render_mode="ansi")
    envs.reset(options={"observation": (16, [5, 1], 0)})
    assert [text.splitlines()[0] for text in envs.render()] == ["Dealer: 5 ?", "Dealer: A ?"]


def test_a_mode_that_we_lack_is_a_warning():
    with pytest.warns(UserWarning, match="not in the possible render_modes"):
        env = make(render_mode="rgb_array").unwrapped
    env.reset()
    with pytest.warns(UserWarning, match="'ansi'"):
        assert env.render() is None


@pytest.mark.parametrize(("name", "value"), [("shoe", 200), ("dealt", 10**6)])
def test_a_damaged_shoe_never_reaches_compiled_code(name, value):
    tables = make("downtown").unwrapped.tables
    saved = Saved({}, {}).plus({}, tables.shoes())
    saved.arrays[name].flat[0] = value
    with pytest.raises(ValueError, match="not what an agent holds"):
        tables.recall(saved)
