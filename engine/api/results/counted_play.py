"""What `simulate` returns for a player who counts."""

from dataclasses import dataclass, field
from typing import TypedDict

from engine.api.results.base import UNLISTED, Files
from engine.api.results.index_rows import IndexRow
from engine.api.results.simulated import Simulated
from engine.charts.system_files import system_text
from engine.charts.systems import System
from engine.common.writing import csv_lines
from engine.game.holdings import Floats
from engine.learning.counting.worth import AtCount, Verdict


class CountRow(TypedDict):
    count: int  # the true count at the bet, floored
    bet: float
    rounds: int
    frequency: float
    frequency_stderr: float | None
    mean_return: float  # of a one-unit bet
    stderr: float | None


def count_row(at: AtCount) -> CountRow:
    return {
        "count": at.count,
        "bet": at.bet,
        "rounds": at.rounds,
        "frequency": at.frequency.value,
        "frequency_stderr": at.frequency.stderr,
        "mean_return": at.mean.value,
        "stderr": at.mean.stderr,
    }


@dataclass(frozen=True, kw_only=True)
class CountedPlay(Simulated):
    """What a count system wins: `mean_return` and `sd` are in units for each round dealt.

    `verdict` is "wins" or "loses" once the mean is two standard errors from zero, and "unsure"
    until then. Only a game that wins has a `score` and an `n0`. `by_count` has each true count's
    frequency and return. `hourly` and `risk_of_ruin` are for the given `unit` and `bankroll`.
    Each `stderr` is None in a very short run. `save` writes what was `played` as NAME.toml.
    """

    system: str
    tags: dict[str, float] = field(repr=False)
    bets: list[float]
    spread: int | None  # if the best ramp up to it was chosen
    ramp_episodes: int  # the other rounds, which chose it
    verdict: Verdict
    sd: float
    sd_stderr: float | None
    average_bet: float
    average_bet_stderr: float | None
    edge: float | None  # the win for each unit first bet
    edge_stderr: float | None
    score: float | None
    score_stderr: float | None
    n0: float | None
    n0_stderr: float | None
    unit: float
    rounds_per_hour: float
    hourly: float
    hourly_stderr: float | None
    hourly_sd: float
    hourly_sd_stderr: float | None
    bankroll: float | None
    risk_of_ruin: float | None
    risk_of_ruin_stderr: float | None
    risk_of_ruin_range: list[float] | None  # over two standard errors of the mean, either way
    by_count: list[CountRow] = field(repr=False)
    indices: list[IndexRow] = field(repr=False)
    played: System = field(repr=False, metadata=UNLISTED)  # pass it as `system` to play it again
    tally: Floats = field(repr=False, compare=False, metadata=UNLISTED)

    def files(self) -> Files:
        return super().files() | {
            ".toml": lambda: system_text(self.played),
            ".csv": lambda: csv_lines(self.by_count),
        }
