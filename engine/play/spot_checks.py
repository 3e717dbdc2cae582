"""When to ask a player for the running count."""

import random

from engine.play.table import Table

FEWEST_ROUNDS, MOST_ROUNDS = 3, 8  # from one check to the next


class SpotChecks:
    """At gaps that cannot be foreseen, and never when the last hand alone gives the count."""

    def __init__(self, table: Table, seed: int) -> None:
        self._table, self._luck = table, random.Random(seed)
        self.put_off()

    def put_off(self) -> None:
        """The player may just have seen the count."""
        self._due_at = self._table.rounds + self._luck.randint(FEWEST_ROUNDS, MOST_ROUNDS)

    @property
    def due(self) -> bool:
        table = self._table
        countable = table.rules.shoe_size > 0 and table.from_shoe and table.rounds_of_shoe > 1
        return countable and table.rounds >= self._due_at
