"""Every way to name a policy: stick-N, optimal, random, a file, a function or a Q-table."""

import math
import re
from collections.abc import Callable, Container, Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.api.policy_files import read_policy_file
from engine.api.policy_kinds import Policy, policy_name
from engine.api.results.views import Actions
from engine.charts.answers import code_of, plain
from engine.charts.chart import CODE_NAMES, MOVE_OF, Chart
from engine.charts.conventions import read_array, read_mapping
from engine.charts.functions import read_function
from engine.charts.observations import Observation
from engine.charts.reading import Reading
from engine.common.errors import InputError, quote
from engine.game.moves import HIT_OR_STAND
from engine.game.rules import Rules
from engine.play.own_agent import OwnAgent
from engine.solver.optimal import optimal_chart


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


def in_blackjack_words(function: Callable[[Any], Any]) -> Callable[[Any], int]:
    """Lets a function answer with names and codes in a game that only looks like Blackjack."""

    def move(seen: Any) -> int:
        code = code_of(plain(function(Observation(seen))), seen, may_split=False)
        return int(MOVE_OF[CODE_NAMES.index(code), HIT_OR_STAND])

    return move


def _named(name: str, rules: Rules) -> Chart | None:
    if stick := re.fullmatch(r"stick-(\d{1,9})", name):
        if not 4 <= int(stick[1]) <= 21:
            raise InputError(f"stick-N needs a total from 4 to 21, not {stick[1]}")
        return Chart.stick(int(stick[1]))
    if name == "optimal":
        return optimal_chart(rules)
    return Chart.at_random() if name == "random" else None


def read_policy(policy: Policy, rules: Rules) -> Reading:
    if isinstance(policy, Chart):
        return Reading(policy)
    if isinstance(policy, Actions) and policy.chart:
        return Reading(policy.chart)
    if isinstance(policy, Mapping):
        return read_mapping(policy, rules)
    if isinstance(policy, np.ndarray):
        return read_array(policy, rules)
    if callable(policy):
        return read_function(policy)
    if not isinstance(policy, str | Path):
        kinds = "a name, a file, a result's .chart, a function or a Q-table"
        raise InputError(f"a policy is {kinds}, not {type(policy).__name__}")
    if chart := _named(name := str(policy).lower(), rules):
        return Reading(chart)
    if (
        isinstance(policy, Path)
        or re.search(r"[./\\]", name)
        or (len(name) < 60 and Path(policy).is_file())
    ):
        return read_policy_file(Path(policy), rules)
    raise InputError(f"unknown policy {quote(policy)}; use stick-N, optimal, random or a file")


def _chart_in(reading: Reading, policy: Policy) -> Chart:
    if reading.chart is None:
        raise InputError(f"{policy_name(policy)} is a table of V, which has no moves to play")
    return reading.chart


def playable(policy: Policy, rules: Rules) -> tuple[Chart, list[str]]:
    """With the notes on how it was read."""
    reading = read_policy(policy, rules)
    return _chart_in(reading, policy), reading.notes


def own_agent(source: str, rules: Rules) -> OwnAgent:
    reading = read_policy(source, rules)
    return OwnAgent(Path(source).name, rules, _chart_in(reading, source), reading)
