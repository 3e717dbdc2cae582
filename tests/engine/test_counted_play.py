"""The counted loop, against a plain player who counts the cards that lie face up."""

import math
from fractions import Fraction

import numpy as np
import pytest

from engine.charts.chart import Chart
from engine.charts.indexed import COUNTS, MAX_COUNT, PLAY_SETS
from engine.charts.named_systems import NAMED_TAGS
from engine.game.cards import DECK
from engine.game.moves import INSURANCE_ANSWERS, SPLIT, moves_in
from engine.game.playback import play
from engine.game.rng import Stream
from engine.game.rule_sources import load_rules
from engine.game.rules import PRESETS
from engine.game.states import CELL_COUNT, cell_in
from engine.learning.runtime.blocks import BLOCK
from engine.learning.runtime.counted import ROUNDS, floored_count, new_tally
from engine.learning.runtime.counted_simulation import CountedSimulator

CARD = {card.value: card for card in DECK}
TENTHS = (0.1, 0.7, 1.1, 1.3, 0.7, 0.3, 0, -0.2, -0.7, -1.2)  # as floats, their sums are inexact


def fickle_moves():
    """Each step of the count changes the move, so any slip in counting shows."""
    moves = np.zeros((CELL_COUNT, PLAY_SETS, len(COUNTS)), np.uint8)
    for legal in (INSURANCE_ANSWERS, *range(1, PLAY_SETS)):
        moves[:, legal % PLAY_SETS] = np.resize(moves_in(legal), len(COUNTS))
    return moves


def plain_count(tags, seen, size):
    running = sum(Fraction(str(tags[value - 2])) for value in seen)
    return max(-MAX_COUNT, min(MAX_COUNT, math.floor(running * 52 / (size - len(seen)))))


def plain_round(rules, tags, moves, gone, cards):
    played = play(rules, [CARD[value] for value in cards])
    while asked := played.question:
        face_up = [asked.up, *(card.value for hand in played.hands for card in hand.cards)]
        if len(gone) + 1 + len(face_up) > rules.shoe_size:  # into the discards
            face_up = cards[1 : rules.shoe_size - len(gone)]
        count = plain_count(tags, gone + face_up, rules.shoe_size)
        move = moves[cell_in(asked.state), asked.legal % PLAY_SETS, count + MAX_COUNT]
        played = played.after(int(move))
    return played


@pytest.mark.parametrize(
    ("preset", "changes", "tags"),
    [
        ("vegas-strip", "decks=2", NAMED_TAGS["halves"]),
        ("vegas-strip", "decks=1 peek=false cut_card=51", TENTHS),
        ("vegas-strip", "decks=1 cut_card=0", NAMED_TAGS["zen"]),
    ],
)
def test_the_loop_counts_what_a_player_sees(preset, changes, tags):
    rules, moves = load_rules(preset, changes), fickle_moves()
    simulator = CountedSimulator(rules, Chart.stick(17), tags, (), seed=1)
    simulator._moves = moves
    workspace, counter = simulator._block(0)
    expected, gone, splits, overruns = np.zeros((len(COUNTS), 3)), [], 0, 0
    for _ in range(700):
        simulator._loop(simulator._house, workspace, counter, new_tally(), 0, 1)
        cards = workspace.shoe.cards[len(gone) :][:52].tolist()
        played = plain_round(rules, tags, moves, gone, cards)
        assert tuple(workspace.episode["move"][: len(played.moves)]) == played.moves
        won = float(played.result)
        expected[plain_count(tags, gone, rules.shoe_size) + MAX_COUNT] += 1, won, won**2
        gone += [card.value for hand in (played.dealer, *played.hands) for card in hand.cards]
        splits, overruns = (
            splits + (SPLIT in played.moves),
            overruns + (len(gone) > rules.shoe_size),
        )
        gone *= len(gone) < rules.cut_card
    assert simulator.tally(0, 700).sum(axis=0).tolist() == expected.tolist()
    assert splits > 5 and (overruns > 20) == (rules.cut_card == 51)


def test_the_floor_is_exact_on_either_side_of_a_whole_count():
    for unseen in range(1, 8 * 52 + 1):
        for whole in (-126, -52, -13, -1, 0, 1, 4, 13, 77, 104, 126):
            near = whole * unseen * 1000 // 52
            for running in (near - 1, near, near + 1):
                assert floored_count(running, unseen) == running * 52 // (unseen * 1000)


def test_a_tally_depends_on_the_seed_and_stream_but_not_on_threads():
    def run(threads, seed=1, stream=Stream.SIMULATION):
        game = PRESETS["downtown"], Chart.stick(17), NAMED_TAGS["hi-lo"], ()
        return CountedSimulator(*game, seed, stream).run(2 * BLOCK + 5, threads).tally

    tally = run(1)
    assert tally[..., ROUNDS].sum() == 2 * BLOCK + 5
    assert np.array_equal(tally, run(3))
    assert not np.array_equal(tally, run(1, seed=2))
    assert not np.array_equal(tally, run(1, stream=Stream.RAMP))
