"""What a table holds as it is dealt, to a chart player and to a counter, a little surer each step.

Rounds that have been played are kept, so another ramp or other money needs no more of them.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.analysis.counting import RAMP_SHARE, indices_of
from engine.analysis.risk import Ruin, bankroll_quantiles, hourly, risk_of_ruin
from engine.analysis.tables import best_play
from engine.charts.systems import Bets, Index, System, Tags
from engine.game.holdings import Floats
from engine.game.rng import Stream
from engine.game.rules import Rules
from engine.learning.counting.bets import best_ramp
from engine.learning.counting.worth import Estimate, Worth, worth_of
from engine.learning.runtime.blocks import BLOCK
from engine.learning.runtime.counted_simulation import CountedSimulator
from engine.learning.runtime.simulation import Simulation, Simulator

FAN_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)
FAN_HOURS = np.linspace(0, 1, 41) ** 2 * 500  # closer at first, where the lines bend
_STEP = 8 * BLOCK  # rounds: a fifth of a second or so


class DealtEdge(NamedTuple):
    edge: Estimate  # the house's
    rounds: int


class Stakes(NamedTuple):
    unit: float
    bankroll: float
    rounds_per_hour: float
    spread: int | None  # for the best ramp up to it, in place of the system's bets


class Outlook(NamedTuple):
    """In money, but for `bets` and `worth`."""

    bets: Bets
    worth: Worth
    hourly: Estimate
    hourly_sd: Estimate
    ruin: Ruin | None
    fan: Floats  # [FAN_SHARES, FAN_HOURS]: bankrolls


class _Tally:
    """Blocks 0, 1 and so on, added up, as `simulate` plays them."""

    def __init__(self, play: Callable[[int, int], Floats]) -> None:
        self._play = play
        self.total, self.rounds = play(0, 0), 0

    def growing_to(self, rounds: int) -> Iterator[Floats]:
        """The total so far, if there is one, and again after each step. It ends with a block."""
        if self.rounds:
            yield self.total
        while self.rounds < rounds:
            for _ in range(0, min(_STEP, rounds - self.rounds), BLOCK):
                self.total = self.total + self._play(self.rounds // BLOCK, BLOCK)
                self.rounds += BLOCK
            yield self.total


@lru_cache(maxsize=32)
def _flat_tally(rules: Rules, seed: int) -> _Tally:
    return _Tally(Simulator(rules, best_play(rules).chart, seed).tally)


@lru_cache(maxsize=16)
def _counted_tally(
    rules: Rules, tags: Tags, indices: tuple[Index, ...], seed: int, stream: Stream
) -> _Tally:
    chart = best_play(rules).chart
    return _Tally(CountedSimulator(rules, chart, tags, indices, seed, stream).tally)


def edges_as_dealt(rules: Rules, rounds: int, seed: int) -> Iterator[DealtEdge]:
    """Of the best chart, for flat bets down to the cut card."""
    for total in _flat_tally(rules, seed).growing_to(rounds):
        played = Simulation.of(total)
        yield DealtEdge(Estimate(-played.mean_return, played.stderr), played.episodes)


def outlook_of(tally: Floats, bets: Bets, stakes: Stakes) -> Outlook:
    worth = worth_of(tally, bets)
    units, rounds = stakes.bankroll / stakes.unit, (FAN_HOURS * stakes.rounds_per_hour).tolist()
    fan = stakes.unit * bankroll_quantiles(worth, units, rounds, FAN_SHARES)
    ruin = risk_of_ruin(worth, units)
    return Outlook(bets, worth, *hourly(worth, stakes.unit, stakes.rounds_per_hour), ruin, fan)


def outlooks(
    rules: Rules, system: System, stakes: Stakes, rounds: int, seed: int
) -> Iterator[Outlook | None]:
    """None for each step that goes to choosing a ramp, which has rounds of its own."""
    indices, bets = indices_of(system, rules), system.bets
    if stakes.spread == 1:
        bets = (1,)
    elif stakes.spread:
        choosing = _counted_tally(rules, system.tags, indices, seed, Stream.RAMP)
        for _ in choosing.growing_to(rounds // RAMP_SHARE):
            yield None
        bets = best_ramp(choosing.total, stakes.spread)
    assert bets
    scoring = _counted_tally(rules, system.tags, indices, seed, Stream.SIMULATION)
    for total in scoring.growing_to(rounds):
        yield outlook_of(total, bets, stakes)
