"""The bets, and then what the whole system is worth."""

from collections.abc import Callable

from engine.charts.systems import Bets
from engine.game.holdings import Floats
from engine.learning.counting.bets import best_ramp
from engine.learning.counting.stages.stage import BLOCKS, Played, Stage
from engine.learning.counting.worth import Worth, worth_of
from engine.learning.runtime.counted import new_tally
from engine.learning.runtime.counted_simulation import CountedSimulator
from engine.learning.saving import require

_RAMP_ERROR, _TRIAL_ERROR = 3e-4, 1.5e-4  # of the edge


class _Counted(Stage):
    """Ordinary deals down to the cut card, tallied by true count."""

    worth: Worth | None = None

    def __init__(self, simulator: CountedSimulator, bets: Bets, settled_error: float) -> None:
        self._simulator, self.bets, self._settled_error = simulator, bets, settled_error
        self.sums = new_tally()

    @property
    def settled(self) -> bool:
        error = self.worth.edge.stderr if self.worth else None
        return error is not None and error < self._settled_error

    def learn(self, sums: Floats) -> None:
        self.sums = self.sums + sums
        self.worth = worth_of(self.sums, self.bets)

    def recall(self, saved: Floats) -> None:
        rounds, _, squares = saved.T
        require((rounds >= 0).all() and (squares >= 0).all())
        super().recall(saved)

    def batch(self, number: int, episodes: int) -> Callable[[int], Played]:
        each = episodes // BLOCKS
        return lambda block: (each, self._simulator.tally(number * BLOCKS + block, each))


class Ramp(_Counted):
    def __init__(self, simulator: CountedSimulator, spread: int) -> None:
        super().__init__(simulator, (1,), _RAMP_ERROR)
        self._spread = spread

    def learn(self, sums: Floats) -> None:
        self.bets = best_ramp(self.sums + sums, self._spread)
        super().learn(sums)


class Trial(_Counted):
    """The finished system, on rounds that had no part in choosing it."""

    def __init__(self, simulator: CountedSimulator, bets: Bets) -> None:
        super().__init__(simulator, bets, _TRIAL_ERROR)
