import random
from datetime import UTC, datetime, timedelta

import fsrs
import numpy as np
import pytest

from engine.game.cards import parse_cards
from engine.game.moves import DECLINE, HIT, INSURE, STAND, SURRENDER, moves_in
from engine.game.playback import play, play_with
from engine.game.rules import PRESETS, rules_named
from engine.game.states import cell_of
from engine.play import repetition
from engine.play.drill import Drill
from engine.play.judge import judge_of
from engine.play.table import Table
from engine.play.table_game import TableGame
from engine.solver.advice import question_for
from engine.solver.optimal import evaluate
from engine.storage.database import Database
from engine.storage.drills import DECKS, Drills
from engine.storage.history import Dealt, History
from engine.storage.progress import past_hands, progress_of
from tests.engine.strategies import play_out

VEGAS = PRESETS["vegas-strip"]


@pytest.mark.parametrize(
    ("cards", "up", "right"),
    [
        ((10, 6), 10, {SURRENDER}),
        ((10, 2), 4, {STAND, HIT}),  # the chart stands; these very cards hit
        ((7, 5), 4, {STAND}),
        ((4, 5, 7), 10, {STAND, HIT}),  # the best chart stands; printed ones hit
    ],
)
def test_the_chart_or_the_cards_make_a_move_right(cards, up, right):
    question = question_for(VEGAS, cards, up)
    verdicts = [judge_of(VEGAS).feedback(question, move) for move in moves_in(question.legal)]
    assert {each.move for each in verdicts if each.right} == right
    assert all((each.cost == 0) == each.right for each in verdicts)


def test_a_mistake_has_its_cost_and_its_odds():
    rules = PRESETS["textbook"]
    feedback = judge_of(rules).feedback(question_for(rules, (10, 6), 10), STAND)
    assert (feedback.best, round(feedback.cost, 4)) == (HIT, 0.0065)
    assert feedback.figures == "Hit makes -0.569, stand -0.576; a hit busts 62%, the dealer 21%."


def test_insurance_is_judged():
    question, judge = play(VEGAS, parse_cards("5,A,9,9")).question, judge_of(VEGAS)
    assert judge.feedback(question, DECLINE).right
    assert judge.feedback(question, INSURE).cost == pytest.approx(0.5 - 1.5 * 96 / 309)


@pytest.mark.parametrize("name", ["textbook", "single-deck", "european surrender=true"])
def test_following_the_chart_is_never_a_mistake(name):
    rules = rules_named(name)
    table, judge = Table(rules, 1), judge_of(rules)
    for _ in range(1500):
        table.deal()
        while question := table.round.question:
            table.move(judge.chart.move(question.state, question.legal))
        review = judge.review(table.round)
        assert all(each.right for each in review.feedback)
        assert (review.skill, review.perfect) == (0, float(table.round.result))


@pytest.mark.parametrize("name", ["textbook", "vegas-strip cut_card=0 decks=1 resplit_aces=true"])
def test_a_random_players_luck_averages_zero(name):
    rules = rules_named(name)
    table, judge, moves, lucks, skills = Table(rules, 2), judge_of(rules), random.Random(2), [], []
    for _ in range(8000):
        cards = table.deal().cards
        played = play_with(rules, cards, lambda _, legal: moves.choice(moves_in(legal)))
        review = judge.review(table.take_up(played, 1, from_shoe=True))
        lucks.append(float(played.result) - review.edge - review.skill)
        skills.append(review.skill)
    assert abs(np.mean(lucks)) < 4 * np.std(lucks) / len(lucks) ** 0.5
    if rules.casino:  # elsewhere the solver's random player would hit 21 too
        at_random = evaluate(rules, judge.chart, epsilon=1.0).expected_return
        assert np.mean(skills) == pytest.approx(at_random - judge.edge, abs=0.03)


def test_only_hands_dealt_to_the_player_count():
    history = History(Database(None))
    game = TableGame(VEGAS, 4, history)
    game.set_up(parse_cards("T,7,T,T"))
    game.move(STAND)
    game.deal(for_agent=True)
    while game.round.question:
        game.agent_moves()
    assert history.unfinished(VEGAS) is None and not game.table.tally

    game.deal()
    result = play_out(game, random.Random(1)).result * 10
    game.set_judge(judge_of(VEGAS))  # it arrives late, and catches up
    totals = progress_of(history.database, VEGAS).totals
    assert (totals.hands, totals.result, game.totals[-1]) == (1, result, totals)
    assert history.bankroll() == game.table.bankroll == 1000 + result


def test_a_hand_that_the_agent_finishes_is_paid_but_its_moves_are_not_yours():
    history = History(Database(None))
    cards = parse_cards("T,T,T,2,2,K,K,K")  # 12 v 20: nothing can save it once it has been hit
    history.keep_unfinished(Dealt(play(VEGAS, cards), 500))
    game = TableGame(VEGAS, 1, history)
    game.set_judge(judge := judge_of(VEGAS))
    game.deal()
    game.move(HIT)
    game.agent_moves()
    assert game.round.finished and history.bankroll() == game.table.bankroll == 500
    progress = progress_of(history.database, VEGAS)
    assert (progress.totals.hands, progress.totals.decisions) == (1, 1)
    assert [(habit.state, habit.move) for habit in progress.habits] == [(cell_of(12, 10), HIT)]
    assert past_hands(history.database, VEGAS, 1, 1)[0].agent_moves == [1]

    stood = play(VEGAS, cards, [HIT, STAND])
    assert judge.review(stood, [1]).skill == judge.review(stood).skill < 0


@pytest.mark.parametrize("deck", DECKS[:4])
def test_a_flash_hand_is_of_its_deck(deck):
    drill = Drill(judge_of(VEGAS), Drills(Database(None)), 1)
    states = drill.states(deck)
    for _ in range(60):
        question, cards, up = drill.next_hand(states)
        assert question.state in states
        assert (tuple(card.value for card in cards), up.value) == (question.cards, question.up)


def test_a_miss_comes_back_before_a_known_hand(monkeypatch):
    records = Drills(Database(None))
    drill = Drill(judge_of(VEGAS), records, 1)
    drill.answer(question_for(VEGAS, (10, 7), 6), STAND, 1.0)
    drill.answer(question_for(VEGAS, (10, 3), 6), HIT, 3.0)
    assert drill.states("misses") == [cell_of(13, 6)]
    assert records.score(VEGAS) == (2, 1, 4.0, 0, 1)
    assert drill.due(drill.states("hard")) == []

    class Later(datetime):
        @classmethod
        def now(cls, zone=UTC):
            return datetime.now(zone) + timedelta(minutes=1)

    monkeypatch.setattr(repetition, "datetime", Later)
    assert drill.due(drill.states("hard")) == [cell_of(13, 6)]
    assert drill.next_hand(drill.states("hard"))[0].state == cell_of(13, 6)


def test_a_miss_made_while_the_clock_was_ahead_comes_back(monkeypatch):
    class NextYear(datetime):
        @classmethod
        def now(cls, zone=UTC):
            return datetime.now(zone) + timedelta(days=365)

    drill = Drill(judge_of(VEGAS), Drills(Database(None)), 1)
    question, review, seen = question_for(VEGAS, (10, 3), 6), fsrs.Scheduler.review_card, []
    with monkeypatch.context() as wrong_clock:
        wrong_clock.setattr(repetition, "datetime", NextYear)
        drill.answer(question, HIT, 3.0)
        assert drill.due(drill.states("hard")) == []
    assert drill.due(drill.states("hard")) == [cell_of(13, 6)]

    def spy(scheduler, card, rating, now):
        seen.append(now - card.last_review)
        return review(scheduler, card, rating, now)

    monkeypatch.setattr(fsrs.Scheduler, "review_card", spy)
    drill.answer(question, STAND, 3.0)
    assert drill.due(drill.states("hard")) == [] and seen == [timedelta(0)]
