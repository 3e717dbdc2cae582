"""The record of bets and index plays that were made at the table with the count on."""

import json
from typing import NamedTuple

from engine.charts.systems import Tags
from engine.game.rules import Rules
from engine.storage.database import Database
from engine.storage.filing import key_of, tags_key


class BetsAt(NamedTuple):
    true_count: int  # floored
    times: int
    under: int  # how many were less than the ramp's
    over: int


class IndexPlays(NamedTuple):
    """Decisions where an index left the chart, or where the player left it before the index did."""

    choice: tuple[int, int, int]  # as `Index.choice`
    times: int
    misses: int
    cost: float  # in bets


class TableCounting(NamedTuple):
    bets: list[BetsAt]  # from the lowest count
    indices: list[IndexPlays]  # the costliest first

    @property
    def bets_made(self) -> int:
        return sum(each.times for each in self.bets)

    @property
    def bets_missed(self) -> int:
        return sum(each.under + each.over for each in self.bets)

    @property
    def indices_played(self) -> int:
        return sum(each.times for each in self.indices)

    @property
    def indices_missed(self) -> int:
        return sum(each.misses for each in self.indices)


def table_counting(database: Database, rules: Rules, tags: Tags | None = None) -> TableCounting:
    """Of judged rounds under these rules, by one system or else by all."""

    def plays(choice: str, times: int, misses: int, cost: float) -> IndexPlays:
        cell, above, below = json.loads(choice)
        return IndexPlays((cell, above, below), times, misses, cost)

    filed = key_of(rules), tags and tags_key(tags)
    those = "WHERE rules = ? AND tags = coalesce(?, tags) GROUP BY 1"
    bets = f"SELECT true_count, sum(times), sum(too_low), sum(too_high) FROM table_bets {those}"
    indices = f"SELECT choice, sum(times), sum(misses), sum(cost) FROM table_indices {those}"
    return TableCounting(
        database.read_as(BetsAt, f"{bets} ORDER BY 1", *filed),
        database.read_as(plays, f"{indices} ORDER BY 4 DESC, 1", *filed),
    )
