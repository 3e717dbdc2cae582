"""Figures, read back from what matplotlib was told to draw."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

import engine

CARDS = ["A", *map(str, range(2, 11))]


def letters(axes):
    """By the labels on the axes, as a reader finds them."""
    across = [label.get_text() for label in axes.get_xticklabels()]
    up = [label.get_text() for label in axes.get_yticklabels()]
    cells = [text for text in axes.texts if text.get_rotation() == 0]
    return {(up[y], across[x]): t.get_text() for t in cells for x, y in [t.get_position()]}


def outlined(page):
    return sum(not patch.get_fill() for axes in page.axes for patch in axes.patches)


def key(page):
    return [text.get_text() for legend in page.legends for text in legend.get_texts()]


@pytest.fixture
def heights(monkeypatch):
    """For each surface drawn, its height by (player sum, dealer's card)."""
    from engine.figures import values

    drawn, real = [], values.Poly3DCollection

    def spy(faces, **look):
        drawn.append({(int(y), int(x)): z for face in faces for x, y, z in face})
        return real(faces, **look)

    monkeypatch.setattr(values, "Poly3DCollection", spy)
    return drawn


def test_the_overview_is_the_books_figure_5_2(heights):
    solved = engine.solve()
    page = solved.plot()
    for axes, sticks_from in [
        (page.axes[0], [19, 18, 18, 18, 18, 18, 18, 18, 19, 19]),
        (page.axes[1], [17, 13, 13, 12, 12, 12, 17, 17, 17, 17]),
    ]:
        assert [label.get_text() for label in axes.get_xticklabels()] == CARDS
        for (total, card), letter in letters(axes).items():
            assert letter == "HS"[int(total) >= sticks_from[CARDS.index(card)]]
    assert [len(letters(axes)) for axes in page.axes[:2]] == [100, 110]
    for surface, ace in zip(heights, (1, 0), strict=True):
        assert surface == {(t, d): v for (t, d, a), v in solved.V.items() if a == ace and t > 11}
    assert key(page) == ["S: stand", "H: hit"]


def test_a_pocket_card_has_every_choice_and_says_what_it_is_for():
    solved = engine.solve(rules="european")
    page = solved.plot()
    hard, soft, pairs = map(letters, page.axes)
    for row in solved.states:
        kind, name = row["hand"].split()
        if kind == "pair":
            assert pairs[f"{name},{name}", row["dealer"]] == row["code"]
        elif kind == "soft" and name not in ("12", "21"):
            assert soft[f"A,{int(name) - 11}", row["dealer"]] == row["code"]
        elif kind == "hard":
            label = "4–8" if int(name) <= 8 else "17+" if int(name) >= 17 else name
            assert hard[label, row["dealer"]] == row["code"]
    assert (hard["11", "10"], hard["11", "9"], pairs["8,8", "A"]) == tuple("HDH")
    words = " ".join(text.get_text() for text in page.texts).replace("\n", " ")
    assert f"House edge {-solved.expected_return:.2%} off the top" in words
    assert "6 decks" in words and "no peek" in words and "Never take insurance" in words
    assert key(page) == ["H: hit", "S: stand", "D: double, else hit", "P: split"]
    assert b"/MediaBox [ 0 0 432 288 ]" in page.file_bytes("pdf")  # 6 × 4 inches


def test_a_cards_moves_are_apart_in_black_and_white():
    from matplotlib.colors import to_rgb

    from engine.figures.card import LOOKS

    def grey(colour):
        return np.dot(to_rgb(colour), (0.299, 0.587, 0.114))

    assert np.diff(sorted(grey(LOOKS[code].colour) for code in "HSDPR")).min() > 0.15
    assert all(abs(grey(look.colour) - grey(look.ink)) > 0.5 for look in LOOKS.values())


def test_a_learners_wrong_and_unvisited_cells_are_shown():
    trained = engine.train("epsilon-soft", episodes=600, seed=1)
    page = trained.plot("policy")
    visited = [row for row in trained.states if row["code"]]
    assert sum(len(letters(axes)) for axes in page.axes) == len(visited) < 280
    assert outlined(page) == sum(not row["optimal"] for row in visited) > 0
    assert "no move" in key(page)
    [line] = trained.plot("learning").axes[0].lines
    assert line.get_xydata()[-1].tolist() == [600, trained.win_rate]


def test_curves_have_the_estimate_its_band_and_the_truth():
    predicted = engine.predict(episodes=50_000, seed=1)
    seven, ace = predicted.plot(dealer=[7, 1]).axes
    assert (seven.get_title(), ace.get_title()) == ("Dealer showing 7", "Dealer showing A")
    row = predicted.state("hard 18", 7)
    assert [dict(line.get_xydata())[18] for line in seven.lines[:2]] == [row["value"], row["exact"]]
    edges = {y for path in seven.collections[0].get_paths() for x, y in path.vertices if x == 18}
    assert max(edges) - min(edges) == pytest.approx(2 * 1.96 * row["stderr"])
    with pytest.raises(engine.InputError, match=r"learned or solved.*choose from surfaces, curves"):
        predicted.plot("policy")


def test_the_key_has_an_interval_only_if_one_is_drawn():
    predicted = engine.predict(episodes=3000, seed=1)
    assert "95% interval" in key(predicted.plot(dealer=10))
    assert "95% interval" not in key(predicted.plot(dealer=7))


def test_a_race_shows_each_entrants_mean():
    raced = engine.compare(["epsilon-soft", "sarsa"], episodes=2000, seeds=3, seed=1)
    page = raced.plot()
    assert key(page)[:2] == ["epsilon-soft", "sarsa"]
    for axes, measure in zip(page.axes, ("wrong_cells", "return_lost", "rms_error"), strict=True):
        assert axes.lines[1].get_ydata() == pytest.approx(raced.results[1][measure]["mean"])
        assert len(axes.collections) == 2
        low, high = axes.get_ylim()
        assert sum(low <= tick <= high for tick in axes.get_yticks()) >= 2
    assert "±" in raced._repr_html_()


def test_another_environment_shows_each_observations_value():
    lake = engine.predict(env="FrozenLake-v1", episodes=30, seed=1)
    drawn = np.array(lake.plot().axes[0].lines[0].get_ydata(), float)
    assert {seen: value for seen, value in enumerate(drawn) if not np.isnan(value)} == lake.V


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_a_file_is_the_same_each_time_whatever_its_title(kind, start):
    solved = replace(engine.solve(), policy_name=r"$\nonsense$ <&>.csv")
    first, again = (solved.plot(dealer=5).file_bytes(kind) for _ in range(2))
    assert first.startswith(start) and first == again and b"/Type3" not in first


def test_a_students_v_or_q_is_drawn_with_its_gaps(heights):
    solved, gap = engine.solve(), (15, 4, 0)
    v = defaultdict(float, {seen: value for seen, value in solved.V.items() if seen != gap})
    q = solved.Q | {gap: np.zeros(2)}  # as a defaultdict leaves one that was only looked at
    for table in (v, q):
        assert key(engine.plot_values(table)) == ["no value"]
        hard = {(t, d): value for (t, d, ace), value in v.items() if not ace and t > 11}
        assert heights[-1] == pytest.approx(hard)
    assert gap not in v
    line = engine.plot_values(v, exact=solved.V, dealer=4).axes[0].lines
    assert np.isnan(dict(line[0].get_xydata())[15])
    assert dict(line[1].get_xydata())[15] == solved.V[gap]


def test_a_students_actions_are_drawn_with_their_gaps_and_mistakes():
    actions = dict(engine.solve().policy) | {(20, 1, 0): 1}
    del actions[13, 10, 1]
    page = engine.plot_policy(actions, mistakes=True)
    soft, hard = map(letters, page.axes)
    assert (hard["20", "A"], outlined(page)) == ("H", 1)
    assert len(soft) == 99 and ("13", "10") not in soft
    assert key(page)[2:] == ["no move", "not the best"]
    trained = engine.train("epsilon-soft", episodes=600, seed=1)
    assert sum(len(letters(a)) for a in engine.plot_policy(trained.policy).axes) == len(trained.V)


def test_what_cannot_be_drawn_is_told_why():
    for draw, table, cause in [
        (engine.plot_values, "stick-20", "with plot_policy"),
        (engine.plot_policy, {(16, 10, 0): -0.5}, "with plot_values"),
        (engine.plot_values, {(16, 11, 0): -0.5}, "ace = 1"),
        (engine.plot_policy, engine.solve(rules="european").chart, "the casino's rules"),
    ]:
        with pytest.raises(engine.InputError, match=cause):
            draw(table)
