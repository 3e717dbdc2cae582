"""What `count` returns."""

from dataclasses import dataclass, field

from engine.api.results.base import UNLISTED, Files, Result
from engine.api.results.index_rows import IndexRow
from engine.charts.system_files import system_text
from engine.charts.systems import System
from engine.common.writing import csv_lines


@dataclass(frozen=True, kw_only=True)
class Counted(Result):
    """The solver's account of a count system.

    `removal_effects` has, by card, the change in a round's return when one leaves the full shoe.
    The correlations say how closely the `tags` follow those effects, and insurance's. Each of
    `indices`, most valuable first, is the true count from which the move `above` beats `below`.
    `system` is the tags with these indices, for `simulate`. `save` writes it as NAME.toml.
    """

    system_name: str = field(metadata={"key": "system"})
    seconds: float
    perfect_return: float  # of the full shoe
    removal_effects: dict[str, float]
    tags: dict[str, float]
    betting_correlation: float
    insurance_correlation: float
    indices: list[IndexRow] = field(repr=False)
    system: System = field(repr=False, metadata=UNLISTED)

    def files(self) -> Files:
        return super().files() | {
            ".toml": lambda: system_text(self.system),
            ".csv": lambda: csv_lines(self.indices, IndexRow.__annotations__),
        }
