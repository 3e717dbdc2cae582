"""The tables behind an environment: their spaces, their shoes and their compiled steps."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete, Tuple
from numpy.typing import NDArray

from engine.charts.observations import CASINO_SIZES, SIZES
from engine.game.cards import MAX_ROUND_CARDS
from engine.game.episode import new_episode
from engine.game.house import house_of
from engine.game.moves import MOVE_NAMES
from engine.game.rng import wrapping
from engine.game.round import new_hands
from engine.game.rules import Rules
from engine.game.shoe import unshuffled_shoe
from engine.gym import stepping
from engine.gym.rendering import round_text
from engine.gym.starts import Start
from engine.gym.stepping import ROUND, Arrays, StepResults
from engine.learning.runtime.compiled import compiled
from engine.learning.saving import Saved, require

RENDER_MODES, RENDER_FPS = ["ansi"], 4


class Tables:
    def __init__(self, rules: Rules, count: int) -> None:
        self.rules, self.house, self.count = rules, house_of(rules), count
        self.sizes = CASINO_SIZES if rules.casino else SIZES
        self.move_count = len(MOVE_NAMES) if rules.casino else 2
        self._unshuffled = shoe = unshuffled_shoe(self.house, np.zeros(1, np.uint64))
        self.arrays = Arrays(
            np.tile(shoe.cards, (count, 1)),
            np.zeros(count, np.uint64),
            np.tile(shoe.position, count),
            np.zeros(count, ROUND),
            shoe.deck.copy(),
            shoe.places,
            new_episode(MAX_ROUND_CARDS),
            new_hands(),
        )
        self._machine_code: dict[object, Callable[..., Any]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_machine_code": {}}  # it cannot be pickled; a copy loads its own

    def _run(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Nothing checks the arguments' types after the first call, so they must not change."""
        if (code := self._machine_code.get(function)) is None:
            code = compiled(function, self.house, self.arrays, *arguments)
            self._machine_code[function] = code
        return code(self.house, self.arrays, *arguments)

    def spaces(self) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
        """One table's observations and actions."""
        parts: list[gymnasium.Space[Any]] = [Discrete(size) for size in self.sizes]
        return Tuple(parts), Discrete(self.move_count)

    def give_luck(self, table: int, generator: np.random.Generator, new_shoe: bool) -> None:
        """An infinite deck is always new, so its next round depends on the generator alone."""
        self.arrays.rngs[table] = generator.bit_generator.random_raw()
        if new_shoe or not self.house.shoe_size:
            self.arrays.cards[table] = self._unshuffled.cards
            self.arrays.positions[table] = self._unshuffled.position[0]

    def shoes(self) -> dict[str, NDArray[Any]]:
        """With the generator's state, this decides every later round."""
        return {
            "shoe": self.arrays.cards[:, : self.house.shoe_size],
            "dealt": self.arrays.positions,
        }

    def recall(self, saved: Saved) -> None:
        own = self.shoes()
        cards, dealt = (saved.array(name, like) for name, like in own.items())
        require((np.sort(cards) == np.sort(own["shoe"])).all())
        require((dealt <= self.arrays.cards.shape[1]).all())
        own["shoe"][:], own["dealt"][:] = cards, dealt

    def stack(self, table: int, start: Start) -> None:
        self._run(stepping.stack, table, np.array(start.cards, np.uint8), start.held, start.barred)

    def step(self, order: int, action: int = 0) -> Any:
        """At the first table; see `stepping.step`."""
        return self._run(stepping.step, 0, order, action)

    def step_all(self, orders: NDArray[Any], actions: NDArray[Any] | None = None) -> StepResults:
        count = self.count
        results = StepResults(
            np.empty((len(self.sizes), count), np.int64),
            np.empty((count, self.move_count), np.int8),
            np.empty(count),
            np.empty(count, np.bool_),
            np.empty(count, np.bool_),
        )
        moves = np.zeros(count, np.int64) if actions is None else actions.astype(np.int64)
        self._run(stepping.step_all, orders.astype(np.uint8), moves, results)
        return results

    def text(self, table: int) -> str:
        with wrapping():
            outcome = stepping.replay(self.house, self.arrays, table)
        cards, start = self.arrays.cards[table].tolist(), int(self.arrays.rounds[table]["start"])
        return round_text(cards, start, outcome, self.arrays.hands, self.arrays.episode)


def can_render(render_mode: str | None) -> bool:
    """Gymnasium's own environments warn of a mode that they lack, and go on."""
    if render_mode not in RENDER_MODES:
        gymnasium.logger.warn(
            "render() shows nothing with render_mode=%r; make the environment with 'ansi'",
            render_mode,
        )
    return render_mode in RENDER_MODES
