"""What people type and save: it is understood, or the message names the cause."""

import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.analysis.race import parse_entrant
from engine.charts.files import chart_text, parse_chart, read_chart
from engine.common.errors import InputError
from engine.common.parsing import parse_count, parse_share
from engine.game.cards import parse_cards
from engine.game.money import parse_bet
from engine.game.moves import parse_moves
from engine.game.rules import KEYS, PRESETS, load_rules, rules_named
from tests.engine.published import VEGAS_STRIP_CHART as CHART
from tests.engine.strategies import casino_rules
from tui.config import read_keymap

VEGAS = PRESETS["vegas-strip"]


@pytest.mark.parametrize("text", ["500000", "500_000", "500,000", "5e5", "500k", "0.5M", " 5E+5 "])
def test_counts(text):
    assert parse_count(text, "episodes") == 500_000


@pytest.mark.parametrize("text", ["0", "-5", "nan", "inf", "1e99", "1.5", "5,00", "", "9" * 9000])
def test_absurd_counts(text):
    with pytest.raises(InputError, match="episodes must be"):
        parse_count(text, "episodes")


@pytest.mark.parametrize("text", ["nan", "inf", "-0.1", "1.01", "half"])
def test_absurd_shares(text):
    with pytest.raises(InputError, match="gamma must be"):
        parse_share(text, "gamma")


@pytest.mark.parametrize(
    ("source", "changes", "cause"),
    [
        ("vegas", [], "unknown rules 'vegas'"),
        ("textbook", ["decks=2"], "decks is a casino rule"),
        ("downtown", ["dekcs=2"], "did you mean decks"),
        ("downtown", ["decks=9"], "decks must be 1 to 8"),
        ("downtown", ["decks"], "key=value"),
        ("downtown", ["cut_card=104"], "not inside a 104-card shoe"),
        ("downtown", ["decks=infinite", "cut_card=5"], "needs a finite shoe"),
        ("downtown", ["blackjack_pays=3:0"], "blackjack_pays must be a ratio"),
        ("downtown", ["peek=maybe"], "peek must be true or false"),
        ("european", ["resplit_aces=true"], "needs max_hands"),
        ("missing.toml", [], "cannot read missing.toml"),
    ],
)
def test_bad_rules(source, changes, cause):
    with pytest.raises(InputError, match=cause):
        load_rules(source, changes)


def test_a_rules_file(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text('\ufeff[Rules]\r\npreset = "Downtown"\r\nDecks = 4\r\nblackjack-pays = 1.2\r\n')
    assert load_rules(path) == rules_named("downtown decks=4 blackjack_pays=6:5 cut_card=156")
    path.write_text("decks = 4\nblackjack_pays = 6:5\n")
    with pytest.raises(InputError, match="line 2"):
        load_rules(path)


@given(casino_rules())
def test_rules_are_known_by_their_name(rules):
    assert rules_named(rules.name) == rules


def each_line(change):
    return lambda text: "\n".join(change(line.split(",")) for line in text.splitlines())


def as_cards(text, form):
    text = re.sub(r"pair (\w+)", lambda m: form.format(m[1], m[1]), text)
    text = re.sub(r"soft (\d+)-(?:1\d)", lambda m: f"A{int(m[1]) - 11}-A{int(m[1]) - 10}", text)
    return re.sub(r"soft (1[78])", lambda m: form.format("A", int(m[1]) - 11), text)


def in_sections(text):
    for kind in ("soft", "pair"):
        text = text.replace(kind, f"\n{kind.upper()}S\n{CHART.splitlines()[0]}\n{kind}", 1)
    return re.sub("(hard|soft|pair) ", "", text)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t").upper(),
        lambda text: "\ufeff" + text.lower().replace("\n", "\r\n\r\n"),
        lambda text: "My hard-won chart,,,\n,,,\n" + text + "\nH = hit, S = stand\n",
        lambda text: text.replace("10,A", "T,11", 1),
        lambda text: as_cards(text, '"{},{}"'),
        lambda text: as_cards(text, "{},{}"),
        lambda text: as_cards(text, "{}{}").replace("hard ", ""),
        lambda text: as_cards(text, "{}-{}").replace("hard 5-8", "8 or less"),
        in_sections,
        lambda text: (
            "Six decks: dealer stands on soft 17\ndouble after split\n" + text.replace("hard ", "")
        ),
        lambda text: in_sections(text).replace("SOFTS", "Usable ace").replace("17+", "17 and up"),
        lambda text: "kind," + re.sub("(hard|soft|pair) ", r"\1,", text),
        lambda text: "\n".join(
            f"{n - 1 if n else ''},{line}" for n, line in enumerate(text.splitlines())
        ),
        lambda text: as_cards(text, "{}+{}").replace("hard 5-8", "<9").replace("A2-A3", '"A,2-3"'),
        each_line(lambda cells: ",".join(cells[::-1])),
        each_line(lambda cells: ",".join([cells[0], cells[10], *cells[1:10]])),
        each_line(lambda cells: " , ".join(["", *cells, ""])),
    ],
)
def test_charts_as_people_save_them(saved, tmp_path):
    (tmp_path / "chart.csv").write_text(saved(CHART), newline="")
    assert np.array_equal(
        read_chart(tmp_path / "chart.csv", VEGAS).codes, parse_chart(CHART, VEGAS).codes
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hard 9,H,D", "hard 9,H,X", "line 3: hard 9 v 3 is 'x'"),
        ("hard 9,H,D", "hard 9,H,", "hard 9 v 3 is empty"),
        ("hard 9,H", "hard 9,P", "only a pair can be split"),
        ("hard 9,", "hard 8,", "hard 8 v 3 is D here and H above"),
        ("hard 9,", "hard 9,H,", "line 3 has more moves"),
        ("pair 8,P,P,P,P,P,P,P,P,P,P", "pair 8,always", "pair 8 v 2 is 'always'"),
        ("hard 5-8", "8-May", "made a date"),
        ("hard 9,", "nine,", "'nine' is not a hand"),
        ("pair 7,P,P,P,P,P,P,H,H,H,H\n", "", "no row for pair 7"),
        (",9,10,A", ",10,A", "no column for dealer 9"),
        (",9,10,A", ",T,10,A", "two columns for dealer 10"),
        ("hand,2,3,4,5,6,7,8,9,10,A", "", "no header"),
    ],
)
def test_faults_in_a_chart_are_named(old, new, cause):
    with pytest.raises(InputError, match=cause):
        parse_chart(CHART.replace(old, new), VEGAS)


def test_the_printed_chart_has_no_mistakes_and_a_written_one_reads_back():
    assert engine.grade(parse_chart(CHART, VEGAS), rules=VEGAS).mistakes == []
    best = engine.solve(rules=VEGAS).chart
    assert chart_text(parse_chart(chart_text(best, VEGAS), VEGAS), VEGAS) == chart_text(best, VEGAS)


def test_oversized_and_foreign_files_are_refused(tmp_path):
    for content, cause in ((b"H," * 600_000, "limit"), (CHART.encode("utf-16"), "not UTF-8")):
        (tmp_path / "chart.csv").write_bytes(content)
        with pytest.raises(InputError, match=cause):
            read_chart(tmp_path / "chart.csv", VEGAS)


PIECES = [
    *KEYS,
    *'=,.:-+_e019²٣ \n"[]{}\0AT',
    "nan",
    "true",
    "hit",
    "alpha",
    "pair ",
    "[keys]\n",
    "ctrl+",
]
typed = st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


def understood_or_refused(parse, *arguments):
    """Any other exception fails the test."""
    with suppress(InputError):
        assert parse(*arguments) is not None


@given(typed, st.sampled_from(list(KEYS)))
@settings(max_examples=600)
def test_fuzzed_values(text, key):
    for parse in (parse_cards, parse_moves, parse_bet, load_rules):
        understood_or_refused(parse, text)
    understood_or_refused(parse_count, text, "count")
    understood_or_refused(parse_share, text, "share")
    understood_or_refused(parse_entrant, text, VEGAS)
    understood_or_refused(load_rules, VEGAS, [text])
    understood_or_refused(load_rules, VEGAS, [f"{key}={text}"])


@given(text=typed, place=st.integers(0, len(CHART)), cut=st.integers(0, 30))
@settings(max_examples=400)
def test_fuzzed_files(tmp_path_factory, text, place, cut):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    understood_or_refused(parse_chart, CHART[:place] + text + CHART[place + cut :], VEGAS)
    for content in (text, f"decks = {text}", f"[keys]\nhit = '{text}'", f"[keys]\n{text} = 1"):
        path.write_bytes(content.encode(errors="surrogatepass"))
        understood_or_refused(load_rules, path)
        understood_or_refused(read_keymap, path)


@pytest.mark.parametrize(
    "text",
    ["hand,2,3,4,5,6,7,8,9,10" + "," * 500 + "A\n", CHART + "notes\n" * 500],
    ids=["wide", "long"],
)
def test_a_chart_of_absurd_size_is_refused(text):
    with pytest.raises(InputError, match="at most 500 rows and 500 columns"):
        parse_chart(text, VEGAS)


def test_a_spreadsheets_empty_cells_count_towards_no_limit():
    padded = CHART.replace("\n", "," * 600 + "\n") + ",,\n" * 600
    assert (parse_chart(padded, VEGAS).codes == parse_chart(CHART, VEGAS).codes).all()
