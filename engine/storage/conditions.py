"""What a round from a shoe is saved with, besides its cards and moves, to be judged later."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from engine.charts.systems import Index, System
from engine.game.cards_left import CardsLeft

VERSION = 1


class RampBet(NamedTuple):
    """What the ramp called for. There are two bets if the table takes none between them."""

    true_count: int  # floored
    least: int
    most: int

    def nearest(self, bet: int) -> int:
        return min(max(bet, self.least), self.most)


@dataclass(frozen=True)
class Conditions:
    left: CardsLeft  # the shoe before the deal
    system: System | None = None  # if the count was ever on; with its indices for this up card
    counted: tuple[int, ...] = ()  # the places in the round's moves where it was
    ramp: RampBet | None = None  # if the bet was chosen with it on


def conditions_text(conditions: Conditions | None) -> str | None:
    if conditions is None:
        return None
    record: dict[str, object] = {"version": VERSION, "left": conditions.left}
    if system := conditions.system:
        indices = system.indices and [(i.cell, i.count, i.above, i.below) for i in system.indices]
        record["system"] = system.name, system.tags, indices
        record |= {"counted": conditions.counted, "ramp": conditions.ramp}
    return json.dumps(record, separators=(",", ":"))


def stored_conditions(text: str | None) -> Conditions | None:
    if text is None:
        return None
    record = json.loads(text)
    if record["version"] != VERSION:
        raise ValueError(f"a round's conditions are of version {record['version']}")
    left = tuple(map(int, record["left"]))
    if "system" not in record:
        return Conditions(left)
    (name, tags, rows), ramp = record["system"], record["ramp"]
    system = System(name, tuple(tags), None if rows is None else tuple(Index(*row) for row in rows))
    return Conditions(left, system, tuple(record["counted"]), RampBet(*ramp) if ramp else None)
