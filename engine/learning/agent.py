"""An agent: a method at work. The Lab, the live trainer and the API know nothing more of one."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from engine.learning.estimates import Estimates, Outcomes
from engine.learning.saving import Saved

Snapshot = TypeVar("Snapshot", bound=Estimates, covariant=True)
Progress = Callable[[int], None]  # is told the episodes so far


class Agent(Protocol[Snapshot]):
    """One seed gives the same estimates however a run is paced, paused or cut into calls."""

    episodes: int

    @property
    def outcomes(self) -> Outcomes: ...

    def advance(
        self, episodes: int, *, until_settled: bool = False, progress: Progress | None = None
    ) -> bool:
        """Play that many more episodes. Returns whether it stopped early because it settled."""

    def snapshot(self) -> Snapshot:
        """What it has learned, which later episodes leave as it is."""

    def saved(self) -> Saved: ...

    def recall(self, saved: Saved) -> None:
        """Go on from where an agent of the same settings was saved. Damage raises `FAULTS`."""
