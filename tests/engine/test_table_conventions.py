"""Tables laid out otherwise than Gymnasium's are read rightly, or refused with the cause."""

import numpy as np
import pytest

import engine
from engine.charts.conventions import read_array, read_mapping
from engine.game.rules import TEXTBOOK
from tui.cli import run

KEY = engine.solve()
Q = {state: q.tolist() for state, q in KEY.Q.items()}


def placed(place, table=Q, shape=(32, 11, 2, 2), start=0.0):
    array = np.full(shape, start)
    for state, entry in table.items():
        array[place(*state)] = entry
    return array


def saved(path, header, line):
    path.write_text("\n".join([header, *(line(*state, *q) for state, q in Q.items())]))
    return path


def is_optimal(table):
    return engine.grade(table).expected_return == pytest.approx(KEY.expected_return)


BOOK = {state: q for state, q in Q.items() if state[0] >= 12}
HARD = {state: q for state, q in Q.items() if not state[2]}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({s: q[::-1] for s, q in Q.items()}, "1 seems to mean stand"),
        ({s: 1 - KEY.policy[s] for s in BOOK}, "1 seems to mean stand"),
        ({s: 2 - KEY.policy[s] for s in BOOK}, "2 seems to mean stand"),
        (placed(lambda t, u, a: (t, u - 1, a)), "cards count from 0"),
        (placed(lambda t, u, a: (t, 11 if u == 1 else u, a), Q, (22, 12, 2, 2), 1.0), "at 11"),
        (placed(lambda t, u, a: (u, t, a), Q, (22, 22, 2, 2)), "card before the total"),
        (placed(lambda t, u, a: (t - 1, u, a)), "totals are shifted"),
        ({(t - 12, u, a): q for (t, u, a), q in BOOK.items()}, "totals are shifted"),
        (placed(lambda t, u, a: (t, u, 1 - a)), "0 stands for a usable ace"),
        (placed(lambda *s: s).swapaxes(2, 3), "move comes before"),
        (placed(lambda t, u, _: (t, u), HARD, (22, 11, 2)), "no usable ace"),
        ({(s[:2], move): q[move] for s, q in HARD.items() for move in (0, 1)}, "no usable ace"),
    ],
)
def test_another_numbering_is_refused(table, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.grade(table)


def rule(hard, soft):
    """Moves for every total, even those that no hand has."""
    moves = np.zeros((32, 11, 2), int)
    moves[:hard, :, 0] = moves[:soft, :, 1] = 1
    return moves


BEST = placed(lambda *s: s, KEY.policy, (32, 11, 2), 0)
FROM_12 = BEST * (np.arange(32) >= 12)[:, None, None]
STICK_20 = placed(lambda *s: s, {s: int(s[0] < 20) for s in Q}, (32, 11, 2), 0)
RULES = {"best": BEST, "from 12": FROM_12, "stick 20": STICK_20, "17, 18": rule(17, 18)}
MARKS = {"one-hot": np.eye(2), "soft": [[0.95, 0.05], [0.05, 0.95]], "±1": [[1, -1], [-1, 1]]}
MARKS |= {"hit": [[0, 0], [0, 1]], "penalty": [[0, -1], [-1, 0]]}


@pytest.mark.parametrize("moves", RULES.values(), ids=RULES)
def test_a_table_of_few_numbers_shows_its_ace_axis(moves):
    marked = [np.array(marks)[moves] for marks in MARKS.values()]
    for table in (moves, *marked):
        read_array(table, TEXTBOOK)
        backwards = table[:, :, ::-1]
        keyed = {(t, u, 1 - a): table[t, u, a].tolist() for t, u, a in Q}
        for read, wrong in ((read_array, backwards), (read_mapping, keyed)):
            with pytest.raises(engine.InputError, match="0 stands for a usable ace"):
                read(wrong, TEXTBOOK)
    for table in marked:
        with pytest.raises(engine.InputError, match="move comes before"):
            read_array(table.swapaxes(2, 3), TEXTBOOK)
    with pytest.raises(engine.InputError, match="no usable ace"):
        read_array(np.eye(2)[moves[:, :, 0]], TEXTBOOK)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (placed(lambda t, u, a: (t, u, 1 - a), BOOK), "0 stands for"),
        ({(t, u, 1 - a): KEY.V[t, u, a] for t, u, a in BOOK}, "0 stands for"),
        ({(t, u, 1 - a): "SH"[KEY.policy[t, u, a]] for t, u, a in BOOK}, "0 stands for"),
        (placed(lambda *s: s, BOOK).swapaxes(2, 3), "move comes before"),
    ],
)
def test_so_does_one_that_begins_at_12(table, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.grade(table)


def test_an_ace_in_words_is_never_doubted(tmp_path):
    odd = {(t, u, not a): move for (t, u, a), move in KEY.policy.items()}
    path = tmp_path / "odd.csv"
    path.write_text("state;action\n" + "\n".join(f"{state};{odd[state]}" for state in odd))
    assert engine.grade(odd).expected_return == engine.grade(path).expected_return < -0.1
    assert engine.grade(rule(4, 22)).expected_return < -0.1  # odd, but the right way round


@pytest.mark.parametrize(
    "function",
    [
        lambda seen: 0 if seen[0] < 17 else 1,
        lambda seen: seen[0] >= 21,
        lambda seen: [0.8, 0.2] if seen[0] < 19 else [0.2, 0.8],
    ],
)
def test_a_function_whose_0_is_hit_is_refused(function):
    with pytest.raises(engine.InputError, match=r"function plays 1 .* seems to mean stand"):
        engine.solve(function)


def test_a_function_that_names_its_moves_may_play_backwards():
    assert engine.solve(lambda seen: "SH"[seen[0] >= 17]).expected_return < -0.5


def test_bad_play_is_still_marked(tmp_path):
    named = saved(tmp_path / "q.csv", "sum,dealer,ace,hit,stand", "{},{},{},{},{}".format)
    noise = np.random.default_rng(1).normal(size=(32, 11, 2, 2))
    for table in (named, noise, dict.fromkeys(Q, 1), np.zeros((32, 11, 2), int)):
        assert engine.grade(table).expected_return < -0.15
    for episodes in (20, 200, 2000):
        learned = engine.train("q-learning", episodes=episodes, seed=1)
        assert engine.grade(placed(lambda *s: s, learned.Q)).rms_error
    assert engine.grade(placed(lambda *s: s, engine.solve("random").V, (32, 11, 2))).rms_error


def test_noise_that_shows_no_sign_is_marked_with_the_numbering_that_was_taken(tmp_path, capsys):
    noise = np.random.default_rng(1).integers(2, size=(32, 11, 2))
    np.save(path := tmp_path / "moves.npy", noise[:, :, ::-1])
    ace, moves = "1 is a usable ace and 0 is none", "move 0 stands and 1 hits"
    for files in ([path], [path, path]):
        assert run(["grade", *map(str, files)]) == 0
        printed = capsys.readouterr().out
        assert ace in printed and moves in printed
    assert ace in " ".join(engine.predict(path, env="Blackjack-v1", episodes=1).notes)
    note = engine.grade(KEY.V, values_of=path).notes[-1]
    assert str(path) in note and ace in note and moves in note

    def taken(table):
        notes = " ".join(read_mapping(table, TEXTBOOK).notes)
        return ace in notes, moves in notes

    assert taken({(t, u, bool(a)): noise[t, u, a] for t, u, a in Q}) == (False, True)
    assert taken({s: "SH"[noise[s]] for s in Q}) == taken(dict.fromkeys(Q, 0.5)) == (True, False)
    assert taken({(t, u, bool(a)): {"stand": 1, "hit": 2} for t, u, a in Q}) == (False, False)


def test_an_array_of_moves_that_begins_at_12_hits_below():
    array = placed(lambda *s: s, {s: KEY.policy[s] for s in BOOK}, (32, 11, 2), 0)
    assert is_optimal(array) and engine.grade(array).missing == 80


@pytest.mark.parametrize(
    ("header", "line", "cause"),
    [
        ("sum,dealer,ace,hold,hit", "{},{},{},{},{}", "only for hit"),
        ("sum,dealer,ace,stand,hit", "{},{},{},{},", "only for stand"),
        ("sum,dealer,ace,stand,hit", "{},{},{},-0,5,0,25", "7 cells and the header 5"),
        ("state,stand,hit", "({}, {}, {}),{},{}", "put quotes around a state"),
    ],
)
def test_no_column_is_lost_silently(header, line, cause, tmp_path):
    with pytest.raises(engine.InputError, match=cause):
        engine.grade(saved(tmp_path / "q.csv", header, line.format))


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("sum,dealer,ace,stay,hit", "{},{},{},{},{}".format),
        ("state,action,q", '"{0},{1},{2}",S,{3}\n"{0},{1},{2}",H,{4}'.format),
        ("state;action", lambda t, u, a, *q: f"{t},{u},{bool(a)};{np.argmax(q)}"),
        ("action\tstate", lambda t, u, a, *q: f"{np.argmax(q)}\t{t},{u},{a}"),
        (
            "sum,dealer,ace,action,probability",
            lambda t, u, a, s, h: f"{t},{u},{a},0,{s >= h:d}\n{t},{u},{a},1,{s < h:d}",
        ),
    ],
)
def test_other_spellings_are_read(header, line, tmp_path):
    assert is_optimal(saved(tmp_path / "q.csv", header, line))


def test_a_results_own_rows_are_read(tmp_path):
    lines = [KEY.rows[0], *(row.values() for row in KEY.rows)]
    (tmp_path / "q.csv").write_text("\n".join(",".join(map(str, line)) for line in lines))
    assert is_optimal(tmp_path / "q.csv")


@pytest.mark.parametrize(
    ("header", "line", "cause"),
    [
        ("", "{3},{4}", "header such as sum,dealer,usable ace"),
        ("state,action,q", '"{0},{1},{2}",0,nan\n"{0},{1},{2}",1,{4}', "not all numbers"),
    ],
)
def test_a_table_is_told_its_own_fault(header, line, cause, tmp_path):
    with pytest.raises(engine.InputError, match=cause):
        engine.grade(saved(tmp_path / "q.csv", header, line.format))


def test_a_casino_results_own_values_lack_nothing():
    rules = engine.load_rules("vegas-strip", ["decks=infinite"])
    graded = engine.grade(engine.solve(rules=rules).V, rules=rules)
    assert (graded.missing, graded.coverage) == (0, 1)


def test_swapped_moves_show_through_noise_on_low_hands():
    table = {s: q if s[0] < 17 and s[1] < 5 else q[::-1] for s, q in Q.items()}
    with pytest.raises(engine.InputError, match="seems to mean stand"):
        engine.grade(table)
