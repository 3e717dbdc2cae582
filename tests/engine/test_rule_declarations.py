"""Rules as they are declared, stepped through and saved by name."""

import json

import pytest

import engine
from engine.common.errors import InputError
from engine.common.folders import tables_path
from engine.game.rule_sources import load_rules
from engine.game.rule_steps import refusal, shown_value, step_rule
from engine.game.rules import PRESETS, RULES, rules_named, rules_that_apply
from engine.game.saved_tables import delete_table, save_table, saved_tables

STRIP, MINE = PRESETS["vegas-strip"], rules_named("downtown decks=8 double=9-10")


@pytest.mark.parametrize("key", RULES)
def test_steps_go_through_every_choice_and_each_has_a_name(key):
    start = rules = rules_named("vegas-strip peek=false")
    shown = []
    for _ in RULES[key].choices:
        before, rules = rules, step_rule(rules, key)
        assert step_rule(rules, key, back=True) == before and rules_named(rules.name) == rules
        shown.append(shown_value(rules, key))
    assert rules == start and sorted(shown) == sorted(RULES[key].choices.values())


def test_a_step_skips_what_is_refused_and_says_why_when_all_is():
    resplit = rules_named("vegas-strip resplit_aces=true")
    assert step_rule(resplit, "max_hands").max_hands == 3
    assert "needs max_hands of 3 or 4, not 2" in refusal(resplit, "max_hands", "2")
    assert refusal(resplit, "max_hands", "3") == ""
    with pytest.raises(InputError, match="resplit_aces needs max_hands"):
        step_rule(PRESETS["european"], "resplit_aces")
    with pytest.raises(InputError, match="Gymnasium's fixed game"):
        step_rule(PRESETS["textbook"], "decks")


def test_a_typed_value_steps_to_its_neighbours():
    rules = rules_named("vegas-strip cut_card=240")
    assert [step_rule(rules, "cut_card", back=back).cut_card for back in (True, False)] == [
        234,
        259,
    ]


def test_a_rule_that_changes_nothing_does_not_apply():
    rules = rules_named("vegas-strip decks=infinite max_hands=1")
    hidden = {"cut_card", "double_after_split", "resplit_aces", "hit_split_aces"}
    assert rules_that_apply(STRIP).keys() - rules_that_apply(rules).keys() == hidden
    assert rules_that_apply(PRESETS["textbook"]) == {}


@pytest.mark.parametrize(
    ("settings", "dealt"),
    [
        ("cut_card=50%", 156),
        ("cut_card=0%", 0),
        ("cut_card=1.5 decks decks=8", 338),
        (["cut_card=1 Deck", "decks=2"], 52),
        ({"cut_card": "62.5 %", "decks": 8}, 260),
    ],
)
def test_the_cut_card_as_players_say_it(settings, dealt):
    assert load_rules(STRIP, settings).cut_card == dealt


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("cut_card=100%", "100% is not inside a 312-card shoe"),
        ("cut_card=6 decks", "6 decks is not inside"),
        ("cut_card=75% decks=inf", "75% needs a finite shoe"),
        ("cut_card=deep", "or the decks cut off"),
    ],
)
def test_a_cut_card_outside_the_shoe_is_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        load_rules(STRIP, settings)


@pytest.mark.parametrize("name", ["Bellagio $25", "St. Louis", "../up", "[b]é/6:5"])
def test_a_saved_table_is_loaded_by_name_and_no_name_is_a_path(name, tmp_path):
    assert save_table(f" {name} ", MINE) == name
    assert saved_tables() == {name: MINE} and engine.load_rules(name.upper()) == MINE
    assert load_rules(name, "decks=2").decks == 2
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tables_path()]


def test_tables_are_replaced_listed_and_deleted():
    for name, rules in (("b", STRIP), ("A", STRIP), ("B", MINE)):
        save_table(name, rules)
    assert list(saved_tables().items()) == [("A", STRIP), ("B", MINE)]
    delete_table("a")
    assert json.loads(tables_path().read_text()) == {"version": 1, "tables": {"B": MINE.name}}
    with pytest.raises(InputError, match="no saved table called 'a'"):
        delete_table("a")
    with pytest.raises(InputError, match=r"single-deck, B, a \.toml file"):
        load_rules("a")


@pytest.mark.parametrize("name", ["", " Downtown", "x" * 41, "a\x1b[2J", "mine.toml", "--json"])
def test_a_name_that_could_not_be_used_is_refused(name):
    with pytest.raises(InputError):
        save_table(name, MINE)
    assert saved_tables() == {}


def test_a_saved_table_never_hides_a_file(tmp_path):
    path = tmp_path / "my.rules"
    path.write_text("decks = 3")
    save_table("my.rules", MINE)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        assert load_rules("my.rules").decks == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "damaged"),
        ('{"version": 1, "tables": {"a": 1}}', "damaged"),
        ('{"version": 2}', "newer"),
    ],
)
def test_a_file_that_cannot_be_read_is_not_written_over(text, cause):
    save_table("a", MINE)
    tables_path().write_text(text)
    with pytest.raises(InputError, match=cause):
        save_table("b", MINE)
    assert tables_path().read_text() == text and load_rules("downtown").decks == 2


def test_one_bad_table_spoils_no_other():
    save_table("a", MINE)
    tables_path().write_text('{"version": 1, "tables": {"a": "a", "b": "european"}}')
    assert list(saved_tables()) == ["b"]
    with pytest.raises(InputError, match="the saved table 'a': unknown preset"):
        load_rules("a")
