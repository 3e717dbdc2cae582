"""Rounds and the bankroll: saved the moment they change, and judged as soon as a judge is ready."""

import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from fractions import Fraction

from engine.coach.judge import Judge
from engine.coach.totals import Totals
from engine.game.cards import DECK, Card
from engine.game.money import STARTING_BANKROLL
from engine.game.moves import MOVE_NAMES, parse_moves
from engine.game.playback import Round, play
from engine.game.rules import Rules
from engine.storage.database import Database, decoding

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"  # one for each card of DECK
_LETTER_OF, _CARD_OF = (
    dict(zip(DECK, _LETTERS, strict=True)),
    dict(zip(_LETTERS, DECK, strict=True)),
)


TOTALS_COLUMNS = ", ".join(Totals._fields)
LATEST_TOTALS = f"SELECT {TOTALS_COLUMNS} FROM totals WHERE rules = ? ORDER BY hands DESC LIMIT 1"


def _cards_text(cards: Sequence[Card]) -> str:
    return "".join(_LETTER_OF[card] for card in cards)


def _columns(played: Round, bet: int) -> tuple[str, str, float, int]:
    moves = ",".join(MOVE_NAMES[move] for move in played.moves)
    return _cards_text(played.cards), moves, played.spare_bets, bet


def stored_round(rules: Rules, cards: str, moves: str, spare_bets: float) -> Round:
    return play(rules, [_CARD_OF[letter] for letter in cards], parse_moves(moves), spare_bets)


def _change_bankroll(
    connection: sqlite3.Connection, change: Callable[[Fraction], Fraction]
) -> None:
    """Change what is stored, which another app may have changed since this one looked."""
    row = connection.execute("SELECT value FROM settings WHERE key = 'bankroll'").fetchone()
    with decoding():
        bankroll = change(Fraction(json.loads(row[0]) if row else STARTING_BANKROLL))
    connection.execute("REPLACE INTO settings VALUES ('bankroll', ?)", [json.dumps(str(bankroll))])


class History:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._seat = 0

    def sit_down(self, rules: Rules) -> None:
        """Take a seat, preferring one where a round under these rules was left unfinished."""
        rows = self.database.read("SELECT seat FROM unfinished ORDER BY rules != ?", rules.name)
        self._seat = self.database.take_seat(seat for [seat] in rows)

    def bankroll(self) -> Fraction:
        return self.database.setting("bankroll", STARTING_BANKROLL, Fraction)

    def rebuy(self) -> None:
        """Bring the bankroll back up to where it started."""
        start = Fraction(STARTING_BANKROLL)
        self.database.write(lambda db: _change_bankroll(db, lambda money: max(money, start)))

    def unfinished(self, rules: Rules) -> tuple[Round, int] | None:
        def decode(cards: str, moves: str, spare_bets: float, bet: int) -> tuple[Round, int]:
            return stored_round(rules, cards, moves, spare_bets), bet

        query = "SELECT cards, moves, spare_bets, bet FROM unfinished WHERE seat = ? AND rules = ?"
        return next(iter(self.database.read_as(decode, query, self._seat, rules.name)), None)

    def keep_unfinished(self, played: Round, bet: int) -> None:
        row = (self._seat, played.rules.name, *_columns(played, bet))
        self.database.execute("REPLACE INTO unfinished VALUES (?, ?, ?, ?, ?, ?)", *row)

    def _abandon(self, connection: sqlite3.Connection, rules: Rules) -> None:
        key = (self._seat, rules.name)
        connection.execute("DELETE FROM unfinished WHERE seat = ? AND rules = ?", key)

    def abandon(self, rules: Rules) -> None:
        self.database.write(lambda connection: self._abandon(connection, rules))

    def finish(self, played: Round, bet: int, agent_result: Fraction) -> int:
        """Save a finished round and pay it, all or nothing. Returns its id."""
        won, agent_won = played.result * bet, agent_result * bet
        row = (played.rules.name, time.time(), *_columns(played, bet), str(won), str(agent_won))

        def save(connection: sqlite3.Connection) -> int:
            self._abandon(connection, played.rules)
            if played.rules.casino:
                _change_bankroll(connection, won.__add__)
            insert = "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0)"
            return connection.execute(insert, row).lastrowid or 0

        return self.database.write(save)

    def awaits_review(self, rules: Rules) -> bool:
        query = "SELECT 1 FROM rounds WHERE rules = ? AND NOT judged LIMIT 1"
        return bool(self.database.read(query, rules.name))

    def review(self, judge: Judge) -> list[tuple[int, Totals]]:
        """Judge the rounds that await it. Returns each one's id and own totals."""
        if not self.awaits_review(judge.rules):
            return []
        return self.database.write(lambda connection: _review(connection, judge))

    def reset(self, rules: Rules) -> None:
        """Forget one rule set's hands and drills."""

        def forget(connection: sqlite3.Connection) -> None:
            for table in ("rounds", "totals", "habits", "drills", "streaks"):
                connection.execute(f"DELETE FROM {table} WHERE rules = ?", [rules.name])

        self.database.write(forget)


def _review(connection: sqlite3.Connection, judge: Judge) -> list[tuple[int, Totals]]:
    name, reviewed = judge.rules.name, []
    running = Totals(*connection.execute(LATEST_TOTALS, [name]).fetchone() or ())
    waiting = connection.execute(
        "SELECT id, cards, moves, spare_bets, bet, agent_result FROM rounds"
        " WHERE rules = ? AND NOT judged ORDER BY id",
        [name],
    ).fetchall()
    for round_id, cards, moves, spare_bets, bet, agent_won in waiting:
        with decoding():
            played = stored_round(judge.rules, cards, moves, spare_bets)
            agent_result = Fraction(agent_won) / bet
        review = judge.review(played)
        own = review.totals(bet, played.result, agent_result)
        running = running.plus(own)
        connection.execute(
            f"INSERT INTO totals VALUES (?, ?{', ?' * len(running)})", (name, round_id, *running)
        )
        connection.executemany(
            "INSERT INTO habits VALUES (?, ?, ?, ?, 1, ?)"
            " ON CONFLICT DO UPDATE SET times = times + 1, cost = cost + excluded.cost",
            [(name, one.question.state, one.move, one.best, one.cost) for one in review.feedback],
        )
        connection.execute("UPDATE rounds SET judged = 1 WHERE id = ?", [round_id])
        reviewed.append((round_id, own))
    return reviewed
