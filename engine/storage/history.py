"""Rounds and the bankroll: saved the moment they change, and judged as soon as a judge is ready."""

import json
import sqlite3
import time
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.coach.judge import Judge
from engine.game.cards import DECK, Card
from engine.game.money import STARTING_BANKROLL
from engine.game.moves import MOVE_NAMES, parse_moves
from engine.game.playback import Round, play
from engine.game.rules import Rules
from engine.storage.database import Database

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"  # one for each card of DECK
_LETTER_OF, _CARD_OF = (
    dict(zip(DECK, _LETTERS, strict=True)),
    dict(zip(_LETTERS, DECK, strict=True)),
)


class Totals(NamedTuple):
    """`cost` is in bets. From `result` on they are money, and result = edge + skill + luck."""

    hands: int = 0
    decisions: int = 0
    mistakes: int = 0
    cost: float = 0.0
    result: float = 0.0
    agent: float = 0.0
    perfect: float = 0.0
    edge: float = 0.0
    skill: float = 0.0

    @property
    def luck(self) -> float:
        return self.result - self.edge - self.skill

    @property
    def accuracy(self) -> float:
        return 1 - self.mistakes / self.decisions if self.decisions else float("nan")

    @property
    def cost_per_100(self) -> float:
        return 100 * self.cost / self.hands if self.hands else float("nan")

    def plus(self, other: "Totals", times: int = 1) -> "Totals":
        return Totals._make(mine + times * theirs for mine, theirs in zip(self, other, strict=True))


TOTALS_COLUMNS = ", ".join(Totals._fields)
LATEST_TOTALS = f"SELECT {TOTALS_COLUMNS} FROM totals WHERE rules = ? ORDER BY hands DESC LIMIT 1"


def _cards_text(cards: Sequence[Card]) -> str:
    return "".join(_LETTER_OF[card] for card in cards)


def _columns(played: Round, bet: int) -> tuple[str, str, float, int]:
    moves = ",".join(MOVE_NAMES[move] for move in played.moves)
    return _cards_text(played.cards), moves, played.spare_bets, bet


def stored_round(rules: Rules, cards: str, moves: str, spare_bets: float) -> Round:
    return play(rules, [_CARD_OF[letter] for letter in cards], parse_moves(moves), spare_bets)


def _add_money(connection: sqlite3.Connection, amount: Fraction) -> None:
    """Add to what is stored, which another app may have changed."""
    row = connection.execute("SELECT value FROM settings WHERE key = 'bankroll'").fetchone()
    bankroll = Fraction(json.loads(row[0]) if row else STARTING_BANKROLL) + amount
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
        return Fraction(self.database.setting("bankroll", STARTING_BANKROLL))

    def add_money(self, amount: Fraction) -> None:
        self.database.write(lambda connection: _add_money(connection, amount))

    def unfinished(self, rules: Rules) -> tuple[Round, int] | None:
        query = "SELECT cards, moves, spare_bets, bet FROM unfinished WHERE seat = ? AND rules = ?"
        for cards, moves, spare_bets, bet in self.database.read(query, self._seat, rules.name):
            return stored_round(rules, cards, moves, spare_bets), bet
        return None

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
                _add_money(connection, won)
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
        "SELECT id, cards, moves, spare_bets, bet, result, agent_result FROM rounds"
        " WHERE rules = ? AND NOT judged ORDER BY id",
        [name],
    ).fetchall()
    for round_id, cards, moves, spare_bets, bet, won, agent_won in waiting:
        review = judge.review(stored_round(judge.rules, cards, moves, spare_bets))
        own = Totals(
            hands=1,
            decisions=len(review.feedback),
            mistakes=sum(not each.right for each in review.feedback),
            cost=sum(each.cost for each in review.feedback),
            result=float(Fraction(won)),
            agent=float(Fraction(agent_won)),
            perfect=review.perfect * bet,
            edge=review.edge * bet,
            skill=review.skill * bet,
        )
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
