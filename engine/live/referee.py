"""The solver's figures for a counting agent, worked out on a thread that nothing waits for."""

import threading
from collections.abc import Callable
from dataclasses import replace

from engine.analysis.counting import exact_indices, removal_effects
from engine.common.cores import give_way
from engine.game.rules import Rules
from engine.learning.counting.estimates import CountEstimates, Learning
from engine.live.count_report import Exact


class Referee:
    """`changed` is called, on that thread, when `exact` has been replaced."""

    def __init__(self, rules: Rules, changed: Callable[[], object]) -> None:
        self._rules, self._changed = rules, changed
        self.exact = Exact()
        self._asked = Learning.CHART
        self._thread: threading.Thread | None = None

    def follow(self, known: CountEstimates) -> None:
        """The effects need the agent's final chart, and the indices its final tags."""
        stage = min(known.learning, Learning.INDICES)
        if stage > self._asked:
            self._asked, before = stage, self._thread
            self._thread = threading.Thread(target=self._solve, args=(known, before), daemon=True)
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _note(self, exact: Exact) -> None:
        self.exact = exact
        self._changed()

    def _solve(self, known: CountEstimates, before: threading.Thread | None) -> None:
        give_way()
        if before:
            before.join()
        try:
            if self.exact.effects is None:
                self._note(Exact(removal_effects(self._rules, known.chart)))
            if known.tags and known.learning >= Learning.INDICES:
                self._note(Exact(self.exact.effects, exact_indices(self._rules, known.tags)))
        except Exception as error:
            self._note(replace(self.exact, failure=f"{type(error).__name__}: {error}"))
