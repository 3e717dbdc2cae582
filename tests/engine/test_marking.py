"""Students' agents, in the forms that they hand in."""

import csv
import json
import pickle
from functools import cache
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import engine
from engine.game.rules import rules_named
from tui.cli import run

STATES = [
    (t, u, a) for t in range(4, 22) for u in range(1, 11) for a in (False, True) if t >= 12 or not a
]
RETURN = -0.063825  # of `hits`, by the plain recursion below


def hits(total, _up, ace):
    return int(total < (18 if ace else 16))


Q = {s: [-0.5, -0.25] if hits(*s) else [0.25, -0.5] for s in STATES}


def worth(chance_of_hit):
    """The textbook game by recursion, for a policy given as each observation's chance of a hit."""
    cards = [(card, (4 if card == 10 else 1) / 13) for card in range(1, 11)]

    def best(low, ace):
        return low + 10 * (ace and low <= 11)

    @cache
    def beats(total, low, ace):
        if (own := best(low, ace)) < 17:
            return sum(p * beats(total, low + c, ace or c == 1) for c, p in cards)
        return 1 if own > 21 else np.sign(total - own)

    @cache
    def value(low, ace, up, natural=False):
        if low > 21:
            return -1
        total = best(low, ace)
        stand = (
            1 - dict(cards).get(11 - up, 0) * (up in (1, 10))
            if natural
            else beats(total, up, up == 1)
        )
        hit = sum(p * value(low + c, ace or c == 1, up) for c, p in cards)
        chance = chance_of_hit((total, up, total != low))
        return chance * hit + (1 - chance) * stand

    return sum(
        p * q * r * value(a + b, 1 in (a, b), up, {a, b} == {1, 10})
        for a, p in cards for b, q in cards for up, r in cards
    )  # fmt: skip


def mostly_hit(observation):
    return [0.2, 0.8] if observation[0] < 19 else [0.8, 0.2]


def test_mixed_policies_are_worth_what_a_plain_recursion_says():
    assert worth(lambda s: hits(*s)) == pytest.approx(RETURN, abs=1e-6)
    table = {s: mostly_hit(s) for s in STATES}
    for policy in (
        mostly_hit,
        table,
        lambda s: dict(zip(("stick", "hit"), mostly_hit(s), strict=True)),
    ):
        assert engine.grade(policy).expected_return == pytest.approx(
            worth(lambda s: mostly_hit(s)[1])
        )
    assert engine.solve("random").expected_return == pytest.approx(worth(lambda _: 0.5))


@pytest.mark.parametrize("name", ["textbook", "single-deck cut_card=0 peek=false surrender=true"])
def test_mixed_policies_are_simulated_and_predicted_as_mixed(name):
    rules = rules_named(name)
    for policy in ("random", lambda s: [0.3, 0.4, 0.2, 0.1] if s.pair else mostly_hit(s)):
        played = engine.simulate(policy, rules=rules, episodes="3m", seed=1)
        exact = engine.solve(policy, rules=rules).expected_return
        assert abs(played.mean_return - exact) < 4 * played.stderr
    states = engine.predict(policy, rules=rules, episodes="2m", seed=1).states
    scores = [(s["value"] - s["exact"]) / s["stderr"] for s in states if s["stderr"]]
    assert len(scores) > 250 and np.sqrt(np.mean(np.square(scores))) < 1.15


def test_a_mixed_policy_off_policy_in_an_environment_and_resumed(tmp_path):
    for options in (
        {"method": "off-policy", "episodes": "1m"},
        {"env": "Blackjack-v1", "episodes": "15k"},
    ):
        states = engine.predict(mostly_hit, seed=1, **options).states
        scores = [(s["value"] - s["exact"]) / s["stderr"] for s in states if s["stderr"]]
        assert len(scores) > 100 and np.sqrt(np.mean(np.square(scores))) < 1.2
    engine.predict(mostly_hit, episodes=500, seed=1).save(tmp_path / "a.npz")
    resumed = engine.predict(resume=tmp_path / "a.npz", episodes=500)
    assert resumed.states == engine.predict(mostly_hit, episodes=1000, seed=1).states


def test_a_slip_in_one_cell_is_that_cells_mistake():
    best = engine.solve().chart

    def policy(s):
        return (
            [0.75, 0.25]
            if s == (20, 10, 0)
            else best.code(s[0] * 10 + 320 * s[2] + (s[1] - 2) % 10)
        )

    graded = engine.grade(policy)
    [mistake] = graded.mistakes
    assert (mistake["hand"], mistake["dealer"]) == ("hard 20", "10")
    assert mistake["cost"] == pytest.approx(graded.optimal_return - graded.expected_return)


def test_a_function_that_draws_its_moves_is_told_what_to_pass():
    luck = np.random.default_rng(1)
    with pytest.raises(engine.InputError, match="return each move's chance"):
        engine.grade(lambda s: 1 - hits(*s) if luck.random() < 0.002 else hits(*s))
    with pytest.raises(engine.InputError, match="adding up to 1"):
        engine.grade(Q.get)


def test_the_books_200_states_hit_under_12():
    for unseen in ({}, {s: np.zeros(2) for s in STATES}):
        graded = engine.grade(unseen | {s: q for s, q in Q.items() if s[0] >= 12})
        assert (round(graded.expected_return, 6), graded.missing) == (RETURN, 80)
        assert graded.coverage == pytest.approx(200 / 280) and "80 cells" in graded.notes[-1]


def array_of(table, *moves):
    array = np.zeros((32, 11, 2, *moves))
    for (total, up, ace), entry in table.items():
        array[total, up, int(ace)] = entry
    return array


def as_json(data):
    return lambda path: path.write_text(json.dumps(data))


def as_csv(header, rows, separator=","):
    def write(path):
        with path.open("w", newline="") as file:
            csv.writer(file, delimiter=separator).writerows([["My agent"], [], header, *rows])

    return write


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("q.npy", lambda path: np.save(path, array_of(Q, 2))),
        ("q.npy", lambda path: np.save(path, array_of(Q, 2)[:22].argmax(axis=3))),
        ("q.npz", lambda path: np.savez(path, N=np.ones(3), Q=array_of(Q, 2))),
        ("q.json", as_json({str(s): q for s, q in Q.items()})),
        ("q.json", as_json({f"(np.int64({t}), {u}, np.{a}_)": hits(t, u, a) for t, u, a in Q})),
        ("q.json", as_json({str((s, a)): q[a] for s, q in Q.items() for a in (0, 1)})),
        ("q.json", as_json({"gamma": 1, "Q": {f"{t}_{u}_{a:d}": q for (t, u, a), q in Q.items()}})),
        ("q.json", as_json({str(s): {"Stick": q[0], "Hit": q[1]} for s, q in Q.items()})),
        ("q.json", as_json(array_of(Q, 2).tolist())),
        ("q.csv", as_csv(["player_sum", "Dealer card", "usable ace", "Q(hit)", "Q(stick)"],
                         [[*s, *q[::-1]] for s, q in Q.items()])),
        ("q.csv", as_csv(["", 0, 1], [[s, *q] for s, q in Q.items()])),
        ("q.csv", as_csv(["state", "action", "value"],
                         [[s, a, str(Q[s][a]).replace(".", ",")] for s in Q for a in (0, 1)],
                         ";")),
        ("q.csv", as_csv(["sum", "dealer", "soft", "action"],
                         [[*s, ("stick", "hit")[hits(*s)]] for s in Q], "\t")),
    ],
)  # fmt: skip
def test_tables_as_they_are_saved(name, write, tmp_path):
    write(tmp_path / name)
    graded = engine.grade(tmp_path / name)
    assert (round(graded.expected_return, 6), graded.missing) == (RETURN, 0) and graded.notes


@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("q.pkl", lambda path: path.write_bytes(pickle.dumps(Q)), "pickle.*numpy.save"),
        ("q.npy", lambda path: np.save(path, Q), "never unpickled"),
        ("q.npy", lambda path: np.save(path, np.zeros((10, 10, 2, 2))), "shapes taken"),
        ("q.npy", lambda path: np.save(path, np.zeros((32, 11, 2, 2))), "nothing but zeros"),
        ("q.npy", lambda path: path.write_text("1,2"), "not written by numpy"),
        ("q.npz", lambda path: np.savez(path, a=[1], b=[2]), "name the table"),
        ("q.npz", lambda path: np.savez_compressed(path, Q=np.zeros(2_000_000)), "limit"),
        ("q.json", as_json({"hard 5": {"2": "H"}}), "save it as CSV"),
        ("q.json", as_json({"(0, 18, 7)": 1}), "is not"),
        ("q.json", as_json({"18,7,0": 1, "(18, 7, False)": 0}), "twice"),
        ("q.json", lambda path: path.write_text("{(18, 7, 0): 1}"), "not valid JSON"),
        ("q.csv", as_csv(["state", "hit", "stand"], [["(18, 7, 0)", "high", 1]]), "line 4"),
    ],
)
def test_a_refusal_gives_the_true_cause(name, write, cause, tmp_path):
    write(tmp_path / name)
    with pytest.raises(engine.InputError, match=cause):
        engine.grade(tmp_path / name)


def by_observation(solved, key):
    def observation(row):
        kind, total = row["hand"].split()
        return int(total), 1 if row["dealer"] == "A" else int(row["dealer"]), kind == "soft"

    return {observation(row): row[key] for row in solved.states}


def test_values_are_marked_at_the_given_gamma():
    q = by_observation(engine.solve(gamma=0.9), "q")
    q[13, 2, True]["hit"] += 0.56
    graded = engine.grade(q, gamma=0.9)
    assert (graded.rms_error, graded.coverage) == (pytest.approx(0.56 / 560**0.5), 1)
    assert [graded.worst[0][key] for key in ("hand", "dealer", "move")] == ["soft 13", "2", "hit"]
    assert graded.mistakes == [] and engine.grade(q).rms_error > graded.rms_error


@pytest.mark.parametrize("policy", ["stick-20", "optimal"])
def test_v_is_marked_as_the_nearer_policys_and_says_so(policy):
    v = {s: x + 0.01 for s, x in by_observation(engine.solve(policy), "value").items() if s[0] > 11}
    for table in (v, array_of(v)):
        graded = engine.grade(table)
        assert (graded.values_of, graded.expected_return, graded.missing) == (policy, None, 80)
        assert graded.rms_error == pytest.approx(0.01) and policy in graded.notes[-1]
    assert engine.grade(v, values_of="stick-15").rms_error > 0.02
    with pytest.raises(engine.InputError, match="no moves to play"):
        engine.simulate(v)


def test_a_table_from_our_casino_is_worth_what_it_wins_there():
    """Its values are noise, so it plays oddly, and otherwise with two cards than with more."""
    rules, luck = rules_named("european decks=infinite insurance=false"), np.random.default_rng(1)
    q = luck.normal(size=(32, 11, 2, 11, 4, 7))
    q[:12, ..., 1] += 1
    env, results = gymnasium.make("engine.gym.environment:BlackjackTUI-v0", rules=rules), []
    env.reset(seed=1)
    for _ in range(8000):
        (seen, info), done = env.reset(), False
        while not done:
            action = int(np.where(info["action_mask"], q[seen], -np.inf).argmax())
            seen, reward, done, _, info = env.step(action)
        results.append(reward)
    exact = engine.grade(q, rules=rules).expected_return
    assert abs(exact - np.mean(results)) < 4 * np.std(results) / len(results) ** 0.5
    played = engine.simulate(q, rules=rules, episodes="2m", seed=1)
    assert abs(exact - played.mean_return) < 4 * played.stderr
    with pytest.raises(engine.InputError, match="give the rules"):
        engine.grade(q)


def test_a_class_is_marked_at_once(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    learned = engine.train("sarsa", episodes=5000, seed=1)
    learned.save("ada.npz")
    Path("ben.json").write_text(json.dumps(learned.as_dict()))
    np.save("=cy.npy", array_of(Q, 2))
    files = ["ada.npz", "ben.json", "gone.csv", "=cy.npy"]
    assert run(["grade", *files, "--out", "marks.csv"]) == 0
    assert "1 file could not be marked" in capsys.readouterr().out
    ada, ben, gone, cy = csv.DictReader(Path("marks.csv").read_text().splitlines())
    assert float(ada["expected_return"]) == float(ben["expected_return"]) == learned.expected_return
    assert float(ada["rms_error"]) > 0 and "cannot read" in gone["error"]
    assert (cy["file"], round(float(cy["expected_return"]), 6)) == ("'=cy.npy", RETURN)
    assert run(["grade", *files, "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert [each["file"] for each in results] == files and set(results[2]) == {"file", "error"}


def test_the_books_word_and_gymnasiums_states_can_be_typed(capsys):
    assert run(["replay", "--player", "T,9", "--dealer", "T,8", "--actions", "Stick"]) == 0
    assert (
        run(["predict", "--episodes", "9", "--show", "18,7,False", "--show", "(13, 1, True)"]) == 0
    )
    printed = capsys.readouterr().out
    assert "V(18, 7, hard)" in printed and "V(13, A, soft)" in printed
