"""The count system that a person has chosen, with its ramp and its unit."""

from dataclasses import dataclass, replace
from typing import Any

from engine.charts.named_systems import NAMED_TAGS, USUAL_SYSTEM
from engine.charts.systems import USUAL_BETS, Bets, System
from engine.common.errors import InputError
from engine.common.parsing import parse_amount
from engine.storage.database import Database

VERSION = 1


@dataclass(frozen=True)
class ChosenCount:
    system: System = System(USUAL_SYSTEM, NAMED_TAGS[USUAL_SYSTEM])  # noqa: RUF009 (it is frozen)
    unit: float | None = None  # in money; None is the table's minimum

    @property
    def bets(self) -> Bets:
        return self.system.bets or USUAL_BETS

    def with_bets(self, bets: Bets) -> "ChosenCount":
        return replace(self, system=replace(self.system, bets=bets))

    def record(self) -> dict[str, Any]:
        from engine.charts.system_files import system_text

        return {"version": VERSION, "system": system_text(self.system), "unit": self.unit}

    @classmethod
    def from_record(cls, record: dict[str, Any] | None) -> "ChosenCount":
        if record is None:
            return cls()
        from engine.charts.system_files import system_from_text

        if record["version"] != VERSION:
            raise InputError(f"only version {VERSION} of a chosen count is known")
        unit = None if record["unit"] is None else parse_amount(record["unit"], "unit")
        return cls(system_from_text(record["system"]), unit)


def remembered_count(database: Database) -> ChosenCount:
    return database.setting("chosen_count", None, ChosenCount.from_record)
