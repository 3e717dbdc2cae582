"""A result's rows as notebooks want them: flat, or keyed by Gymnasium's observations."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from engine.api.results.rows import AnyRow, place_of
from engine.charts.chart import Chart, row_total, shown_state, stands_by_itself
from engine.game.cards import VALUES
from engine.game.hands import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, is_pair, is_soft, pair_card
from engine.game.holdings import Floats
from engine.game.moves import MOVE_NAMES, STAND
from engine.game.observations import MORE_CARDS, NO_DECISION, TWO_CARDS, ace_low
from engine.game.rules import Rules, rules_named
from engine.game.states import DRAWN, cell_of, hand_and_up, stage_in


class Actions(Mapping[Any, int]):
    """A policy, as Gymnasium's action for each observation. `dict(policy)` is a copy to edit.

    As text it is the policy's `name`, which it also equals, since the JSON's `policy` is that.
    """

    def __init__(self, name: str, actions: dict[Any, int], chart: Chart | None) -> None:
        self.name, self._actions = name, actions
        self.chart = chart  # it also knows what to do where a double or a surrender is not allowed

    def __getitem__(self, observation: Any) -> int:
        return self._actions[observation]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._actions)

    def __len__(self) -> int:
        return len(self._actions)

    def __eq__(self, other: object) -> bool:
        return other == (self.name if isinstance(other, str) else self._actions)

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    def __repr__(self) -> str:
        return f"Actions({self.name!r}, {self._actions})"


@cache
def _cells() -> dict[tuple[object, ...], int]:
    cells = (cell_of(row, up) for row in HARD_ROWS + SOFT_ROWS + PAIR_ROWS for up in VALUES)
    return {tuple(place_of(cell).values()): cell for cell in cells}


def dealer_name(card: object) -> str:
    """As a row has it. Gymnasium calls an ace 1, and some tables 11."""
    name = str(card).upper()
    return {"1": "A", "11": "A", "T": "10"}.get(name, name)


def cell_at(row: AnyRow) -> int:
    return _cells()[row["hand"], row["dealer"]]


def _basics(cell: int) -> tuple[int, int, int]:
    hand, up = hand_and_up(cell)
    return row_total(hand), ace_low(up), int(is_soft(hand))


def observation_at(row: AnyRow, rules: Rules | None) -> Any:
    """What the environment of these rules observes in the state that the row describes."""
    if rules is None or "hand" not in row:
        return row["observation"]
    cell = cell_at(row)
    if not rules.casino:
        return _basics(cell)
    hand, _ = hand_and_up(cell)
    stage = MORE_CARDS if stage_in(shown_state(rules, cell)) == DRAWN else TWO_CARDS
    pair = ace_low(pair_card(hand)) if is_pair(hand) else 0
    return (*_basics(cell), pair, NO_DECISION if stands_by_itself(rules, cell) else stage)


def shown_move(chart: Chart, rules: Rules, cell: int) -> int:
    """The chart's move in the state that a cell stands for."""
    if stands_by_itself(rules, cell):
        return STAND
    state = shown_state(rules, cell)
    from engine.learning.starts import starts_of  # exact answers need no learner

    return chart.move(state, int(starts_of(rules).legal[state]))


def action_number(action: str | int) -> int:
    """Rows name Blackjack's moves, and number any other environment's."""
    return MOVE_NAMES.index(action) if action in MOVE_NAMES else int(action)


def action_values(row: AnyRow, actions: range) -> Floats:
    """−∞ where there is no value: `argmax` would pick a NaN."""
    known = {action_number(name): value for name, value in row["q"].items() if value is not None}
    return np.array([known.get(action, -np.inf) for action in actions])


def _place_columns(row: AnyRow) -> dict[str, Any]:
    if "hand" in row:
        cell = cell_at(row)
        total, dealer, usable_ace = _basics(cell)
        numbers = {"total": total, "dealer": dealer, "usable_ace": bool(usable_ace)}
        return numbers | {"pair": is_pair(hand_and_up(cell)[0]), "hand": row["hand"]}
    if isinstance(seen := row["observation"], tuple):
        return {f"observation_{index}": part for index, part in enumerate(seen)}
    return {"observation": seen}


def flat_rows(rows: list[Any]) -> list[dict[str, Any]]:
    """Places become numbers, and what is by move becomes columns that every row has."""
    moves = sorted({move for row in rows for move in row.get("q", ())}, key=action_number)
    flat = [_place_columns(row) for row in rows]
    for columns, row in zip(flat, rows, strict=True):
        for key, value in row.items():
            if isinstance(value, dict):
                columns |= {f"{key}_{move}": value.get(move) for move in moves}
            elif key not in ("hand", "dealer", "observation"):
                columns[key] = value
    return flat


def chart_csv(chart: Chart, rules: str | None) -> str:
    from engine.charts.files import chart_text  # it loads every reader of charts

    return chart_text(chart, rules_named(str(rules)))
