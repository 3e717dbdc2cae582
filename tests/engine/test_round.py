import random
from collections import Counter
from fractions import Fraction

import gymnasium
import pytest
from gymnasium.envs.toy_text import blackjack
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.charts.named_systems import NAMED_TAGS
from engine.common.errors import InputError
from engine.game.cards import DECK, parse_cards, value_name
from engine.game.episode import new_episode
from engine.game.hands import SOFT
from engine.game.house import house_of, moves_of
from engine.game.moves import (
    DOUBLE,
    HIT,
    INSURANCE_ANSWERS,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    allows,
    moves_in,
    parse_moves,
)
from engine.game.playback import Hand, Question, check_shoe_holds, play, play_with, replay
from engine.game.round import Setup, new_hands, play_round
from engine.game.rules import PRESETS, rules_named
from engine.game.states import (
    AFTER_SPLIT,
    DRAWN,
    INSURANCE_STATE,
    OPENING,
    cell_in,
    stage_in,
    state_at,
    state_name,
)
from engine.play.table import Table, arranged_cards
from tests.engine.plain_round import DOUBLES, PlainRound, count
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
                hi_lo = sum((card.value < 7) - (card.value > 9) for card in seen.elements())
                assert table.count(NAMED_TAGS["hi-lo"])[0] == hi_lo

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
        assert rules.double == "any" or sum(cards) in DOUBLES[rules.double]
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


def values(cards):
    return [card.value for card in cards]


@pytest.mark.parametrize(
    "name",
    [
        "vegas-strip",
        "vegas-strip hit_soft_17=true resplit_aces=true double=10-11 blackjack_pays=9.99",
        "vegas-strip peek=false hit_split_aces=true resplit_aces=true max_hands=3 double=9-11",
        "vegas-strip double_after_split=false surrender=false insurance=false max_hands=2",
        "vegas-strip double=none max_hands=1",
        "vegas-strip peek=false original_bets_only=true surrender=early-10 resplit_aces=true",
        "vegas-strip peek=false surrender=early double=9-10",
    ],
)
def test_every_step_agrees_with_a_plain_round(name):
    rules, luck = rules_named(name), random.Random(name)

    def choose(legal):
        return luck.choices(legal, [(2, 2, 2, 9, 1, 1, 1)[move] for move in legal])[0]

    for _ in range(400):
        # A few kinds of card at a time make splits, naturals and long hands common.
        cards = luck.choices(
            luck.sample([*DECK[:9], DECK[12], DECK[12]], luck.randint(1, 4)), k=128
        )
        spare = luck.choice([0, 0.5, 1, 1.5, 2, 3, 8, 8])
        plain = PlainRound(rules, values(cards), spare, choose)
        ours = play(rules, cards, (), spare)
        for step in plain.steps:
            check_question(ours, step)
            ours = ours.after(step["move"])
        assert ours.finished and (ours.insurance, ours.dealer.natural) == (
            plain.insurance,
            plain.dealer_natural,
        )
        assert values(ours.dealer.cards) == plain.dealer
        assert ours.used == len(plain.dealer) + sum(len(held) for held, _, _ in plain.hands)
        assert [(values(h.cards), h.stake, h.surrendered, h.natural) for h in ours.hands] == [
            (held, 1 + (move == DOUBLE), move == SURRENDER, plain.natural)
            for held, move, _ in plain.hands
        ]
        assert [hand.result for hand in ours.hands] == plain.results
        assert ours.episode[["parent", "reward"]].tolist() == [
            (step["parent"], step["reward"]) for step in plain.steps
        ]


def check_question(ours, step):
    asked, (total, soft) = ours.question, count(step["cards"])
    assert (asked.cards, moves_in(asked.legal)) == (step["cards"], step["legal"])
    assert asked.hand_count == len(ours.hands) == step["hand_count"]
    assert tuple(values(ours.hands[ours.active].cards)) == asked.cards
    assert all(hand.result is None for hand in ours.hands) and len(ours.dealer.cards) == 2
    assert asked.up == ours.dealer.cards[0].value
    assert asked.card_state == asked.state or asked.hand_count > 1
    if INSURE not in step["legal"]:
        row = f"{'soft' if soft else 'hard'} {total}"
        row = f"pair {value_name(asked.cards[0])}" if SPLIT in step["legal"] else row
        assert state_name(asked.state) == f"{row} v {value_name(asked.up)}"
        assert (stage_in(asked.card_state) == DRAWN) == (len(asked.cards) > 2)
        stage = AFTER_SPLIT if {DOUBLE, SPLIT} & {*step["legal"]} else DRAWN
        as_dealt = len(asked.cards) == 2 and asked.hand_count == 1
        assert asked.state == state_at(cell_in(asked.card_state), OPENING if as_dealt else stage)


def as_learners_play(cards, setup, moves, rules="vegas-strip", start=0):
    """A round as the learners play it: its outcome, and what it asked."""
    asked, answers = [], iter(moves)

    def choose(_player, state, legal):
        asked.append((len(asked), state_name(state), stage_in(state) == DRAWN, moves_in(legal)))
        return next(answers)

    house, shoe = house_of(rules_named(rules)), [2] * start + cards + [10] * 9
    return play_round(house, shoe, start, setup, choose, None, new_episode(9), new_hands()), asked


def test_a_start_in_mid_hand_and_mid_shoe():
    outcome, asked = as_learners_play([10, 7, 2, 3, 4, 5, 6], Setup(4), [HIT, STAND], start=5)
    assert asked == [(0, "hard 14 v 7", True, [0, 1]), (1, "hard 20 v 7", True, [0, 1])]
    assert outcome == (1, 2, 1, 0, 12, True)
    assert as_learners_play([10, 7, 11, 5, 5], Setup(3), [])[0].result == 1  # 21, but no natural
    assert as_learners_play([10, 7, 2, 3, 4], Setup(3), [STAND], "textbook")[1][0][2] is False


def test_barred_moves_are_not_offered():
    barred = INSURANCE_ANSWERS | 1 << SPLIT | 1 << SURRENDER
    asked = as_learners_play([7, 11, 8, 8], Setup(barred=barred), [STAND])[1]
    assert asked == [(0, "hard 16 v A", False, [STAND, HIT, DOUBLE])]


def test_the_outcome_adds_up_insurance_and_every_hand():
    moves = [INSURE, SPLIT, DOUBLE, STAND]
    assert as_learners_play([7, 11, 9, 9, 2, 10, 10], Setup(), moves)[0] == (2.5, 4, 2, 0, 7, True)


def test_the_usual_spare_bets_cover_the_dearest_round():
    moves = "insure,split,split,split,double,double,double,double"
    assert replayed("vegas-strip", "8,8", "A,6", "8,8" + ",2,T" * 4, moves).result == 7.5


def test_waiting_hands_are_listed_in_the_order_of_play():
    waiting = play(PRESETS["vegas-strip"], parse_cards("7,6,T,J,Q,K,5"), [SPLIT] * 3).hands[1:]
    assert [card.rank for hand in waiting for card in hand.cards] == ["K", "Q", "J"]
    assert all(hand == Hand(hand.cards, 1, False, False) for hand in waiting)


@pytest.mark.parametrize(
    ("state", "cards", "card_state"),
    [
        (state_at(165, DRAWN), (8, 8), 165),
        (state_at(165, DRAWN), (8, 4, 4), state_at(165, DRAWN)),
        (165, (8, 4, 4), 165),
    ],
)
def test_the_state_of_the_cards_alone(state, cards, card_state):
    assert Question(state, 3, cards, 7, 2).card_state == card_state


@pytest.mark.parametrize("preset", GYMNASIUM)
def test_gymnasiums_table_has_no_shoe_and_stands_on_21(preset):
    assert house_of(PRESETS[preset]).shoe_size == 0
    played = play_with(PRESETS[preset], parse_cards("6,T,A,K,2"), lambda *_: HIT)
    # Where a natural is an ordinary 21, the dealer draws to it.
    assert (played.moves, played.used) == ((), 4 if preset == "textbook" else 5)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("textbook", [STAND, HIT]),
        ("vegas-strip max_hands=2", [STAND, HIT, DOUBLE, SPLIT, SURRENDER]),
        ("vegas-strip double=none max_hands=1", [STAND, HIT, SURRENDER]),
        ("vegas-strip double=10-11 surrender=false", [STAND, HIT, DOUBLE, SPLIT]),
    ],
)
def test_the_moves_of_a_game(rules, moves):
    assert moves_in(moves_of(rules_named(rules))) == moves


def test_a_round_gives_the_command_that_replays_it():
    start = "blackjack-tui replay --rules vegas-strip --player "
    played = replayed("vegas-strip", "2,3", "T,7", "4,9,5,6", "hit,hit,stand")
    assert (
        played.replay_command(5)
        == start + "2,3 --dealer 10,7 --draw 4,9 --actions hit,hit,stand --bet 5"
    )
    assert "--dealer 10,6 --draw 2 " in replayed(
        "textbook", "T,9", "T,6", "2", "stand"
    ).replay_command(1)
    assert replayed("vegas-strip", "A,K", "9,7").replay_command(1) == start + "A,K --dealer 9,7"


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (("textbook", "T", "T,7"), "starts with two cards, not 1"),
        (("textbook", "T,8", "T,7,2"), "dealer needs two cards"),
        (("textbook", "T,2", "T,7", "", "hit,hit,hit"), "too few cards"),
        (
            ("vegas-strip", "8,8", "T,7", "9,2", "split,stand"),
            "too few moves: 8,2 can stand or hit",
        ),
    ],
)
def test_a_refusal_names_what_is_missing(hand, cause):
    with pytest.raises(InputError, match=cause):
        replayed(*hand)


@pytest.mark.parametrize(("value", "supply"), [(2, 32), (10, 128), (11, 32)])
def test_a_shoe_holds_just_its_own_cards(value, supply):
    rules = rules_named("vegas-strip decks=8")
    check_shoe_holds(rules, [value] * supply)
    with pytest.raises(InputError, match=f"holds {supply}$"):
        check_shoe_holds(rules, [value] * (supply + 1))
