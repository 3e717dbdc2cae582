"""The count system that a person has chosen, with its ramp and its money."""

from dataclasses import dataclass, replace
from typing import Any

from engine.charts.named_systems import NAMED_TAGS, USUAL_SYSTEM
from engine.charts.systems import USUAL_BETS, Bets, System
from engine.common.errors import InputError
from engine.common.parsing import parse_amount, parse_count
from engine.game.money import ROUNDS_PER_HOUR
from engine.storage.database import Database

VERSION = 1


@dataclass(frozen=True)
class ChosenCount:
    system: System = System(USUAL_SYSTEM, NAMED_TAGS[USUAL_SYSTEM])  # noqa: RUF009 (it is frozen)
    unit: float | None = None  # in money; None is the table's own
    spread: int | None = None  # if the bets are to be the best ramp up to it
    bankroll: float | None = None  # None is the table's buy-in
    rounds_per_hour: float = ROUNDS_PER_HOUR

    @property
    def bets(self) -> Bets:
        return self.system.bets or USUAL_BETS

    def with_bets(self, bets: Bets) -> "ChosenCount":
        return replace(self, system=replace(self.system, bets=bets))

    def record(self) -> dict[str, Any]:
        from engine.charts.system_files import system_text

        return {**vars(self), "version": VERSION, "system": system_text(self.system)}

    @classmethod
    def from_record(cls, record: dict[str, Any] | None) -> "ChosenCount":
        if record is None:
            return cls()
        from engine.charts.system_files import system_from_text

        if record["version"] != VERSION:
            raise InputError(f"only version {VERSION} of a chosen count is known")
        amounts: dict[str, Any] = {
            key: parse_count(value, key) if key == "spread" else parse_amount(value, key)
            for key in ("unit", "spread", "bankroll", "rounds_per_hour")
            if (value := record.get(key)) is not None
        }
        return cls(system_from_text(record["system"]), **amounts)


def remembered_count(database: Database) -> ChosenCount:
    return database.setting("chosen_count", None, ChosenCount.from_record)
