"""A player's record, added up."""

from typing import NamedTuple


class Totals(NamedTuple):
    """`cost` is in bets. From `result` on they are money, and result = edge + skill + luck."""

    hands: int = 0
    decisions: int = 0
    mistakes: int = 0
    cost: float = 0.0
    result: float = 0.0
    agent: float = 0.0
    perfect: float = 0.0
    edge: float = 0.0
    skill: float = 0.0

    @property
    def luck(self) -> float:
        return self.result - self.edge - self.skill

    @property
    def accuracy(self) -> float:
        return 1 - self.mistakes / self.decisions if self.decisions else float("nan")

    @property
    def cost_per_100(self) -> float:
        return 100 * self.cost / self.hands if self.hands else float("nan")

    def plus(self, other: "Totals", times: int = 1) -> "Totals":
        return Totals._make(mine + times * theirs for mine, theirs in zip(self, other, strict=True))
