"""What the agent asks of every stage."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from engine.game.holdings import Floats
from engine.game.house import House
from engine.game.rng import Stream, new_rng
from engine.learning.runtime.dealing import Workspace, new_workspace

BLOCKS = 16  # in a batch
RESERVE = 26  # cards that are never dealt, so that no round runs out

Played = tuple[int, Floats]  # episodes, and what they add to the sums


class Stage(ABC):
    sums: Floats

    @property
    @abstractmethod
    def settled(self) -> bool: ...

    @abstractmethod
    def batch(self, number: int, episodes: int) -> Callable[[int], Played]:
        """How to play each of the BLOCKS of about so many episodes in all, on any thread."""

    @abstractmethod
    def learn(self, sums: Floats) -> None:
        """Add to its sums."""

    def saved(self) -> Floats:
        return self.sums

    def recall(self, saved: Floats) -> None:
        self.learn(saved)


def block_workspace(house: House, seed: int, batch: int, block: int) -> Workspace:
    return new_workspace(house, new_rng(seed, Stream.COUNTING, batch * BLOCKS + block))
