"""What the counting drills ask, and what they take for right."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from engine.charts.indexed import MAX_INDEX
from engine.charts.named_systems import NAMED_TAGS
from engine.charts.systems import INSURANCE_CELL, Index
from engine.game.cards import DECK, parse_cards
from engine.game.moves import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, allows
from engine.game.rules import rules_named
from engine.game.states import cell_in, cell_of
from engine.play import repetition
from engine.play.count_questions import (
    Conversion,
    Tray,
    count_of,
    count_to_convert,
    deck_to_count,
    tray_to_judge,
)
from engine.play.drill import Drill
from engine.play.index_drill import IndexDrill
from engine.play.judge import judge_of
from engine.storage.counting import INDICES, CountRecord
from engine.storage.database import Database
from engine.storage.drills import Drills
from engine.storage.history import History

VEGAS, HI_LO = rules_named("vegas-strip"), NAMED_TAGS["hi-lo"]
INSURANCE = Index(INSURANCE_CELL, 3.0, INSURE, DECLINE)
STAND_16 = Index(cell_of(16, 10), 0.2, STAND, HIT)
SURRENDER_16 = Index(cell_of(16, 10), -2.8, SURRENDER, HIT)
DOUBLE_9 = Index(cell_of(9, 7), 3.4, DOUBLE, HIT)


def test_cards_are_counted_by_the_systems_tags():
    cards = parse_cards("2,5,5,7,9,K,A,4")
    assert [count_of(cards, NAMED_TAGS[name]) for name in ("hi-lo", "halves", "zen")] == [2, 2.5, 5]


@pytest.mark.parametrize("at_once", [1, 2])
def test_a_deck_holds_some_cards_back_so_that_its_count_is_seldom_zero(at_once):
    decks = [deck_to_count(HI_LO, at_once, Random(seed)) for seed in range(100)]
    for deck in decks:
        shown = sum(deck.turns, ())
        assert sorted(shown + deck.held_back) == sorted(DECK)
        assert {len(turn) for turn in deck.turns} == {at_once}
        assert deck.answer == sum((card.value < 7) - (card.value > 9) for card in shown)
    assert max(Counter(deck.answer for deck in decks).values()) < 35


@pytest.mark.parametrize(
    ("decks", "answers"), [(1, [0.25, 0.5, 0.75]), (4, [0.5, 1, 1.5, 2, 2.5, 3, 3.5])]
)
def test_a_tray_has_one_right_answer_among_its_steps(decks, answers):
    trays = [tray_to_judge(decks, Random(seed)) for seed in range(100)]
    assert sorted({tray.answer for tray in trays}) == answers
    for tray in trays:
        assert [each for each in answers if tray.accepts(each)] == [tray.answer]
        assert abs(52 * (decks - tray.answer) - tray.dealt) <= 4


@pytest.mark.parametrize(
    ("running", "right", "wrong"), [(7, [3, 3.5], [4, 3.2]), (-7, [-4, -3.5], [-3]), (8, [4], [3])]
)
def test_a_true_count_is_rounded_down(running, right, wrong):
    two_decks_left = Conversion(running, Tray(6, 206))
    assert all(map(two_decks_left.accepts, right)) and not any(map(two_decks_left.accepts, wrong))


def test_counts_to_convert_are_those_that_a_shoe_gives():
    answers = {count_to_convert(6, HI_LO, Random(seed)).answer for seed in range(200)}
    assert set(range(-4, 8)) <= answers <= set(range(-6, 9))


def index_drill(*indices):
    database = Database(None)
    record = CountRecord(database, VEGAS, HI_LO)
    hands = Drill(judge_of(VEGAS), Drills(database), 1)
    return IndexDrill(hands, indices, record, Random(1)), record, History(database)


@pytest.mark.parametrize("count", [-MAX_INDEX, MAX_INDEX])
def test_the_farthest_index_can_be_drilled(count):
    drill, *_ = index_drill(replace(DOUBLE_9, count=count))
    assert {drill.next_play().best for _ in range(30)} == {DOUBLE_9.above, DOUBLE_9.below}


def test_an_index_is_asked_on_both_sides_with_a_hand_that_it_decides():
    never = Index(cell_of(12, 4), 1, SPLIT, STAND)
    drill, *_ = index_drill(INSURANCE, STAND_16, never, SURRENDER_16, DOUBLE_9)
    assert drill.indices == [INSURANCE, STAND_16, SURRENDER_16, DOUBLE_9]
    asked = set()
    for _ in range(120):
        play = drill.next_play()
        index, question = play.index, play.hand.question
        assert play.best == (index.above if play.count >= round(index.count) else index.below)
        assert cell_in(question.state) == index.cell and abs(play.count - round(index.count)) <= 3
        assert allows(question.legal, index.above) and allows(question.legal, index.below)
        assert index != STAND_16 or len(play.hand.cards) > 2  # two cards would surrender
        asked.add((index, play.best))
        drill.answer(play, play.best, 1, told=False)
    assert len(asked) == 8


def test_indices_come_most_valuable_first_and_a_miss_or_a_new_one_soon_comes_back(monkeypatch):
    drill, record, history = index_drill(INSURANCE, STAND_16, DOUBLE_9, SURRENDER_16)
    for index, right, told in [(INSURANCE, 1, 0), (STAND_16, 0, 0), (DOUBLE_9, 1, 1)]:
        play = drill.next_play()
        assert (play.index, play.new) == (index, True)
        assert drill.answer(play, play.best if right else SPLIT, 1, told=told) == right
    assert (drill.met(), drill.due(), record.scores()[INDICES][:2]) == (3, [], (2, 1))

    def wait(minutes):
        later = datetime.now(UTC) + timedelta(minutes=minutes)
        monkeypatch.setattr(repetition, "datetime", type("Later", (), {"now": lambda _: later}))

    wait(1)
    play = drill.next_play()
    assert (drill.due(), play.index, play.new) == ([STAND_16, DOUBLE_9], STAND_16, False)
    wait(5)  # one quick answer may have been a guess
    assert INSURANCE in drill.due()
    history.reset(VEGAS)
    assert drill.met() == 0


def test_a_quick_player_is_asked_the_new_indices_before_meeting_more():
    indices, asked = [INSURANCE, STAND_16, DOUBLE_9, SURRENDER_16], []
    drill, *_ = index_drill(*indices)
    for _ in range(6):
        play = drill.next_play()
        drill.answer(play, play.best, 1, told=play.new)
        asked.append(indices.index(play.index))
    assert asked == [0, 1, 2, 0, 3, 1]
