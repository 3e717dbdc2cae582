"""Every way in which saved data changes.

A change is plain data, so that it can wait in a journal and be made in any copy of the database.
Journals outlive upgrades: keep the name and the values of each kind working.
"""

import json
from collections.abc import Callable, Iterable
from fractions import Fraction
from sqlite3 import Connection
from typing import Any, NamedTuple

from engine.game.money import STARTING_BANKROLL
from engine.storage.problems import decoding
from engine.storage.totals import Totals

TOTALS_COLUMNS = ", ".join(Totals._fields)
LATEST_TOTALS = f"SELECT {TOTALS_COLUMNS} FROM totals WHERE rules = ? ORDER BY hands DESC LIMIT 1"
_RECORDS = (
    *("rule_sets", "rounds", "totals", "habits", "drills", "streaks"),
    *("count_answers", "index_drills", "table_bets", "table_indices"),
)

Values = dict[str, Any]


class Change(NamedTuple):
    run: str  # one for each opening of the database
    number: int  # counts up within the run
    kind: str
    values: Values


def _remember(db: Connection, values: Values) -> None:
    db.execute("REPLACE INTO settings VALUES (:key, :value)", values)


def _change_bankroll(db: Connection, change: Callable[[Fraction], Fraction]) -> None:
    """Change what is stored, which another app may have changed since this one looked."""
    row = db.execute("SELECT value FROM settings WHERE key = 'bankroll'").fetchone()
    bankroll = change(Fraction(json.loads(row[0]) if row else STARTING_BANKROLL))
    _remember(db, {"key": "bankroll", "value": json.dumps(str(bankroll))})


def _rebuy(db: Connection, values: Values) -> None:
    _change_bankroll(db, lambda money: max(money, Fraction(values["up_to"])))


def _set_bankroll(db: Connection, values: Values) -> None:
    staked = sum(Fraction(stake) for (stake,) in db.execute("SELECT stake FROM unfinished"))
    _change_bankroll(db, lambda _: Fraction(values["free"]) + staked)


def _is_finished(db: Connection, values: Values) -> bool:
    return bool(db.execute("SELECT 1 FROM rounds WHERE token = :token", values).fetchone())


def _keep(db: Connection, values: Values) -> None:
    # Journals are replayed by the age of their runs, and an older run may have had the round last.
    played_on = "SELECT 1 FROM unfinished WHERE token = :token AND length(moves) > length(:moves)"
    if not (_is_finished(db, values) or db.execute(played_on, values).fetchone()):
        db.execute(
            "REPLACE INTO unfinished VALUES (:token, :seat, :rules, :name, :cards, :moves,"
            " :spare_bets, :bet, :agent_moves, :stake, :conditions)",
            {"conditions": None} | values,
        )


def _finish(db: Connection, values: Values) -> None:
    if _is_finished(db, values):  # a round is paid once
        return
    db.execute("DELETE FROM unfinished WHERE token = :token", values)
    db.execute("REPLACE INTO rule_sets VALUES (:rules, :name)", values)
    db.execute(
        "INSERT INTO rounds VALUES (NULL, :token, :rules, :name, :played_at, :cards, :moves,"
        " :spare_bets, :bet, :agent_moves, :result, :agent_result, 0, :conditions)",
        {"conditions": None} | values,
    )
    if values["for_money"]:
        # Version 0.1.0 reserved no stakes, and a folder without locks cannot. The house bears that.
        _change_bankroll(db, lambda money: max(money + Fraction(values["result"]), Fraction(0)))


def _judge_counting(db: Connection, rules: str, values: Values) -> None:
    db.executemany(
        "INSERT INTO table_bets VALUES (?, ?, ?, 1, ?, ?) ON CONFLICT (rules, tags, true_count)"
        " DO UPDATE SET times = times + 1, too_low = too_low + excluded.too_low,"
        " too_high = too_high + excluded.too_high",
        [(rules, values["tags"], *bet) for bet in values["bets"]],
    )
    db.executemany(
        "INSERT INTO table_indices VALUES (?, ?, ?, 1, NOT ?, ?) ON CONFLICT (rules, tags, choice)"
        " DO UPDATE SET times = times + 1, misses = misses + excluded.misses,"
        " cost = cost + excluded.cost",
        [(rules, values["tags"], *play) for play in values["indices"]],
    )


def _judge(db: Connection, values: Values) -> None:
    query = "SELECT id, rules FROM rounds WHERE token = :token AND NOT judged"
    for round_id, rules in db.execute(query, values).fetchall():  # none if another app was first
        before = Totals(*db.execute(LATEST_TOTALS, [rules]).fetchone() or ())
        running = before.plus(Totals(*values["totals"]))
        db.execute(
            f"INSERT INTO totals VALUES (?, ?{', ?' * len(running)})", (rules, round_id, *running)
        )
        db.executemany(
            "INSERT INTO habits VALUES (?, ?, ?, ?, 1, ?) ON CONFLICT (rules, state, move, best)"
            " DO UPDATE SET times = times + 1, cost = cost + excluded.cost",
            [(rules, *decision) for decision in values["decisions"]],
        )
        if counting := values.get("counting"):
            _judge_counting(db, rules, counting)
        db.execute("UPDATE rounds SET judged = 1 WHERE id = ?", [round_id])


def _answer(db: Connection, values: Values) -> None:
    db.execute("REPLACE INTO rule_sets VALUES (:rules, :name)", values)
    db.execute(
        "INSERT INTO drills VALUES (:rules, :state, :memory, :answered_at, :due, 1, NOT :right,"
        " :seconds) ON CONFLICT (rules, state) DO UPDATE SET memory = :memory,"
        " answered_at = :answered_at, due = :due, answers = answers + 1,"
        " misses = misses + excluded.misses, seconds = seconds + :seconds",
        values,
    )
    db.execute(
        "INSERT INTO streaks VALUES (:rules, :right, :right) ON CONFLICT (rules) DO UPDATE SET"
        " current = (current + 1) * :right, best = max(best, (current + 1) * :right)",
        values,
    )


def _count_answer(db: Connection, values: Values) -> None:
    db.execute("REPLACE INTO rule_sets VALUES (:rules, :name)", values)
    db.execute(
        "INSERT OR IGNORE INTO count_answers VALUES (:rules, :tags, :asked, 0, 0, 0, NULL, '')",
        values,
    )
    db.execute(
        "UPDATE count_answers SET answers = answers + 1, misses = misses + (NOT :right),"
        " seconds = seconds + :seconds, latest = substr(latest || :right, -20), quickest ="
        " CASE WHEN :right AND NOT :aided THEN min(coalesce(quickest, :seconds), :seconds)"
        " ELSE quickest END WHERE rules = :rules AND tags = :tags AND kind = :asked",
        values,
    )


def _schedule_index(db: Connection, values: Values) -> None:
    db.execute(
        "REPLACE INTO index_drills VALUES (:rules, :tags, :choice, :memory, :answered_at, :due)",
        values,
    )


def _reset(db: Connection, values: Values) -> None:
    for table in _RECORDS:
        db.execute(f"DELETE FROM {table} WHERE rules = :rules", values)


KINDS: dict[str, Callable[[Connection, Values], None]] = {
    "remember": _remember,
    "rebuy": _rebuy,
    "set_bankroll": _set_bankroll,
    "keep": _keep,
    "finish": _finish,
    "judge": _judge,
    "answer": _answer,
    "count_answer": _count_answer,
    "schedule_index": _schedule_index,
    "reset": _reset,
}


def apply(db: Connection, changes: Iterable[Change]) -> int:
    """Within the caller's transaction, make those that `db` lacks. Returns how many that was."""
    made = 0
    for change in changes:
        if not db.execute(
            "SELECT 1 FROM applied WHERE run = ? AND number >= ?", change[:2]
        ).fetchone():
            with decoding():
                KINDS[change.kind](db, change.values)
            db.execute("REPLACE INTO applied VALUES (?, ?)", change[:2])
            made += 1
    return made
