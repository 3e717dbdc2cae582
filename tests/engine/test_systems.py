"""Count systems as people name, type and save them."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.api.results.index_rows import by_card, index_row
from engine.charts.chart import Chart
from engine.charts.deviations import Counts, ValuesByCount, worthwhile_indices
from engine.charts.indexed import MAX_INDEX
from engine.charts.named_systems import NAMED_TAGS, name_of
from engine.charts.system_files import load_system, system_text
from engine.charts.system_parts import parse_bets, parse_index, parse_tags
from engine.charts.systems import INSURANCE_CELL, Index, System
from engine.common.errors import InputError
from engine.game.hands import pair_of, soft
from engine.game.moves import DECLINE, DOUBLE, HIT, HIT_OR_STAND, INSURE, SPLIT, STAND
from engine.game.states import cell_of
from tui.commands.options import Parser

HI_LO, HALVES = NAMED_TAGS["hi-lo"], NAMED_TAGS["halves"]
TAGS = "tags = [1, 1, 1, 1, 1, 0, 0, 0, -1, -1]\n"
INDICES = (
    Index(INSURANCE_CELL, 3.1, INSURE, DECLINE, 0.00123),
    Index(cell_of(16, 10), -0.1, STAND, HIT, 0.0000051),
    Index(cell_of(pair_of(10), 5), 5, SPLIT, STAND),
    Index(cell_of(soft(19), 6), 1, DOUBLE, STAND),
)
MINE = System('Ann\'s "halves" 👩\u200d🔧', HALVES, INDICES, (0, 1, 2.5, 12))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("systems") / "mine.toml"

    def loaded(text):
        path.write_text(text, encoding="utf-8")
        return load_system(str(path))

    return loaded


def test_a_system_is_known_by_its_tags_or_a_multiple():
    for name, tags in NAMED_TAGS.items():
        assert load_system(name) == load_system(tags) == System(name, tags)
    assert name_of(np.multiply(HALVES, 2)) == "halves"
    assert name_of(np.negative(HI_LO)) is name_of([0] * 10) is None
    assert [load_system(name).name for name in ("HiLo", "Hi-Opt II")] == ["hi-lo", "hi-opt-2"]


@pytest.mark.parametrize(
    "typed",
    [
        ".5,1,1,1.5,1,.5,0,-.5,-1,-1",
        "+1/2 +1 +1 +3/2 +1 +1/2 0 −1/2 −1 –1",
        "[0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1]",
        np.array(HALVES),
        by_card(HALVES) | {"K": -1},
    ],
)
def test_typed_tags(typed):
    assert load_system(typed) == System("halves", HALVES)


def test_tags_may_start_with_a_minus_on_the_command_line():
    parser = Parser()
    parser.option("--system")
    typed = parser.parse_args(["--system", "-.5,1,1,1,1,.5,0,0,-1,0"]).system
    assert load_system(typed) == System("custom", (-0.5, 1, 1, 1, 1, 0.5, 0, 0, -1, 0))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("hi-low", "did you mean hi-lo"),
        ("1,1,1,1,1,1,0,0,-1,-1", r"unbalanced: a deck adds up to \+4"),
        ([0] * 10, "all zero"),
        ("1,1,1,1,1,0,0,0,-1,-1,-1,-1,-1", "ten tags, .* not 13"),
        ("13,0,0,0,0,0,0,0,0,-13", "tag of 2 must be a number from -12 to 12, not '13'"),
        ("1,1,1,1,1,0,0,x,-1,-1", "tag of 9 must be a number"),
        ([float("nan")] * 10, "tag of 2 must be a number"),
        ("1/3,0,0,0,0,0,0,0,0,-1/3", "three decimals at most, not '1/3'"),
        ({"2": 1, "A": -1}, "no tag for 3, 4"),
        (by_card(HI_LO) | {"K": 0}, "two different tags"),
        (System("mine", HI_LO, bets=()), "1 to 128 bets"),
        (None, "list of numbers"),
        ("2deck.toml", "cannot read"),
    ],
)
def test_bad_systems(source, cause):
    with pytest.raises(InputError, match=cause):
        load_system(source)


@pytest.mark.parametrize("system", [MINE, System("a", HI_LO), System("b", HI_LO, ())])
def test_a_written_file_reads_back(read, system):
    assert read(system_text(system)) == system


def test_the_farthest_index_that_is_found_reads_back(read):
    counts, cells = np.arange(-200.5, 201), np.array([cell_of(16, 10), cell_of(15, 10)])
    q = np.zeros((2, 7, len(counts)))
    q[:, STAND] = counts - [[MAX_INDEX], [MAX_INDEX + 1]]
    values = ValuesByCount(cells, np.full(2, HIT_OR_STAND), np.ones(2), q)
    [found] = worthwhile_indices(values, Counts(counts, np.ones(len(counts))), Chart.stick(17))
    system = System("large", HI_LO, (Index(found.cell, found.count, STAND, HIT),))
    assert found.count == MAX_INDEX and read(system_text(system)) == system


def test_an_index_row_reads_back():
    rows = [index_row(index) for index in INDICES]
    assert list(rows[0].values()) == ["insurance", "A", 3.1, "insure", "decline", 0.00123]
    assert tuple(map(parse_index, rows)) == INDICES


def test_a_file_typed_by_hand(read):
    system = read(
        'Tags = "1 1 1 1 1 0 0 0 -1 -1"\nbets = "1,2,4"\n'
        '[[indices]]\nhand = "Insurance"\nindex = +3\n'
        '[[indices]]\nhand = "T,T"\ndealer = 5\nindex = 5\nabove = "Split"\nbelow = "stand"\n'
    )
    indices = (Index(INSURANCE_CELL, 3, INSURE, DECLINE), INDICES[2])
    assert system == System("mine", HI_LO, indices, (1, 2, 4))


def test_the_manuals_file_is_valid(read):
    manual = (Path(__file__).parents[2] / "docs/counting.md").read_text(encoding="utf-8")
    assert len(read(manual.split("```toml")[1].split("```")[0]).indices) == 3


def entry(**changes):
    row = {"hand": 16, "dealer": "T", "index": 0, "above": "stand", "below": "hit"} | changes
    return "[[indices]]\n" + "".join(f"{k} = {v!r}\n" for k, v in row.items() if v is not None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no tags"),
        ("version = 2\nnew = 1", "version '2'"),
        (TAGS + "bet = [1]", "did you mean bets"),
        (TAGS + 'name = "a\\u001b[2J"', "name must be one line"),
        (TAGS + "bets = [0, 0]", "all zero"),
        (TAGS + "bets = [1, -2]", "a bet must be a number from 0 to 1,000"),
        (TAGS + 'bets = "100,500,1,000"', "write 1,000 as 1000"),
        (TAGS + "bets = []", "1 to 128 bets"),
        (TAGS + "indices = 18", "indices must be a list"),
        (TAGS + entry(index=121), "entry 1 of the indices: the index must be a number from -120"),
        (TAGS + entry(below=None), "lacks below"),
        (TAGS + entry(hand="12-16"), "not one hand"),
        (TAGS + entry(dealer=12), "not a card"),
        (TAGS + entry(above="hit"), "both hit"),
        (TAGS + entry(above="split"), "split is not a move for '16'"),
        (TAGS + entry(hand="insurance"), "only against an ace"),
        (TAGS + entry() + entry(index=4), "entry 2 .* hard 16 v 10 already has one"),
    ],
)
def test_bad_files(read, text, cause):
    with pytest.raises(InputError, match=f"mine.toml: .*{cause}"):
        read(text)


WORDS = st.text("0123456789+-−./e,; ", max_size=8) | st.text(max_size=4)
VALUES = WORDS | st.integers() | st.floats() | st.booleans() | st.none() | st.integers(-2, 2)
LISTS = st.lists(VALUES, min_size=10, max_size=10) | st.lists(VALUES, max_size=3)


@settings(max_examples=100, deadline=None)
@given(LISTS | LISTS.map(lambda some: ",".join(map(str, some))) | VALUES)
def test_any_tags_or_bets_are_understood_or_refused(typed):
    with suppress(InputError):
        assert len(parse_tags(typed)) == 10
    with suppress(InputError):
        assert 0 < max(parse_bets(typed)) <= 1000


@settings(max_examples=100, deadline=None)
@given(st.data())
def test_any_damaged_file_is_understood_or_refused(read, data):
    text = system_text(MINE)
    at = data.draw(st.integers(0, len(text)))
    patch = data.draw(WORDS | st.sampled_from(["nan", "true", "[]", "{}", '""', "1979-05-27"]))
    with suppress(InputError):
        system = read(text[:at] + patch + text[at + data.draw(st.integers(0, 12)) :])
        assert read(system_text(system)).tags == system.tags


def test_a_saved_agent_is_told_how_to_give_up_its_system():
    with pytest.raises(InputError, match=r"train --resume 'my agent\.npz' --out system\.toml"):
        load_system("my agent.npz")
