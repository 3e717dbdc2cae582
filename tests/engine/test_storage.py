"""Real databases and real processes."""

import errno
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from io import FileIO
from pathlib import Path

import pytest
from fsrs import Card

from engine.common.folders import database_path
from engine.game.cards import parse_cards
from engine.game.moves import DECLINE, DOUBLE, HIT, INSURE, MOVE_NAMES, SPLIT, STAND, allows
from engine.game.playback import play
from engine.game.rules import PRESETS, rules_named
from engine.game.states import cell_of, state_name
from engine.play.judge import judge_of
from engine.play.review import review_waiting
from engine.play.table_game import TableGame
from engine.storage.database import Database
from engine.storage.drills import Drills
from engine.storage.file import DatabaseFile
from engine.storage.history import Dealt, History
from engine.storage.progress import hand_rows, past_hands, progress_of, rule_sets
from tests.engine.player import RULES, sit
from tests.engine.strategies import play_out
from tests.engine.trouble import locked
from tui.cli import run
from tui.session import Session

ROOT = Path(__file__).parents[2]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.sqlite3"


def player(*arguments):
    command = [sys.executable, "-m", "tests.engine.player", *map(str, arguments)]
    return subprocess.Popen(
        command, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def stored_results(path):
    """Also checks that the books balance."""
    with closing(Database(path)) as database:
        history = History(database)
        review_waiting(history, judge_of(RULES))
        results = [
            Fraction(text) for [text] in database.read("SELECT result FROM rounds ORDER BY id")
        ]
        totals = progress_of(database, RULES).totals
        assert history.bankroll() == 1000 + sum(results)
        assert (totals.hands, totals.result, database.notice) == (len(results), sum(results), "")
    return results


def test_every_finished_round_survives_a_kill(path):
    luck, before = random.Random(1), 0
    for seed in range(8):
        with player(path, seed, 10**6) as process:
            lines = [process.stdout.readline()]
            time.sleep(luck.uniform(0, 0.03))  # so that the kill lands anywhere
            process.kill()
            finished = [
                Fraction(line) for line in lines + process.stdout.readlines() if "\n" in line
            ]
        results = stored_results(path)[before:]
        assert results[: len(finished)] == finished and len(results) <= len(finished) + 1
        before += len(results)


def test_two_apps_lose_nothing_of_each_others(path):
    processes = [player(path, seed, 300) for seed in (1, 2)]
    printed = [process.communicate() for process in processes]
    assert [errors for _, errors in printed] == ["", ""]
    finished = [Fraction(line) for output, _ in printed for line in output.split()]
    assert len(finished) == 600 and sorted(stored_results(path)) == sorted(finished)


def test_an_unfinished_round_resumes_in_one_app_only(path):
    (first, history), (second, other_history) = sit(path, 1), sit(path, 2)
    while not (
        second.deal()
        or (
            second.round.question
            and second.round.hands[0].total < 10
            and second.round.question.up < 11
        )
    ):
        play_out(second, random.Random(0))
    second.move(HIT)
    left = second.round
    other_history.database.sync()
    history.database.sync()
    first.deal()
    assert not first.resumed
    other_history.database.close()

    (third, _), (fourth, _) = sit(path, 3), sit(path, 4)
    third.deal()
    fourth.deal()
    assert (third.round.cards, third.round.moves) == (left.cards, left.moves)
    assert third.resumed and not fourth.resumed
    history.database.close()


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 3")


def torn(path):
    content = bytearray(path.read_bytes())
    content[-4096:] = b"\xff" * 4096
    path.write_bytes(content)


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "newer version"),
        (torn, "damaged"),
        (foreign, "not a blackjack-tui database"),
        (lambda path: path.write_bytes(b"my diary " * 500), "damaged"),
        (lambda path: path.write_bytes(b"x"), "not a blackjack-tui database"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
    ],
)
def test_a_database_that_cannot_be_trusted_is_left_alone(path, spoil, cause):
    player(path, 1, 60).communicate()
    stored_results(path)
    spoil(path)
    content = path.read_bytes()
    game, history = sit(path)
    for _ in range(3):
        game.deal()
        play_out(game, random.Random(0))
    history.database.close()
    assert cause in history.database.notice and game.table.tally.total() == 3
    assert path.read_bytes() == content


def test_a_folder_that_cannot_be_written_is_tried_until_it_can(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.storage.database._PATIENCE_SECONDS", -1)
    (tmp_path / "file").touch()
    game, history = sit(path := tmp_path / "file" / "progress.sqlite3")
    game.deal()
    result = play_out(game, random.Random(0)).result * 10
    history.database.sync()
    assert "Cannot write" in history.database.trouble
    (tmp_path / "file").unlink()
    history.database.sync()
    assert not history.database.trouble and stored_results(path) == [result]


def test_trouble_is_over_only_when_all_is_saved(path, monkeypatch):
    database, write, seen = Database(path), DatabaseFile.write, []

    def written_during_play(file, changes):
        seen.append(database.trouble)
        if len(seen) == 1:
            database.remember("second", 2)
        write(file, changes)

    database.sync()
    monkeypatch.setattr(DatabaseFile, "write", written_during_play)
    with database._guard:
        database.trouble = "Cannot write"
        database.remember("first", 1)
    database.sync()
    database.sync()
    assert (*seen, database.trouble) == ("Cannot write", "Cannot write", "")
    database.close()


def test_quitting_says_when_changes_could_be_kept_nowhere(tmp_path):
    (tmp_path / "file").touch()
    database = Database(tmp_path / "file" / "progress.sqlite3")
    History(database).rebuy()
    assert not database.would_lose_play  # nothing was ever saved there, so nobody is asked
    assert "are lost" in database.stop()


def test_a_full_disk_still_takes_the_journal(path, monkeypatch):
    def used():
        return sum(file.stat().st_size for file in path.parent.iterdir())

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    class OnAFullDisk(FileIO):
        def write(self, data):
            return super().write(data[: room - used()]) if used() < room else full()

    player(path, 1, 1).communicate()
    before, room = stored_results(path), used()
    with monkeypatch.context() as disk:
        disk.setattr("engine.storage.journal.FileIO", OnAFullDisk)
        disk.setattr("engine.storage.file.DatabaseFile.write", full)
        game, history = sit(path, 2)
        results = [game.deal() or play_out(game, random.Random(0)).result * 10 for _ in range(20)]
        history.database.sync()
        assert not history.database.keeps_nothing
        assert "next launch" in history.database.stop()
    assert stored_results(path) == before + results
    assert used() >= room  # the reserve is whole again


def test_a_journal_is_replayed_once_and_without_its_torn_line(path):
    player(path, 1, 2).communicate()
    before = stored_results(path)
    with locked(path):
        game, history = sit(path, 2)
        game.deal()
        result = play_out(game, random.Random(0)).result * 10
        Drills(history.database).answer(RULES, 134, True, 1.0, "{}", 0.0, 0.0)
        assert "next launch" in history.database.stop()
    [journal] = path.parent.glob("*.unsaved-1")
    content = journal.read_bytes()
    for _ in range(2):  # as if killed between writing the file and removing the journal
        journal.write_bytes(content + content.splitlines()[-1][:-5])
        assert stored_results(path) == [*before, result] and not journal.exists()
        with closing(Database(path)) as database:
            assert Drills(database).score(RULES).answers == 1


def test_a_lock_at_launch_hides_nothing(path):
    game, history = sit(path, 1)
    game.set_judge(judge_of(RULES))
    for _ in range(4):
        game.deal()
        play_out(game, random.Random(0))
    game.deal()
    history.database.close()
    with locked(path):
        session = Session(Database(path, lazy=True), RULES, 2)
        assert session.game.resumed and session.game.round.cards == game.round.cards
        assert session.progress().totals == game.totals[-1]
        assert session.history.bankroll() == game.table.bankroll != 1000
        play_out(session.game, random.Random(0))
    session.database.close()
    assert len(stored_results(path)) == 5


def test_past_hands_join_those_played_while_they_were_being_read(path):
    player(path, 1, 20).communicate()
    with closing(Database(path, lazy=True)) as database:
        with database._guard:  # which keeps the reader out
            session = Session(database, RULES, 2)
            session.game.set_judge(judge_of(RULES))
            play_out(session.game, random.Random(0))
            assert session.progress() is None
        database.sync()
        assert session.progress().totals.hands == 21
    assert len(stored_results(path)) == 21


def test_a_database_of_the_first_schema_opens_whole(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("schema_1.sql").read_text())
    database, rules = Database(path), PRESETS["vegas-strip"]
    history = History(database)
    review_waiting(history, judge_of(rules))
    progress, hands = progress_of(database, rules), past_hands(database, rules, 1, 99)
    assert [each.name for each in rule_sets(database)] == ["downtown decks=4", "vegas-strip"]
    assert (progress.totals.hands, progress.totals.mistakes, history.bankroll()) == (5, 5, 960)
    assert all(hand.round.result * hand.bet == hand.result for hand in hands)
    habit = progress.costliest[0]
    assert (state_name(habit.state), MOVE_NAMES[habit.move]) == ("hard 19 v 6", "hit")
    assert history.unfinished(rules).round.question is not None
    assert Drills(database).score(rules)[:2] == (2, 1)
    assert Drills(database).memory(rules, cell_of(13, 6), Card.from_json).stability > 0
    assert (database.setting("theme", "", str), database.notice) == ("light", "")


def test_apps_share_one_bankroll_and_a_resumed_bet_never_passes_it(path):
    (first, history), (second, other_history) = sit(path, 1), sit(path, 2)
    first.table.next_bet = 500
    first.deal()
    history.database.remember("bankroll", "30")
    history.database.sync()
    other_history.database.sync()
    second.deal()
    first.deal()
    assert second.table.bankroll == 0 and not second.counts and first.resumed
    assert first.table.bet == 30 and not allows(first.round.question.legal, DOUBLE)
    for game, books in ((first, history), (second, other_history), (first, history)):
        books.database.sync()
        game.rebuy()
        books.database.sync()
    assert history.bankroll() == 1000 + 30  # one rebuy, beside the stake on the table


def park(history, name, cards, bet, moves=()):
    history.keep_unfinished(Dealt(play(rules_named(name), parse_cards(cards), moves), bet))


def test_a_second_app_cannot_use_money_that_is_staked(path):
    (first, history), (second, other_history) = sit(path, 1), sit(path, 2)
    with locked(path):  # which hides no stake
        park(history, RULES.name, "T,T,5,6,2", 500)
        first.deal()
        other_history.database.sync()
        second.table.next_bet = 500
        second.deal()
        assert second.counts and second.free_money == 0
        assert not allows(second.round.question.legal, DOUBLE)
        history.database.sync()
        assert allows(first.round.question.legal, DOUBLE) and not first.move(DOUBLE)
        assert not allows(first.round.question.legal, DOUBLE) and first.move(STAND)
    other_history.database.sync()
    assert other_history.bankroll() == 500


@pytest.mark.parametrize(
    ("cards", "moves", "barred"),
    [
        ("5,A,5,6", [], INSURE),
        ("5,A,5,6", [DECLINE], DOUBLE),
        ("5,9,A,A,A,A", [SPLIT, STAND], SPLIT),  # without the money, aces are asked nothing
    ],
)
def test_money_gone_elsewhere_bars_a_move_but_shifts_none(cards, moves, barred):
    history, name = History(Database(None)), "vegas-strip resplit_aces=true"
    park(history, name, cards, 250, moves)
    parked = history.unfinished(rules_named(name)).round
    for _ in range(3 - (SPLIT in moves)):
        park(history, "european", "T,T,T,6", 250)
    game = TableGame(rules_named(name), 1, history)
    game.deal()
    assert (game.round.moves, game.round.hands) == (parked.moves, parked.hands)
    assert (game.table.bet, game.free_money) == (250, 0)
    assert not game.table.affords(barred)
    if moves == [DECLINE]:
        assert not allows(game.round.question.legal, barred)
    else:
        assert not game.move(barred)
        game.agent_moves()
        assert game.round.moves[-1] != barred


def test_a_round_is_paid_once_and_never_below_zero():
    history = History(Database(None))
    lost = play(RULES, parse_cards("T,T,T,6"), [STAND])
    for dealt in [Dealt(lost, 500)] * 2:
        history.finish(dealt, Fraction(0))
    history.keep_unfinished(replace(dealt, round=lost.rewound(0)))
    assert history.bankroll() == 500 and history.unfinished(RULES) is None
    for _ in range(2):
        history.finish(Dealt(lost, 500), Fraction(0))
    assert history.bankroll() == 0


def test_a_change_of_rules_finds_the_round_left_by_another_app(path):
    sessions = [Session(Database(path), PRESETS[name], 1) for name in ("european", "downtown")]
    for session in sessions:
        session.database.close()
    session = Session(Database(path), PRESETS["downtown"], 2)
    session.restart(replace(session.settings, rules=PRESETS["european"]))
    assert session.game.round.cards == sessions[0].game.round.cards


@pytest.mark.parametrize(
    "damage",
    [
        "REPLACE INTO settings VALUES ('theme', '\"dork\"')",
        "REPLACE INTO settings VALUES ('learning', '{\"meth')",
        "REPLACE INTO settings VALUES ('bankroll', '\"1x00\"')",
        "UPDATE rounds SET cards = '??', judged = 0",
    ],
)
def test_damage_inside_a_value_gives_the_notice_too(path, damage):
    player(path, 1, 3).communicate()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(damage)
    session = Session(Database(path), RULES, 1)
    session.game.set_judge(judge_of(RULES))
    assert "damaged" in session.database.notice
    assert play_out(session.game, random.Random(0)).finished


def test_a_reset_forgets_one_rule_set_only(path):
    player(path, 1, 5).communicate()
    history = History(Database(path))
    history.reset(PRESETS["textbook"])
    assert progress_of(history.database, RULES).totals.hands == 5
    history.reset(RULES)
    assert rule_sets(history.database) == []


def test_stats_writes_hands_as_it_reads_them(tmp_path, monkeypatch):
    player(database_path(), 1, 5).communicate()
    written, held = [], []

    def write_file(_path, lines, overwrite):
        for line in lines:
            written.append(line)

    def watched_rows(*arguments):
        for number, row in enumerate(hand_rows(*arguments)):
            held.append(number - len(written[1:]))
            yield row

    monkeypatch.setattr("tui.commands.common.write_file", write_file)
    monkeypatch.setattr("tui.commands.record.hand_rows", watched_rows)
    assert run(["stats", "--out", str(tmp_path / "hands.csv")]) == 0
    assert held == [0] * 5


def test_stats_leaves_no_short_file_when_a_hand_is_damaged(tmp_path, capsys):
    player(database_path(), 1, 5).communicate()
    with closing(sqlite3.connect(database_path())) as connection, connection:
        connection.execute("UPDATE rounds SET cards = '??' WHERE id = 4")
    assert run(["stats", "--out", str(tmp_path / "hands.csv")]) == 2
    assert "damaged" in capsys.readouterr().err and not (tmp_path / "hands.csv").exists()
