"""`BlackjackTUI-v0` at many tables in one compiled call, for `gymnasium.make_vec`."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from engine.common.errors import InputError, quote, unknown
from engine.common.parsing import parse_count
from engine.game.rule_sources import load_rules
from engine.game.rules import Rules
from engine.gym.starts import WeightedStarts, starts_from
from engine.gym.stepping import DEAL, LOOK, MOVE, StepResults
from engine.gym.tables import RENDER_FPS, RENDER_MODES, Tables, can_render

MAX_ENVS = 1_000_000  # each takes about a kilobyte

Array = NDArray[Any]
Observations = tuple[Array, ...]
Info = dict[str, Any]


def _info(present: Array, **arrays: Any) -> Info:
    """Beside each key, `_key` says which tables have it."""
    return arrays | {f"_{key}": present.copy() for key in arrays}


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        raise unknown("autoreset_mode", mode, [each.value for each in AutoresetMode]) from None


class BlackjackVectorEnv(VectorEnv[Observations, Array, Array]):
    """Each table has its own shoe. Results have the form that `SyncVectorEnv` gives them."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": RENDER_FPS,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str = "textbook",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = count = parse_count(num_envs, "num_envs", high=MAX_ENVS)
        self.rules, self.render_mode = load_rules(rules), render_mode
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        unlimited = max_episode_steps in (None, -1)
        self._step_limit = 0 if unlimited else parse_count(max_episode_steps, "max_episode_steps")
        self.tables = Tables(self.rules, count)
        self.single_observation_space, self.single_action_space = self.tables.spaces()
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._generator: np.random.Generator | None = None  # the one that shuffled these shoes
        self._over = np.zeros(count, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Deal at every table, or at those of `options["reset_mask"]`.

        `seed` may be a list, one for each table. The other options are the single environment's,
        and each part of an `"observation"` may be an array, with an entry for each table.
        """
        options = dict(options or {})
        chosen = self._chosen(options.pop("reset_mask", None))
        tables = np.flatnonzero(chosen).tolist()
        starts = self._starts(options, tables) if options else {}
        seeds: Sequence[int | None] = [None] * self.num_envs
        if not isinstance(seed, Sequence):
            super().reset(seed=seed)
        elif len(seeds := seed) != self.num_envs:
            raise InputError(f"{len(seeds):,} seeds do not match num_envs={self.num_envs}")
        own = {
            each: seeding.np_random(seeds[each])[0] for each in tables if seeds[each] is not None
        }
        if own:  # later resets without a seed must follow from these seeds too
            self.np_random = next(iter(own.values()))
        renewed, self._generator = self.np_random is not self._generator, self.np_random
        for table in tables:
            generator = own.get(table, self._generator)
            self.tables.give_luck(table, generator, new_shoe=renewed or table in own)
            if starts:
                self.tables.stack(table, starts[table].pick(generator))
        results = self.tables.step_all(np.where(chosen & (not starts), DEAL, LOOK))
        self._over &= ~chosen
        return tuple(results.observations), _info(chosen, action_mask=results.masks)

    def _chosen(self, mask: Any) -> Array:
        if mask is None:
            return np.ones(self.num_envs, np.bool_)
        chosen = np.asarray(mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise InputError(f"reset_mask is {self.num_envs} booleans, not {quote(mask)}")
        if not chosen.all():
            self._check_dealt()
        return chosen

    def _starts(self, options: Info, tables: list[int]) -> dict[int, WeightedStarts]:
        parts = options.get("observation")
        if not (isinstance(parts, tuple | list | np.ndarray) and any(map(np.ndim, parts))):
            return dict.fromkeys(tables, starts_from(self.rules, options))
        try:
            columns = [np.broadcast_to(part, self.num_envs).tolist() for part in parts]
        except ValueError:
            raise InputError(
                f"each part of the observation is one number or {self.num_envs}, one a table"
            ) from None
        rows = list(zip(*columns, strict=True))
        wanted = dict.fromkeys(rows[table] for table in tables)
        found = {row: starts_from(self.rules, options | {"observation": row}) for row in wanted}
        return {table: found[rows[table]] for table in tables}

    def _check_dealt(self) -> None:
        if self._generator is None:
            raise gymnasium.error.ResetNeeded("no round has been dealt: reset() every table first")

    def step(self, actions: Array) -> tuple[Observations, Array, Array, Array, Info]:
        """An illegal action is played as stand, or as declining insurance."""
        self._check_dealt()
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "biu":
            raise InputError(
                f"actions are {self.num_envs} whole numbers, "
                f"not {actions.dtype} of shape {actions.shape}"
            )
        if self.autoreset_mode is AutoresetMode.DISABLED and self._over.any():
            raise gymnasium.error.ResetNeeded(
                f"the round at table {self._over.argmax()} is over: reset it with a reset_mask"
            )
        moved = ~self._over
        results = self.tables.step_all(np.where(moved, MOVE, DEAL), actions)
        truncated = np.zeros(self.num_envs, np.bool_)
        if self._step_limit:
            truncated = self.tables.arrays.rounds["made"] >= self._step_limit
        self._over = results.ended | truncated
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._over.any():
            observations, info = self._deal_again(results)
        else:
            observations = tuple(results.observations)
            info = _info(np.ones_like(moved), action_mask=results.masks)
            info |= _info(moved, illegal_action=results.illegal)
        return observations, results.rewards, results.ended, truncated, info

    def _deal_again(self, last: StepResults) -> tuple[Observations, Info]:
        """The new rounds, with the ends of the old ones in the info."""
        over, self._over = self._over, np.zeros_like(self._over)
        dealt = self.tables.step_all(np.where(over, DEAL, LOOK))
        final = np.full(self.num_envs, None)
        final[over] = np.fromiter(zip(*last.observations[:, over].tolist(), strict=True), object)
        ends = _info(
            over, action_mask=last.masks * over[:, None], illegal_action=last.illegal & over
        )
        return tuple(dealt.observations), (
            _info(np.ones_like(over), action_mask=dealt.masks)
            | _info(~over, illegal_action=last.illegal & ~over)
            | _info(over, final_obs=final, final_info=ends)
        )

    def render(self) -> Any:
        """Each table's round as text, in the `ansi` mode."""
        if not can_render(self.render_mode):
            return None
        self._check_dealt()
        return tuple(self.tables.text(table) for table in range(self.num_envs))
