"""What one app does while another is not looking."""

import errno
import threading
from dataclasses import replace
from fractions import Fraction

import pytest

from engine.game.cards import parse_cards
from engine.game.moves import DOUBLE, HIT, STAND, allows
from engine.game.playback import play
from engine.play.table_game import TableGame
from engine.storage.database import Database
from engine.storage.history import Dealt, History
from tests.engine.player import RULES

DEALT = Dealt(play(RULES, parse_cards("T,7,2,3,4,5,6")), 10)
NEVER = 1e18  # as the start of a failure, it keeps a change from waking the saving thread


def after(*moves):
    return replace(DEALT, round=play(RULES, DEALT.round.cards, moves))


def resumed(history):
    """The moves so far, or None if there is no round to take up."""
    dealt = history.unfinished(RULES)
    return dealt and dealt.round.moves


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Apps that read and write the file only as they open, `sync` and close."""
    monkeypatch.setattr("engine.storage.database._POLL_SECONDS", None)
    databases = []

    def launched():
        databases.append(database := Database(tmp_path / "progress.sqlite3"))
        database._failing_since = NEVER
        return History(database)

    yield launched
    for database in databases:
        database.close()


def test_a_round_that_was_finished_elsewhere_is_not_resumed(launch):
    (first := launch()).keep_unfinished(DEALT)
    second = launch()
    first.finish(after(STAND), Fraction(0))
    first.database.close()
    assert second.stakes() and resumed(second) is None
    second.database.sync()
    assert not second.stakes() and resumed(second) is None


@pytest.mark.parametrize("by_a_third_app", [False, True])
@pytest.mark.parametrize("number_reused", [False, True])
def test_a_round_that_was_played_on_resumes_where_it_was_left(
    launch, by_a_third_app, number_reused
):
    (first := launch()).keep_unfinished(DEALT)
    if by_a_third_app:  # which comes and goes unseen
        first.database.close()
    second = launch()
    if by_a_third_app:
        first = launch()
        assert resumed(first) == ()
    first.keep_unfinished(after(HIT))
    first.database.close()
    if number_reused:
        assert second.database.owner() == 0
    assert resumed(second) is None
    second.database.sync()
    assert resumed(second) == (HIT,)


def test_an_app_that_has_claimed_a_round_and_changed_nothing_is_still_running(launch):
    (first := launch()).keep_unfinished(DEALT)
    first.database.close()
    second = launch()
    assert resumed(second) == ()
    third = launch()
    second.finish(after(STAND), Fraction(0))
    second.database.close()
    assert resumed(third) is None


def test_a_round_resumes_at_once_if_its_app_was_seen_to_end(launch):
    (first := launch()).keep_unfinished(DEALT)
    second = launch()
    first.database.close()
    second.database.sync()
    assert resumed(second) == ()


def test_an_app_resumes_its_own_round_under_a_number_just_freed(launch):
    (first := launch()).database.owner()
    second = launch()
    first.database.close()
    second.keep_unfinished(DEALT)
    assert resumed(second) == ()


@pytest.mark.parametrize("written", [False, True])
def test_money_staked_a_moment_ago_cannot_be_staked_again(launch, written):
    first, second = (TableGame(RULES, seed, launch()) for seed in (1, 2))
    for game in (first, second):
        game.table.next_bet = 400
        game.deal()
    assert second.free_money == 200 and allows(first.round.question.legal, DOUBLE)
    if written:  # and so gone from the journal
        second._history.database.sync()
    assert not first.move(DOUBLE)


def test_an_app_waits_for_the_turn_of_another(launch):
    first, second = launch(), launch()
    game = TableGame(RULES, 1, second)
    game.table.next_bet, dealing = 500, threading.Thread(target=game.deal)
    with first.database.staking():
        dealing.start()
        dealing.join(0.1)
        first.keep_unfinished(replace(DEALT, bet=900))
    dealing.join()
    assert game.table.bet == 100


def test_an_app_on_its_own_never_waits_for_the_file(launch, monkeypatch):
    TableGame(RULES, 1, earlier := launch()).deal()
    earlier.database.close()
    game = TableGame(RULES, 2, launch())
    monkeypatch.setattr(Database, "sync", None)
    game.deal()
    assert game.resumed and game.move(DOUBLE)


def test_a_journal_that_is_emptied_while_it_is_read_loses_nothing(launch, monkeypatch):
    first, second = launch(), launch()

    def finish(rounds):
        for _ in range(rounds):
            first.finish(Dealt(after(STAND).round, 10), Fraction(0))

    def read_in_two_parts(path):
        slow.undo()  # one slow read, however many follow
        with path.open("rb", buffering=0) as file:
            start = file.read()
            first.database.sync()
            first.database._failing_since = NEVER
            finish(3)
            return start + file.read()

    finish(1)
    with monkeypatch.context() as slow:
        slow.setattr("pathlib.Path.read_bytes", read_in_two_parts)
        second.database.sync()
    first.database.close()
    assert launch().database.read("SELECT count(*) FROM rounds") == [(4,)]


def test_the_order_of_journals_takes_back_no_move(launch, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    older, newer = launch(), launch()
    with monkeypatch.context() as disk:
        disk.setattr("engine.storage.file.DatabaseFile.write", full)
        newer.keep_unfinished(DEALT)
        newer.database.stop()
        older.database.sync()
        assert resumed(older) == ()
        older.keep_unfinished(after(HIT))
        older.database.stop()
    assert resumed(launch()) == (HIT,)
