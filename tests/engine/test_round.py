import random
from collections import Counter
from fractions import Fraction

import gymnasium
import pytest
from gymnasium.envs.toy_text import blackjack
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.game.cards import DECK, parse_cards
from engine.game.hands import INSURANCE_STATE, SOFT
from engine.game.moves import (
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    allows,
    moves_in,
    parse_moves,
)
from engine.game.playback import play, replay
from engine.game.rules import PRESETS, rules_named
from engine.game.table import Table, arranged_cards, hi_lo
from tests.engine.strategies import casino_rules, play_out

GYMNASIUM = {
    "textbook": {"sab": True},
    "gym-v0": {"sab": False},
    "gym-natural": {"sab": False, "natural": True},
}


def replayed(rules, player, dealer, draws="", moves=""):
    cards = map(parse_cards, (player, dealer, draws))
    return replay(rules_named(rules), *cards, parse_moves(moves))


@pytest.mark.parametrize("preset", GYMNASIUM)
def test_same_cards_and_moves_as_gymnasium(preset, monkeypatch):
    luck, env, rewards = (
        random.Random(preset),
        gymnasium.make("Blackjack-v1", **GYMNASIUM[preset]),
        set(),
    )
    for _ in range(5000):
        cards = luck.choices(DECK, k=40)
        theirs = iter([cards[1], cards[0], *cards[2:]])  # Gymnasium deals the up card first
        monkeypatch.setattr(
            blackjack, "draw_card", lambda _, cards=theirs: next(cards).value % 11 or 1
        )
        (observation, _), moves, reward, done = env.reset(), [], 0, False
        while True:
            ours = play(PRESETS[preset], cards, moves, as_trained=True)
            hand = ours.hands[0]
            assert observation == (hand.total, cards[1].value % 11 or 1, hand.code >= SOFT)
            assert (ours.finished, ours.result) == (done, reward)
            if done:
                break
            moves.append(int(luck.random() < (0.8 if hand.total < 17 else 0.15)))
            observation, reward, done, _, _ = env.step(moves[-1])
        rewards.add(reward)
    assert rewards == {-1, 0, 1} | ({1.5} if preset == "gym-natural" else set())


@pytest.mark.parametrize(
    ("rules", "player", "dealer", "draws", "moves", "result"),
    [
        ("textbook", "A,T", "T,6", "5", "", 1),
        ("gym-v0", "A,T", "T,6", "5", "", 0),
        ("textbook", "T,5", "A,T", "6", "hit", 0),
        ("textbook", "T,8", "2,4", "A", "stand", 1),
        ("textbook", "A,A", "T,7", "A,6", "hit,hit,stand", 1),
        ("textbook", "2,9", "T,7", "A,T", "hit,hit", -1),
        ("vegas-strip hit_soft_17=true", "T,8", "6,A", "4", "stand", -1),
        ("vegas-strip", "T,8", "6,A", "4", "stand", 1),
        ("vegas-strip", "A,A", "9,T", "T,9", "split", 2),
        ("vegas-strip", "T,9", "A,T", "", "insure", 0),
        ("vegas-strip", "A,K", "A,T", "", "insure", 1),
        ("vegas-strip", "A,K", "A,9", "", "insure", 1),
        ("vegas-strip", "T,6", "T,9", "", "surrender", -0.5),
        ("vegas-strip", "K,Q", "6,T", "A,9,2", "split,stand", 2),
        ("vegas-strip", "8,8", "6,T", "8,3,T,T,2,5,T", "split,split,double,stand,double", 5),
        ("vegas-strip resplit_aces=true", "A,A", "9,T", "A,9,9,7", "split,split", 1),
        ("vegas-strip hit_split_aces=true", "A,A", "9,T", "2,7,9", "split,hit,stand,stand", 2),
        ("european", "5,6", "T,A", "T", "double", -2),
        ("european surrender=true", "T,6", "T,A", "", "surrender", -1),
        ("single-deck", "A,T", "9,9", "", "", Fraction(6, 5)),
    ],
)
def test_known_hands(rules, player, dealer, draws, moves, result):
    assert replayed(rules, player, dealer, draws, moves).result == result


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (("textbook", "T,T", "T,7", "T,T", "hit,hit"), "already over"),
        (("vegas-strip", "6,6", "T,7", "A", "hit,split"), "split is not legal"),
        (("vegas-strip hit_split_aces=true", "A,A", "6,7", "9,9", "split,double"), "double is not"),
        (("vegas-strip", "8,8", "T,7", "7,9", "split,surrender"), "surrender is not legal"),
        (("european", "A,8", "6,7", "2", "double"), "double is not legal"),
        (("vegas-strip", "T,9", "A,7", "", "stand"), "can decline or insure"),
        (("textbook", "T,8", "2,4", "", "stand"), "too few cards"),
        (("textbook", "T,2", "T,7", "3", "hit"), "too few moves"),
        (("single-deck", "5,5", "5,5", "5", "hit"), "holds 4"),
    ],
)
def test_impossible_hands_are_refused(hand, cause):
    with pytest.raises(InputError, match=cause):
        replayed(*hand)


@given(casino_rules(), st.integers(0, 10**6))
@settings(max_examples=60)
def test_cards_and_money_are_conserved_and_only_legal_moves_offered(rules, seed):
    table, luck, seen = Table(rules, seed, Fraction(60)), random.Random(seed), Counter()
    for _ in range(40):
        if table.broke:
            table.rebuy()
        before = table.bankroll
        table.deal()
        played = play_out(table, luck)
        table.settle()
        assert table.next_bet <= table.bankroll or table.broke

        dealt = Counter(card for hand in (*played.hands, played.dealer) for card in hand.cards)
        assert dealt == Counter(played.cards[: played.used])
        if rules.decks:
            seen = dealt if table.just_shuffled else seen + dealt
            assert max(dealt.values()) <= rules.decks
            if seen.total() <= rules.shoe_size:
                assert max(seen.values()) <= rules.decks
                assert table.count()[0] == sum(map(hi_lo, seen.elements()))

        staked = sum(hand.stake for hand in played.hands) + Fraction(INSURE in played.moves, 2)
        assert staked * table.bet <= before
        assert table.bankroll == before + played.result * table.bet >= 0
        if any(question.state != INSURANCE_STATE for question, _ in played.decisions):
            assert played.episode["reward"].sum() == pytest.approx(played.result)
        assert len(played.hands) == 1 + played.moves.count(SPLIT) <= rules.max_hands
        for question, _ in played.decisions:
            check_offer(rules, question)


def check_offer(rules, question):
    cards, split = question.cards, question.hand_count > 1
    if question.state == INSURANCE_STATE:
        assert rules.insurance and question.up == 11
        return
    assert allows(question.legal, STAND)
    for move in moves_in(question.legal):
        assert len(cards) == 2 or move in (HIT, STAND)
    split_ace = split and cards[0] == 11
    if allows(question.legal, DOUBLE):
        assert not split_ace and (rules.double_after_split or not split)
        assert (
            sum(cards) in {"any": range(23), "9-11": (9, 10, 11), "10-11": (10, 11)}[rules.double]
        )
    if allows(question.legal, SPLIT):
        assert cards[0] == cards[1] and (rules.resplit_aces or not split_ace)
    if allows(question.legal, SURRENDER):
        assert rules.surrender and not split
    assert allows(question.legal, HIT) == (rules.hit_split_aces or not split_ace)


def test_a_shoe_that_runs_out_continues_with_the_discards_only():
    table, luck, outran = Table(rules_named("single-deck cut_card=51"), 3), random.Random(3), 0
    seen = set()
    for _ in range(300):
        table.deal()
        seen = set() if table.just_shuffled else seen
        played = play_out(table, luck)
        left, dealt = 52 - len(seen), played.cards[: played.used]
        assert not seen & set(dealt[:left])
        assert set(dealt[left:]) <= seen and len(set(dealt)) == len(dealt)
        outran += len(dealt) > left
        seen |= set(dealt)
    assert outran > 10


def test_a_short_bankroll_bars_splitting_and_doubling():
    table = Table(PRESETS["vegas-strip"], 0, Fraction(15))
    question = table.lay(parse_cards("7,6,A,A")).question
    assert moves_in(question.legal) == [STAND, HIT, SURRENDER]


def test_a_set_up_hand_takes_its_cards_out_of_the_shoe():
    cards = arranged_cards(PRESETS["single-deck"], 1, parse_cards("A,A"), parse_cards("A"), ())
    assert [card.rank for card in cards[1:4]] == ["A"] * 3
    assert len(set(cards)) == 52 and sum(card.rank == "A" for card in cards) == 4
