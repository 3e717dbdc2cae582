"""Every way to name a policy: stick-N, optimal, a chart file, a function or a Q-table."""

import math
import re
from collections.abc import Callable, Container, Mapping
from itertools import product
from numbers import Real
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.api.tables import Actions
from engine.charts.chart import CODE_NAMES, MOVE_OF, Chart, row_total
from engine.charts.files import read_chart
from engine.common.errors import InputError, quote
from engine.game.cards import ACE
from engine.game.hands import is_pair, is_soft
from engine.game.moves import HIT_OR_STAND, MOVE_NAMES
from engine.game.rules import Rules
from engine.solver.optimal import optimal_chart

Policy: TypeAlias = str | Path | Chart | Callable[[Any], Any] | Mapping[Any, Any] | NDArray[Any]

_MOVE_CODES = ("S", "H", "D", "P", "R")
_ANSWERS: dict[object, str] = {code.lower(): code for code in CODE_NAMES}
_ANSWERS |= dict(zip(MOVE_NAMES, _MOVE_CODES, strict=False)) | dict(enumerate(_MOVE_CODES))


class Observation(tuple[int, int, int]):
    """Blackjack-v1's (total, dealer's card with ace = 1, usable ace), and whether it is a pair."""

    pair: bool = False

    @classmethod
    def of(cls, row: int, up: int) -> Self:
        observation = cls((row_total(row), 1 if up == ACE else up, int(is_soft(row))))
        observation.pair = is_pair(row)
        return observation


def _best_action(entry: Any, observation: object, first: int) -> Any:
    """A table's entry is an action, or the values of the actions: None for one never tried."""
    if isinstance(entry, Mapping | list | tuple) or np.ndim(entry):
        pairs = entry.items() if isinstance(entry, Mapping) else enumerate(entry, first)
        tried = {action: value for action, value in pairs if value is not None}
        if not all(isinstance(value, Real) and not math.isnan(value) for value in tried.values()):
            raise InputError(f"the Q-table's values for {observation} are not all numbers")
        return max(tried, key=tried.__getitem__, default=first)
    return entry


def as_function(
    policy: Callable[[Any], Any] | Mapping[Any, Any] | NDArray[Any], first: int = 0
) -> Callable[[Any], Any]:
    """Actions are numbered from `first`, which is played at an observation that a dict lacks."""
    if callable(policy):
        return policy

    def greedy(observation: Any) -> Any:
        try:
            entry = (
                policy.get(observation, first)
                if isinstance(policy, Mapping)
                else policy[observation]
            )
        except (IndexError, TypeError):
            raise InputError(f"the Q-table has no place for {observation}") from None
        return _best_action(entry, observation, first)

    return greedy


def by_observation(
    table: Mapping[Any, Any], observations: Container[Any], described: str
) -> dict[Any, Any]:
    """Checks a dict's keys, which may be observations or (observation, action) pairs."""
    grouped: dict[Any, Any] = {}
    for key, entry in table.items():
        if key in observations:
            grouped[key] = entry
        elif isinstance(key, tuple) and len(key) == 2 and key[0] in observations:
            grouped.setdefault(key[0], {})[key[1]] = entry
        else:
            raise InputError(f"the Q-table's key {key} is not {described}")
    return grouped


def _code_from(function: Callable[[Any], Any], observation: Observation) -> str:
    answer = function(observation)
    if isinstance(answer, np.ndarray) and answer.ndim == 0:
        answer = answer.item()
    key = answer.lower() if isinstance(answer, str) else answer if np.isscalar(answer) else None
    if key not in _ANSWERS or (_ANSWERS[key] in ("P", "Rp") and not observation.pair):
        raise InputError(
            f"the policy gave {quote(answer)} for {observation}, which is no move there"
        )
    return _ANSWERS[key]


def _chart_of(function: Callable[[Any], Any]) -> Chart:
    return Chart.from_function(lambda row, up: _code_from(function, Observation.of(row, up)))


def in_blackjack_words(function: Callable[[Any], Any]) -> Callable[[Any], int]:
    """Lets a function answer with names and codes in a game that only looks like Blackjack."""

    def move(seen: Any) -> int:
        code = _code_from(function, Observation(seen))
        return int(MOVE_OF[CODE_NAMES.index(code), HIT_OR_STAND])

    return move


def load_policy(policy: Policy, rules: Rules) -> Chart:
    if isinstance(policy, Chart):
        return policy
    if isinstance(policy, Actions) and policy.chart:
        return policy.chart
    if isinstance(policy, Mapping):
        observations = set(product(range(32), range(1, 11), (0, 1)))
        described = "(total, dealer's card with ace = 1, usable ace)"
        return _chart_of(as_function(by_observation(policy, observations, described)))
    if callable(policy) or isinstance(policy, np.ndarray):
        return _chart_of(as_function(policy))
    if not isinstance(policy, str | Path):
        kinds = "a name, a chart file, a result's .chart, a function or a Q-table"
        raise InputError(f"a policy is {kinds}, not {type(policy).__name__}")
    name = str(policy).lower()
    if name == "optimal":
        return optimal_chart(rules)
    if stick := re.fullmatch(r"stick-(\d{1,9})", name):
        if not 4 <= int(stick[1]) <= 21:
            raise InputError(f"stick-N needs a total from 4 to 21, not {stick[1]}")
        return Chart.stick(int(stick[1]))
    if (
        isinstance(policy, Path)
        or re.search(r"[./\\]", name)
        or (len(name) < 60 and Path(policy).is_file())
    ):
        return read_chart(Path(policy), rules).chart
    raise InputError(f"unknown policy {quote(policy)}; use stick-N, optimal or a chart file")


def policy_name(policy: Policy) -> str:
    return str(policy) if isinstance(policy, str | Path) else "custom"
