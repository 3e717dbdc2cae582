"""What people type and save: it is understood, or the message names the cause."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.entrants import parse_entrant
from engine.charts.cells import cells_in
from engine.charts.files import chart_from
from engine.common.errors import InputError
from engine.common.parsing import parse_count, parse_share
from engine.game.cards import parse_cards
from engine.game.cards_left import cards_left
from engine.game.money import parse_bet
from engine.game.moves import parse_moves
from engine.game.rule_sources import load_rules
from engine.game.rules import PRESETS, RULES, rules_named
from engine.learning.schedule import Schedule, parse_epsilon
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


PIECES = [
    *RULES,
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


@given(typed, st.sampled_from(list(RULES)))
@settings(max_examples=600)
def test_fuzzed_values(text, key):
    for parse in (parse_cards, parse_moves, parse_bet, load_rules):
        understood_or_refused(parse, text)
    understood_or_refused(parse_count, text, "count")
    understood_or_refused(parse_share, text, "share")
    understood_or_refused(parse_entrant, text, VEGAS)
    understood_or_refused(load_rules, VEGAS, [text])
    understood_or_refused(load_rules, VEGAS, [f"{key}={text}"])


@given(typed, st.integers(0, 30))
@settings(max_examples=60)
def test_fuzzed_shoes_and_schedules(text, place):
    def spoiled(good):
        return good[: place % len(good)] + text + good[place % len(good) + 1 :]

    understood_or_refused(cards_left, VEGAS, spoiled("5,K,A 10"))
    understood_or_refused(cards_left, VEGAS, None, spoiled("9,10,8,7,11,12,13,14,59,13"))
    understood_or_refused(load_rules, VEGAS, ["cut_card=" + spoiled("1.5 decks")])
    understood_or_refused(lambda: Schedule.of(parse_epsilon(spoiled("1..0.1")), 9).at(3))


@given(text=typed, place=st.integers(0, len(CHART)), cut=st.integers(0, 30))
@settings(max_examples=400)
def test_fuzzed_files(tmp_path_factory, text, place, cut):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    chart = CHART[:place] + text + CHART[place + cut :]
    understood_or_refused(lambda: chart_from(cells_in(chart), VEGAS))
    for content in (text, f"decks = {text}", f"[keys]\nhit = '{text}'", f"[keys]\n{text} = 1"):
        path.write_bytes(content.encode(errors="surrogatepass"))
        understood_or_refused(load_rules, path)
        understood_or_refused(read_keymap, path)
