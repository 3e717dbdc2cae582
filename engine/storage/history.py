"""Rounds and the bankroll: saved the moment they change, with the coach's verdicts to follow."""

import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

from engine.game.money import STARTING_BANKROLL, Limits
from engine.game.playback import Round
from engine.game.rules import Rules
from engine.game.stakes import stake_of
from engine.storage.conditions import Conditions, conditions_text, stored_conditions
from engine.storage.database import Database
from engine.storage.filing import key_of, round_columns, stored_round, tags_key
from engine.storage.totals import Totals

_DEALT = "token, cards, moves, spare_bets, bet, agent_moves, conditions"


@dataclass(frozen=True)
class Dealt:
    """A round that was dealt to the player, and so counts."""

    round: Round
    bet: int
    agent_moves: tuple[int, ...] = ()  # the places in `round.moves` where the agent moved
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    conditions: Conditions | None = None  # None for an infinite deck


def _dealt(
    rules: Rules,
    token: str,
    cards: str,
    moves: str,
    spare_bets: float,
    bet: int,
    agent_moves: str,
    conditions: str | None,
) -> Dealt:
    played = stored_round(rules, cards, moves, spare_bets)
    return Dealt(played, bet, tuple(json.loads(agent_moves)), token, stored_conditions(conditions))


def _columns(dealt: Dealt) -> dict[str, object]:
    return round_columns(dealt.round) | {
        "token": dealt.token,
        "rules": key_of(dealt.round.rules),
        "name": dealt.round.rules.name,
        "bet": dealt.bet,
        "agent_moves": json.dumps(dealt.agent_moves),
        "conditions": conditions_text(dealt.conditions),
    }


class History:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._kept: set[str] = set()  # the tokens of this app's unfinished rounds

    def bankroll(self) -> Fraction:
        """All of the player's money, staked or not."""
        return self.database.setting("bankroll", STARTING_BANKROLL, Fraction)

    def stakes(self, besides: Dealt | None = None) -> list[tuple[str, Fraction]]:
        """The money on unfinished rounds, in any app, each with the name of its table."""
        query = "SELECT name, stake FROM unfinished WHERE stake AND token != ? ORDER BY name"
        token = besides.token if besides else ""
        return self.database.read_as(lambda name, stake: (name, Fraction(stake)), query, token)

    def rebuy(self) -> None:
        """Bring the money that is not staked back up to the buy-in."""
        staked = sum(stake for _, stake in self.stakes())
        self.database.change("rebuy", up_to=str(self.limits().buy_in + staked))

    def set_bankroll(self, free: int) -> None:
        """Winnings are summed from the rounds, so this is no part of them."""
        self.database.change("set_bankroll", free=free)

    def limits(self) -> Limits:
        return self.database.setting("limits", asdict(Limits()), lambda it: Limits.checked(**it))

    def set_limits(self, limits: Limits) -> None:
        self.database.remember("limits", asdict(limits))

    def unfinished(self, rules: Rules) -> Dealt | None:
        """Claim a round left under these rules, unless another running app has it."""
        query = "SELECT token, seat FROM unfinished WHERE rules = ? ORDER BY name != ?, rowid"
        for token, owner in self.database.read(query, key_of(rules), rules.name):
            if token in self._kept or self.database.claim(owner):
                # The copy may have been renewed meanwhile.
                query = f"SELECT {_DEALT} FROM unfinished WHERE token = ? AND seat = ?"
                for dealt in self.database.read_as(partial(_dealt, rules), query, token, owner):
                    return dealt
        return None

    def keep_unfinished(self, dealt: Dealt) -> None:
        stake = float(stake_of(dealt.round) * dealt.bet)
        self.database.change("keep", **_columns(dealt), seat=self.database.owner(), stake=stake)
        self._kept.add(dealt.token)

    def finish(self, dealt: Dealt, agent_result: Fraction) -> None:
        """Save a finished round and pay it, all or nothing."""
        self._kept.discard(dealt.token)
        self.database.change(
            "finish",
            **_columns(dealt),
            played_at=time.time(),
            result=str(dealt.round.result * dealt.bet),
            agent_result=str(agent_result * dealt.bet),
            for_money=dealt.round.rules.casino,
        )

    def awaits_review(self, rules: Rules) -> bool:
        query = "SELECT 1 FROM rounds WHERE rules = ? AND NOT judged LIMIT 1"
        return bool(self.database.read(query, key_of(rules)))

    def unjudged(self, rules: Rules, most: int = -1) -> list[tuple[Dealt, Fraction]]:
        """The oldest first, each with what the agent made of the same cards, in bets."""

        def decode(agent_won: str, *row: Any) -> tuple[Dealt, Fraction]:
            dealt = _dealt(rules, *row)
            return dealt, Fraction(agent_won) / dealt.bet

        query = (
            f"SELECT agent_result, {_DEALT} FROM rounds WHERE rules = ? AND NOT judged"
            " ORDER BY id LIMIT ?"
        )
        return self.database.read_as(decode, query, key_of(rules), most)

    def record_verdict(
        self,
        dealt: Dealt,
        totals: Totals,
        decisions: Iterable[tuple[int, int, int, float]],
        index_plays: Iterable[tuple[tuple[int, int, int], bool, float]] = (),
    ) -> None:
        """A decision is its state, the move, the best move and the cost.

        An index play is the index's `choice`, whether it was played right, and the cost.
        """
        counting, conditions, bet = None, dealt.conditions, dealt.bet
        if conditions and conditions.system:
            ramp = conditions.ramp
            counting = {
                "tags": tags_key(conditions.system.tags),
                "bets": [(ramp.true_count, bet < ramp.least, bet > ramp.most)] if ramp else [],
                "indices": [(json.dumps(choice), *verdict) for choice, *verdict in index_plays],
            }
        self.database.change(
            "judge", token=dealt.token, totals=totals, decisions=list(decisions), counting=counting
        )

    def reset(self, rules: Rules) -> None:
        """Forget one rule set's hands and drills."""
        self.database.change("reset", rules=key_of(rules))
