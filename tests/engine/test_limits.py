"""Table limits, and a bankroll that the player sets."""

from dataclasses import replace
from fractions import Fraction

import pytest

from engine.common.errors import InputError
from engine.game.cards import parse_cards
from engine.game.money import Limits
from engine.game.moves import DECLINE, INSURE, STAND, allows
from engine.game.rules import TEXTBOOK, rules_named
from engine.play.judge import judge_of
from engine.play.table import Table
from engine.play.table_game import TableGame
from engine.storage.database import Database
from engine.storage.history import History
from engine.storage.progress import progress_of

VEGAS = rules_named("vegas-strip")


def dealt(history, rules=VEGAS):
    game = TableGame(rules, 1, history)
    game.deal()
    return game


def finish(game):
    while question := game.round.question:
        game.move(STAND if allows(question.legal, STAND) else DECLINE)


@pytest.mark.parametrize(("bankroll", "most"), [(1000, 195), (Fraction(209, 2), 90)])
def test_steps_reach_every_multiple_that_the_table_takes_and_the_money_covers(bankroll, most):
    table, bets = Table(VEGAS, 1, Fraction(bankroll)), set()
    table.limits = Limits(15, 200)
    for step in [-1] * 2 + [+1] * 20:
        table.change_bet(step)
        bets.add(table.next_bet)
    assert bets == set(range(15, most + 1, 15))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (("0", "5", "9"), "minimum must be a whole amount"),
        (("2.50", "5", "9"), "minimum must be a whole amount"),
        (("1", "1e3", "9"), "maximum must be a whole amount"),
        (("1", "5", "-9"), "bankroll must be a whole amount"),
        (("1,000", "500", "9"), "maximum of 500 is under the minimum of 1,000"),
    ],
)
def test_bad_limits_are_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        Limits.checked(*typed)


def test_a_new_bankroll_keeps_the_stakes_and_is_no_winnings():
    history = History(Database(None))
    dealt(history, rules_named("european"))
    game = dealt(history)
    game.set_judge(judge_of(VEGAS))
    game.set_money(50, Limits(25, 1000, 5000), 5000)
    assert (game.free_money, history.bankroll(), game.table.bet) == (5000, 5020, 10)
    finish(game)
    won = 10 * game.round.result
    assert history.bankroll() == 5020 + won
    assert progress_of(history.database, VEGAS).totals.result == won
    game.deal()
    assert game.table.bet == 50


def test_an_unfinished_hand_keeps_its_bet_under_new_limits():
    history = History(Database(None))
    dealt(history).set_money(10, Limits(25, 100))
    game = dealt(history)
    assert game.resumed and game.table.bet == 10
    finish(game)
    assert game.table.next_bet == 25


def test_under_the_minimum_is_broke_and_a_rebuy_brings_the_buy_in():
    history = History(Database(None))
    game = TableGame(VEGAS, 1, history)
    game.set_money(25, Limits(25, 100, 300), 24)
    assert game.table.broke
    game.rebuy()
    assert (history.bankroll(), game.table.bankroll, game.table.next_bet) == (300, 300, 25)
    assert dealt(history, TEXTBOOK).table.bet == 1


def laid(rules, hole, bankroll):
    table = Table(rules, 1, Fraction(bankroll))
    table.lay(parse_cards(f"{hole},A,A,K"))
    return table


@pytest.mark.parametrize("hole", "K5")
@pytest.mark.parametrize("name", ["vegas-strip", "european"])
def test_even_money_pays_one_bet_and_needs_no_money(name, hole):
    table = laid(replace(rules_named(name), insurance=True), hole, 10)
    table.fit_to_bankroll()
    assert table.offers_even_money and table.affords(INSURE)
    table.move(INSURE)
    table.settle()
    assert table.bankroll == 20


@pytest.mark.parametrize(("hole", "won"), [("K", 10), ("5", 7)])
def test_at_six_to_five_a_natural_has_only_plain_insurance(hole, won):
    rules = replace(VEGAS, blackjack_pays=Fraction(6, 5))
    assert laid(rules, hole, 14).round.finished
    table = laid(rules, hole, 15)
    assert not table.offers_even_money and table.move(INSURE).result * 10 == won


def test_without_insurance_there_is_no_even_money():
    assert laid(replace(VEGAS, insurance=False), "5", 100).round.finished
