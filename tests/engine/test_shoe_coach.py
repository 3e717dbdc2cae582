"""The coach with the shoe as it stands."""

from collections import Counter
from contextlib import closing
from fractions import Fraction

import numpy as np
import pytest

from engine.charts.systems import Index, System
from engine.game.cards import DECK, VALUES, parse_cards
from engine.game.cards_left import cards_left
from engine.game.holdings import fresh_shoe, set_of
from engine.game.money import Limits
from engine.game.moves import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, moves_in, parse_moves
from engine.game.playback import play, play_with
from engine.game.rules import PRESETS, rules_named
from engine.game.states import cell_of
from engine.play import last_cards
from engine.play.chosen_count import ChosenCount
from engine.play.counter import ramp_bet
from engine.play.judge import judge_of
from engine.play.review import review_waiting
from engine.play.table import Table, arranged_cards
from engine.play.table_game import TableGame
from engine.storage.conditions import Conditions
from engine.storage.database import Database
from engine.storage.history import History
from engine.storage.progress import progress_of
from engine.storage.table_counting import table_counting
from tests.engine.shoe_players import HI_LO, play_shoes

VEGAS = PRESETS["vegas-strip"]
RICH = ",".join("23456" * 7 + "22")  # a true count of +7
NINE_V_7, INSURANCE = Index(cell_of(9, 7), 3.4, DOUBLE, HIT), Index(0, 3.0, INSURE, DECLINE)
SYSTEM = System("hi-lo", HI_LO, (NINE_V_7, INSURANCE))
CARD_OF = {card.value: card for card in DECK}


def verdict(cards, moves, seen="", *, rules=VEGAS, system=None):
    """`cards` are the hole card, the up card, the player's and the draws."""
    *before, move = parse_moves(moves)
    conditions = Conditions(cards_left(rules, seen), system, (len(before),))
    return judge_of(rules).feedback_at(play(rules, parse_cards(cards), before), move, conditions)


@pytest.mark.parametrize(
    ("cards", "moves", "seen", "rule", "exception"),
    [
        ("7,T,T,6", "surrender", "", "surrender 16 against 9–A", ""),
        ("7,T,7,2,7", "hit,stand", "", "hit 16 against 7–A if you cannot surrender", "more cards"),
        ("7,T,A,9", "stand", "", "always stand on soft 19 or more", ""),
        ("7,4,T,2", "stand", "", "stand on 12 against 4–6", "holding 10,2 favours hitting"),
        ("7,3,T,4", "stand", "", "stand on 13–16 against 2–6", ""),
        ("7,6,9,9", "split", "", "split 9,9 against 2–6 and 8–9", ""),
        ("7,6,2,3", "hit", "", "always hit 8 or less", ""),
        ("T,7,5,4", "hit", RICH, "hit 9 against 2 and 7–A", "a high count favours doubling"),
        ("T,2,T,3", "hit", "T," * 20, "stand on 13–16 against 2–6", "a low count favours hitting"),
        # No 7, 8 or 9 is left. That is no count at all, and yet it is a shoe full of tens.
        ("T,A,5,4", "insure", "7,8,9," * 24, "never insure", "this very shoe favours insuring"),
    ],
)
def test_a_reason_is_the_rule_and_the_cause_of_an_exception(cards, moves, seen, rule, exception):
    feedback = verdict(cards, moves, seen)
    assert feedback.right and feedback.rule == rule
    assert feedback.exception.startswith(exception) and bool(feedback.exception) == bool(exception)


def test_chances_are_of_the_cards_unseen_whatever_the_hole_card():
    for hole in "T5":
        assert verdict(f"{hole},A,5,4", "decline", RICH).figures.startswith(f"{96 / 272:.1%} of")
    # The first hand of a split has drawn three cards, and the second holds 8,8 against a 6.
    rules = rules_named("single-deck max_hands=2")
    feedback = verdict("T,6,8,8,2,4,3,8", "split,hit,hit,stand,hit", "5,5", rules=rules)
    unseen = 52 - 2 - 7
    assert f"a hit busts {(3 + 4 + 1 + 4 + 16) / unseen:.0%}" in feedback.figures


def test_with_the_count_off_the_chart_and_the_best_move_are_both_right():
    hit, double, stand = (verdict("T,7,5,4", move, RICH) for move in ("hit", "double", "stand"))
    assert hit.right and double.right and (stand.right, stand.best) == (False, DOUBLE)
    assert hit.skill == 0 < double.skill and hit.count is hit.index_play is None
    assert hit.figures.startswith("Double makes +0.348, hit +0.246")


def test_with_the_count_on_the_system_is_taught():
    hit, double = (verdict("T,7,5,4", move, RICH, system=SYSTEM) for move in ("hit", "double"))
    assert (hit.rule, hit.count, hit.index_play) == ("double 9 v 7 from +3", 7, NINE_V_7)
    assert double.right and (hit.best, round(hit.cost, 3)) == (DOUBLE, 0.102)
    early = verdict("T,7,5,4", "double", system=SYSTEM)
    assert (early.right, early.rule, early.index_play) == (False, "hit 9 v 7 below +3", NINE_V_7)
    assert verdict("T,7,5,4", "hit", system=SYSTEM).index_play is None


def test_a_poor_index_is_no_mistake_and_nor_is_the_best_move():
    system = System("rash", HI_LO, (Index(cell_of(9, 7), -5, DOUBLE, HIT),))
    hit, double = (verdict("T,7,5,4", move, system=system) for move in ("hit", "double"))
    assert hit.right and double.right and double.exception == "this very shoe favours hitting"


def test_no_peek_is_named_only_where_a_peek_would_change_the_move():
    rules = PRESETS["european"]
    assert verdict("7,T,6,5", "hit", rules=rules).rule.endswith(
        "(no peek, or you would double this)"
    )
    assert verdict("7,T,6,4", "hit", rules=rules).rule == "hit 10–11 against 10–A"


def every_round(rules, left, choose, spare_bets):
    """Each way that a round can go from these cards and then the discards, with its chance."""
    piles = np.array(left), fresh_shoe(rules).astype(int) - left

    def deals(values, chance):
        played = play_with(rules, [CARD_OF[value] for value in values], choose, spare_bets)
        if played.used <= len(values):
            yield played, chance
            return
        pile = piles[0] - set_of(values)
        if len(values) >= sum(left):
            pile = piles[1] - set_of(values[sum(left) :])
        for value, count in zip(VALUES, pile, strict=True):
            if count:
                yield from deals([*values, value], chance * count / pile.sum())

    return deals([], 1.0)


@pytest.mark.parametrize(
    ("name", "left", "spare_bets"),
    [
        ("single-deck max_hands=2", (0, 0, 0, 0, 0, 0, 4, 0, 8, 2), 8),
        ("single-deck max_hands=2 peek=false", (0, 0, 0, 0, 0, 0, 4, 0, 8, 2), 0.5),
    ],
)
def test_over_every_deal_of_a_small_shoe_luck_is_exactly_zero(name, left, spare_bets, monkeypatch):
    rules = rules_named(name)
    judge, skills = judge_of(rules), {}
    monkeypatch.setattr(last_cards, "_orders", None)  # all of it is exact

    def wayward(state, legal):
        """It insures, splits and doubles wherever it can, and stands on the rest."""
        return next(move for move in (INSURE, SPLIT, DOUBLE, STAND) if move in moves_in(legal))

    def skill(before, move):
        key = before.cards[1 : before.used], before.moves
        if key not in skills:
            skills[key] = judge.feedback_at(before, move, Conditions(left)).skill
        return skills[key]

    result = earned = 0
    for played, chance in every_round(rules, left, wayward, spare_bets):
        result += chance * float(played.result)
        earned += chance * sum(skill(played.rewound(n), m) for n, m in enumerate(played.moves))
    assert abs(earned) > 0.01 and abs(judge.edge_of(left) - judge.edge) > 0.01
    assert result - judge.edge_of(left) - earned == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "left", "spare_bets"),
    [
        ("downtown", (0, 0, 0, 0, 0, 0, 5, 0, 14, 0), 1),
        ("downtown", (0, 0, 0, 0, 0, 0, 5, 0, 14, 0), 2),
        ("downtown resplit_aces=true", (0, 0, 0, 0, 0, 0, 0, 0, 13, 5), 1),  # which are not asked
        ("european max_hands=3 original_bets_only=true", (0, 0, 0, 0, 0, 0, 4, 0, 10, 1), 1),
    ],
)
def test_a_split_that_is_not_made_leaves_room_for_the_waiting_hands(
    name, left, spare_bets, monkeypatch
):
    """The player follows the chart until the money for splitting has run out."""
    judge = judge_of(rules := rules_named(name))
    edge, among, known = judge.edge_of(left), judge._odds.among, {}

    def solved_once(question, unseen):
        key = question, tuple(unseen)
        return known.get(key) or known.setdefault(key, among(question, unseen))

    monkeypatch.setattr(judge._odds, "among", solved_once)
    monkeypatch.setattr(judge._reasons, "exception", lambda *_: "")  # for speed
    monkeypatch.setattr(judge, "edge_of", lambda _: edge)
    result = earned = 0
    for played, chance in every_round(rules, left, judge.chart.move, spare_bets):
        result += chance * float(played.result)
        earned += chance * judge.review(played, (), Conditions(left)).skill
    assert abs(earned) > 1e-5 and result - edge - earned == pytest.approx(0, abs=1e-9)


def test_a_round_that_may_outrun_the_shoe_is_sampled_as_it_is_dealt():
    rules, left = rules_named("single-deck max_hands=2"), (0, 0, 0, 0, 0, 1, 0, 0, 3, 2)
    judge = judge_of(rules)
    exact = sum(p * float(r.result) for r, p in every_round(rules, left, judge.chart.move, 8))
    assert exact > 0.15 and judge.edge_of(left) == pytest.approx(exact, abs=4 / 2000**0.5)

    # Of a ten and an ace, one is in the hole. Standing wins or pushes; hitting makes 21 or busts.
    conditions = Conditions((0, 0, 0, 0, 0, 0, 0, 1, 3, 1))
    twenty = play(rules, parse_cards("T,9,T,T,A"))
    hit, stand = (judge.feedback_at(twenty, move, conditions) for move in (HIT, STAND))
    assert hit.skill == -0.5
    assert (hit.judged, stand.judged, stand.right, stand.skill) == (False, True, True, 0)
    assert judge.review(twenty.after(HIT), (), conditions).feedback == []

    # A double that the money does not cover is no mistake here either, and no bad luck.
    eleven = play(rules, parse_cards("T,6,5,6,T,T"), (), spare_bets=0)
    hit = judge.feedback_at(eleven, HIT, Conditions((0, 0, 0, 1, 2, 0, 0, 0, 2, 0)))
    assert hit.right and -1 < hit.skill < -0.7


@pytest.mark.parametrize("counts", [False, True])
def test_a_good_player_makes_no_mistake_far_down_the_shoe(counts, monkeypatch):
    monkeypatch.setattr(last_cards, "SAMPLES", 100)
    record = play_shoes(rules_named("single-deck max_hands=2 cut_card=46"), 3, 30, counts=counts)
    assert record.shoes > 3 and record.totals.decisions > 20
    assert record.totals.mistakes == record.counting.bets_missed == 0
    assert record.counting.bets_made == 29 * counts and bool(record.counting.indices) == counts
    assert record.totals.perfect == record.totals.result and abs(record.luck) < 4 * record.stderr


@pytest.mark.parametrize(
    ("unit", "count", "limits", "money", "bets"),
    [
        (None, -3, Limits(10), 1000, (10, 10)),  # where the ramp would sit out
        (None, 2, Limits(), 1000, (40, 40)),  # in usual bets
        (None, 2, Limits(5), 1000, (20, 20)),
        (None, 2, Limits(10), 1000, (40, 40)),
        (None, 9, Limits(10, 100), 1000, (100, 100)),
        (None, 9, Limits(10), Fraction(115, 2), (50, 50)),
        (25, 1, Limits(15), 1000, (45, 60)),
    ],
)
def test_the_ramps_bet_is_one_that_can_be_made(unit, count, limits, money, bets):
    assert ramp_bet((0, 2, 4, 8, 12), unit, count, limits, money) == (count, *bets)


def test_a_shoe_that_is_set_up_deals_just_its_cards():
    rules, left = rules_named("single-deck cut_card=51"), (1, 0, 2, 0, 0, 3, 0, 0, 9, 1)
    top = arranged_cards(rules, 1, parse_cards("K,A"), parse_cards("2"), (), left)
    for cards in ((), top):
        table = Table(rules, 1)
        table.stack(left, cards)
        dealt = table.deal().cards
        assert table.left == tuple(set_of([card.value for card in dealt[:16]])) == left
        assert Counter(dealt) == Counter(DECK)
    assert [card.rank for card in dealt[1:4]] == ["2", "K", "A"]


def test_a_round_that_was_never_judged_is_judged_later_as_it_would_have_been(tmp_path):
    def play_round(database, judge):
        game = TableGame(VEGAS, 1, History(database))
        game.chosen_count, game.count_on, game.coach.judge = ChosenCount(SYSTEM), True, judge
        left = cards_left(VEGAS, RICH)
        game.set_up(
            arranged_cards(VEGAS, 1, parse_cards("A,T"), parse_cards("8,8"), (), left), left
        )
        left = tuple(left - set_of([11, 10, 8, 8]))
        game.table.stack(left, parse_cards("T,7,5,4,T"))
        game.deal()
        game.move(HIT)
        game.move(STAND)

    with closing(Database(None)) as at_once, closing(Database(tmp_path / "saved")) as killed:
        play_round(at_once, judge_of(VEGAS))
        play_round(killed, None)
        with closing(Database(tmp_path / "saved")) as later:
            assert len(review_waiting(History(later), judge_of(VEGAS))) == 1
            totals = progress_of(later, VEGAS).totals
            assert totals[:4] == progress_of(at_once, VEGAS).totals[:4] and totals.mistakes == 1
            assert totals.edge > 0.02 * 10 and totals.perfect == 2 * 120
            counting = table_counting(later, VEGAS)
            assert counting == table_counting(at_once, VEGAS)
            assert (counting.bets, counting.indices_missed) == ([(6, 1, 1, 0)], 1)
