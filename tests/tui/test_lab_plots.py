"""The Lab's plots can be read."""

import numpy as np
import pytest

from engine.analysis.race import Race
from engine.analysis.standings import Standings
from engine.game.rules import TEXTBOOK
from tests.tui.driver import click_on, press, running, screen_text, settle
from tui.config import read_keymap
from tui.drawing.curves import race_plot
from tui.drawing.palette import DARK
from tui.drawing.plot import draw_plot

RACE = Race.checked(TEXTBOOK, ["adaptive", "epsilon-soft", "off-policy"], 2, 100_000, 0)


def level(*seeds):
    """Standings in which nobody ever improves. Each seed has a number for each entrant."""
    runs = np.array(seeds, float)[:, :, None, None]
    return Standings(RACE, np.tile(runs, (1, 1, len(RACE.marks), 3)))


def drawn(standings, size=(40, 24), **options):
    return draw_plot(race_plot(standings, "wrong_cells", DARK, **options), *size, DARK)


def label(line):
    return line.plain.partition("┤")[0].strip() if "┤" in line.plain else None


def count(line, colour):
    return sum(span.end - span.start for span in line.spans if span.style == colour)


def labels_beside(lines, colour):
    return [label(line) for line in lines if count(line, colour)]


def test_each_mean_lies_beside_its_label_and_zero_has_its_own():
    lines = drawn(level([0, 0.1, 100]))
    assert [labels_beside(lines, colour) for colour in DARK.lines[:3]] == [["0"], ["0.1"], ["100"]]
    rows = {label(line): y for y, line in enumerate(lines)}
    assert rows["1"] - rows["10"] == pytest.approx(rows["10"] - rows["100"], abs=1)
    linear = drawn(level([0, 0.1, 100]), log_y=False)
    assert labels_beside(linear, DARK.lines[1]) == ["0"]


@pytest.mark.parametrize("means", [(0, 0, 0), (5, 5, 5), (1e-17, -1e-17, 3), (np.nan, 1e-8, 300)])
@pytest.mark.parametrize("size", [(14, 4), (24, 11), (200, 60)])
def test_any_means_have_a_scale_that_falls_from_top_to_bottom(means, size):
    for picked in (None, 0):
        lines = drawn(level(means, means), size, picked=picked)
        labels = [float(text) for text in map(label, lines) if text]
        assert labels
        assert labels == sorted(set(labels), reverse=True)


@pytest.mark.parametrize("leader", range(3))
def test_where_lines_run_together_the_leader_is_seen_most(leader):
    standings = level(np.full(3, 100.0))
    standings.runs[0, :, 0] = 1
    standings.runs[0, leader, -1] = 99.9
    seen = [sum(count(line, colour) for line in drawn(standings)) for colour in DARK.lines[:3]]
    assert np.argmax(seen) == leader


def test_only_the_picked_entrant_has_its_spread_shaded():
    apart = 15 / 2**0.5  # a standard deviation of 15 about 35
    standings = level([1, 35 - apart, 100], [1, 35 + apart, 100])

    def shaded(lines):
        return [
            line for line in lines if any(getattr(s.style, "bgcolor", None) for s in line.spans)
        ]

    assert not shaded(drawn(standings))
    lines = drawn(standings, picked=1)
    rows = {label(line): y for y, line in enumerate(lines)}
    edges = np.interp(np.log10([50, 20]), [1, 2], [rows["10"], rows["100"]]).round()
    assert shaded(lines) == lines[int(edges[0]) : int(edges[1]) + 1]
    assert [bool(labels_beside(lines, colour)) for colour in DARK.lines[:3]] == [False, True, False]


async def with_results(pilot):
    await press(pilot, "3")
    pane = pilot.app.main.pane
    pane._race = RACE
    pane._update(level([1, 20, 100]))
    await settle(pilot)


def picked_out(app):
    text = screen_text(app)
    return [name for name in ("adaptive", "epsilon-soft", "off-policy") if f"━ {name}" in text]


async def test_keys_and_clicks_pick_an_entrant_and_change_the_scale():
    async with running() as pilot:
        app = pilot.app
        await with_results(pilot)
        everyone = picked_out(app)
        assert len(everyone) == 3
        await click_on(pilot, "epsilon-soft")
        assert picked_out(app) == ["epsilon-soft"]
        await press(pilot, "z", "p")
        assert "Race on" not in screen_text(app)
        assert picked_out(app) == ["off-policy"]
        assert " 10┤" in screen_text(app)
        await press(pilot, "p", "l")
        assert picked_out(app) == everyone
        assert " 80┤" in screen_text(app)


async def test_an_older_config_keeps_the_keys_that_the_lab_now_uses(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('[keys]\nswitch_theme = "l"\nset_up = "p"')
    async with running(keymap=read_keymap(config)) as pilot:
        await with_results(pilot)
        await press(pilot, "l")
        assert pilot.app.theme == "light"
        assert " 10┤" in screen_text(pilot.app)
        await press(pilot, "p")
        assert "Set up a race" in screen_text(pilot.app)
