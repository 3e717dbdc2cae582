"""Creating the tables, and bringing an older database up to date."""

import json
import sqlite3
from collections import defaultdict
from datetime import datetime

import assets
from engine.game.rules import rules_named
from engine.game.stakes import stake_of
from engine.storage.filing import key_of, stored_round
from engine.storage.problems import Unusable, decoding
from engine.storage.totals import Totals

VERSION = 2
_TABLES_OF_1 = ("settings", "unfinished", "rounds", "totals", "habits", "drills", "streaks")


def version_of(connection: sqlite3.Connection) -> int:
    """0 for an empty database. Raises Unusable for one that is not ours to touch."""
    [version] = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise Unusable("it was written by a newer version of blackjack-tui")
    if version < 1 and connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        raise Unusable("it is not a blackjack-tui database")
    return max(int(version), 0)


def upgrade(connection: sqlite3.Connection) -> None:
    """Within the caller's transaction, so that it happens whole or not at all."""
    version = version_of(connection)
    if version == VERSION:
        return
    if version == 1:
        connection.execute("DROP INDEX rounds_to_judge")
        for table in _TABLES_OF_1:
            connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in assets.read_text("schema.sql").split(";\n"):  # executescript would commit
        connection.execute(statement)
    if version == 1:
        with decoding():
            _refile(connection)
        for table in _TABLES_OF_1:
            connection.execute(f"DROP TABLE old_{table}")
    connection.execute(f"PRAGMA user_version = {VERSION}")


def _refile(connection: sqlite3.Connection) -> None:
    """Schema 1 filed records under their table's name. Names that share a key are merged."""
    names = " UNION ".join(f"SELECT rules FROM old_{table}" for table in _TABLES_OF_1[1:])
    keys = {name: key_of(rules_named(name)) for [name] in connection.execute(names)}
    connection.create_function("key_of", 1, keys.get)
    connection.execute("INSERT INTO settings SELECT * FROM old_settings")
    connection.execute(
        "INSERT INTO rounds SELECT id, id, key_of(rules), rules, played_at, cards, moves,"
        " spare_bets, bet, '[]', result, agent_result, judged, NULL FROM old_rounds"
    )
    connection.execute(
        "INSERT INTO habits SELECT key_of(rules), state, move, best, sum(times), sum(cost)"
        " FROM old_habits GROUP BY 1, 2, 3, 4"
    )
    _refile_unfinished(connection)
    _refile_totals(connection, keys)
    _refile_drills(connection)
    connection.execute("REPLACE INTO rule_sets SELECT rules, name FROM rounds ORDER BY id")


def _refile_unfinished(connection: sqlite3.Connection) -> None:
    rows = connection.execute("SELECT * FROM old_unfinished ORDER BY seat, rules").fetchall()
    for seat, name, cards, moves, spare_bets, bet in rows:
        played = stored_round(rules_named(name), cards, moves, spare_bets)
        stake = float(stake_of(played) * bet)
        connection.execute(
            "INSERT INTO unfinished VALUES (?, ?, key_of(?), ?, ?, ?, ?, ?, '[]', ?, NULL)",
            (f"{seat} {name}", seat, name, name, cards, moves, spare_bets, bet, stake),
        )


def _refile_totals(connection: sqlite3.Connection, keys: dict[str, str]) -> None:
    """The running total of a key is the sum of its names' running totals, in round order."""
    latest: dict[str, dict[str, Totals]] = defaultdict(dict)
    insert = f"INSERT INTO totals VALUES (?, ?{', ?' * len(Totals._fields)})"
    for name, round_id, *running in connection.execute(
        "SELECT * FROM old_totals ORDER BY round_id"
    ):
        merged = latest[keys[name]]
        merged[name] = Totals(*running)
        connection.execute(
            insert, (keys[name], round_id, *map(sum, zip(*merged.values(), strict=True)))
        )


def _refile_drills(connection: sqlite3.Connection) -> None:
    """Scores add up. The schedule and the current streak are those of the latest answer."""

    def answered_at(memory: str) -> float:
        return datetime.fromisoformat(json.loads(memory)["last_review"]).timestamp()

    rows = connection.execute("SELECT * FROM old_drills").fetchall()
    for name, state, memory, due, *score in sorted(rows, key=lambda row: answered_at(row[2])):
        connection.execute(
            "INSERT INTO drills VALUES (key_of(?), ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (rules, state) DO UPDATE SET memory = excluded.memory,"
            " answered_at = excluded.answered_at, due = excluded.due,"
            " answers = answers + excluded.answers, misses = misses + excluded.misses,"
            " seconds = seconds + excluded.seconds",
            (name, state, memory, answered_at(memory), due, *score),
        )
        connection.execute(
            "INSERT INTO streaks SELECT key_of(rules), current, best FROM old_streaks"
            " WHERE rules = ? ON CONFLICT (rules) DO UPDATE"
            " SET current = excluded.current, best = max(best, excluded.best)",
            [name],
        )
        connection.execute("REPLACE INTO rule_sets VALUES (key_of(?), ?)", (name, name))
