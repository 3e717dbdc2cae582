"""Every way to name a policy: stick-N, optimal, a chart file, a function or a Q-table."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.chart import CODE_NAMES, Chart, row_total
from engine.chart_file import read_chart
from engine.errors import InputError, quote
from engine.game.cards import ACE
from engine.game.hands import BLACKJACK, PAIR, SOFT
from engine.game.moves import MOVE_NAMES
from engine.game.rules import Rules
from engine.solver.optimal import optimal_chart

Policy: TypeAlias = str | Path | Chart | Callable[[Any], Any] | Mapping[Any, Any] | NDArray[Any]

_MOVE_CODES = ("S", "H", "D", "P", "R")
_ANSWERS: dict[object, str] = {code.lower(): code for code in CODE_NAMES}
_ANSWERS |= dict(zip(MOVE_NAMES, _MOVE_CODES, strict=False)) | dict(enumerate(_MOVE_CODES))


class Observation(tuple[int, int, int]):
    """Blackjack-v1's (total, dealer's card with ace = 1, usable ace), and whether it is a pair."""

    pair: bool

    @classmethod
    def of(cls, row: int, up: int) -> Self:
        soft = SOFT <= row <= BLACKJACK or row == PAIR + ACE
        observation = cls((row_total(row), 1 if up == ACE else up, int(soft)))
        observation.pair = row > BLACKJACK
        return observation


def as_function(
    policy: Callable[[Any], Any] | Mapping[Any, Any] | NDArray[Any],
) -> Callable[[Any], Any]:
    """A table holds each observation's action values, or its action. A missing one plays 0."""
    if callable(policy):
        return policy

    def greedy(observation: Any) -> Any:
        try:
            entry = (
                policy.get(observation, 0) if isinstance(policy, Mapping) else policy[observation]
            )
        except (IndexError, TypeError):
            raise InputError(
                f"the Q-table has no place for the observation {observation}"
            ) from None
        if isinstance(entry, Mapping):
            return max(entry, key=entry.__getitem__)
        return np.argmax(entry) if np.ndim(entry) else entry

    return greedy


def _chart_of(function: Callable[[Any], Any]) -> Chart:
    def code(row: int, up: int) -> str:
        observation = Observation.of(row, up)
        answer = function(observation)
        key = answer.lower() if isinstance(answer, str) else answer if np.isscalar(answer) else None
        if key not in _ANSWERS or (_ANSWERS[key] in ("P", "Rp") and not observation.pair):
            raise InputError(
                f"the policy gave {quote(answer)} for {observation}, which is no move there"
            )
        return _ANSWERS[key]

    return Chart.from_function(code)


def load_policy(policy: Policy, rules: Rules) -> Chart:
    if isinstance(policy, Chart):
        return policy
    if not isinstance(policy, str | Path):
        if isinstance(policy, Mapping) and not any(np.shape(key) == (3,) for key in policy):
            raise InputError("a Q-table's keys are (total, dealer's card, usable ace)")
        return _chart_of(as_function(policy))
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
        return read_chart(Path(policy), rules)
    raise InputError(f"unknown policy {quote(policy)}; use stick-N, optimal or a chart file")


def policy_name(policy: Policy) -> str:
    return str(policy) if isinstance(policy, str | Path) else "custom"
