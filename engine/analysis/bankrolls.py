"""One stretch of rounds that are really dealt, with flat bets and with a ramp."""

from typing import NamedTuple

import numpy as np

from engine.charts.systems import Bets
from engine.game.holdings import Floats
from engine.learning.counting.worth import bets_by_count
from engine.learning.runtime.counted_simulation import CountedSimulator

_STRETCHES = 200


class Bankrolls(NamedTuple):
    """Units won so far. The cards and the moves are the same, so only the bets part them."""

    rounds: Floats
    flat: Floats
    counted: Floats

    @classmethod
    def dealt(
        cls, player: CountedSimulator, bets: Bets, rounds: int, block: int = 0
    ) -> "Bankrolls":
        each = rounds // _STRETCHES
        won = np.pad(player.course(block, _STRETCHES, each), ((1, 0), (0, 0)))
        return cls(
            np.arange(len(won), dtype=float) * each, won.sum(axis=1), won @ bets_by_count(bets)
        )

    def first(self, share: float) -> "Bankrolls":
        return Bankrolls(*(each[: 1 + round(share * _STRETCHES)] for each in self))
