"""The figures of a result's rows. Importing this loads matplotlib."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.api.arguments import is_collection
from engine.api.results.rows import AnyRow
from engine.api.results.views import cell_at, dealer_name
from engine.common.errors import InputError, unknown
from engine.figures import policy, values
from engine.figures.card import Caption, pocket_card
from engine.figures.page import BOOK_CARDS, Page
from engine.figures.policy import Moves
from engine.figures.values import Values
from engine.game.cards import parse_cards
from engine.game.rules import Rules

_NEEDS = {
    "overview": "a policy that was learned or solved, and one that only hits or stands",
    "policy": "a policy that was learned or solved (plot_policy draws any other)",
    "learning": "training on ordinary deals of the built-in game, not on exploring starts",
}
VALUE_KINDS = ("surfaces", "curves")


def kinds_of(rules: Rules | None, *, learning: bool = False) -> tuple[str, ...]:
    """The figures of a policy and its values, the default first."""
    overview = ["overview"] * (not (rules and rules.casino))
    return (*overview, "policy", *VALUE_KINDS, *["learning"] * learning)


def _check_default(kind: object, dealer: object) -> None:
    if kind is not None or dealer is not None:
        raise InputError("outside plain Blackjack the only figure is the default one, of values")


def check_kind(kind: str, rules: Rules | None, *, learning: bool = False) -> None:
    """Before a run, so that none is wasted. `rules` is None outside plain Blackjack."""
    if rules is None:
        _check_default(kind, None)
    chosen_kind(kind, None, kinds_of(rules, learning=learning))


def chosen_kind(kind: object, dealer: object, kinds: Sequence[str]) -> str:
    """The first is the default, unless dealer's cards are named, which only curves take."""
    if kind is None:
        return kinds[0] if dealer is None else "curves"
    if isinstance(kind, str) and kind not in kinds and kind in _NEEDS:
        raise InputError(f"the {kind} figure needs {_NEEDS[kind]}; choose from {', '.join(kinds)}")
    if not isinstance(kind, str) or kind not in kinds:
        raise unknown("figure", kind, kinds)
    if dealer is not None and kind != "curves":
        raise InputError(f"the dealer's cards choose among curves, and {kind} shows them all")
    return kind


def dealer_cards(dealer: Any) -> Sequence[int]:
    if dealer is None:
        return BOOK_CARDS
    words = dealer if is_collection(dealer) and not isinstance(dealer, str) else [dealer]
    text = ",".join(map(dealer_name, words))
    return list(dict.fromkeys(card.value for card in parse_cards(text))) or BOOK_CARDS


def by_cell(rows: Sequence[AnyRow], key: str) -> dict[int, Any]:
    return {cell_at(row): row[key] for row in rows if row.get(key) is not None}


def _of_best_move(row: AnyRow, key: str) -> Any:
    entry = row.get(key)
    return entry.get(str(row["action"])) if isinstance(entry, dict) else entry


def _exact(row: AnyRow) -> Any:
    """What the value tends to: for control, that of the move that is truly best."""
    if isinstance(exact := row.get("exact"), dict):
        return max((value for value in exact.values() if value is not None), default=None)
    return exact


def observations_figure(rows: Sequence[AnyRow], kind: object, dealer: object, title: str) -> Page:
    _check_default(kind, dealer)
    numbers = np.array([(row["value"], _of_best_move(row, "stderr")) for row in rows], float)
    names = [str(row["observation"]) for row in rows]
    return values.by_observation(names, numbers[:, 0], numbers[:, 1], title)


def _moves(rows: Sequence[AnyRow]) -> Moves:
    wrong = {cell for cell, right in by_cell(rows, "optimal").items() if not right}
    return Moves(by_cell(rows, "code"), wrong)


def card_figure(rows: Sequence[AnyRow], rules: Rules, caption: Caption) -> Page:
    return pocket_card(_moves(rows), rules, caption)


def cells_figure(rows: Sequence[AnyRow], kind: str, dealer: object, title: str) -> Page:
    """Rows that have `exact` values hold estimates, and the others are exact themselves."""
    rows = [{**row, "stderr": _of_best_move(row, "stderr"), "exact": _exact(row)} for row in rows]
    exact = by_cell(rows, "exact")
    table = Values(
        "Estimate" if exact else "Exact", by_cell(rows, "value"), by_cell(rows, "stderr")
    )
    if kind == "curves":
        return values.curves(table, exact, dealer_cards(dealer), title)
    if kind == "surfaces":
        return values.surfaces([table, Values("Exact", exact)] if exact else [table], title)
    moves = _moves(rows)
    if kind == "policy":
        return policy.policy(moves, title)
    return policy.policy_and_values(moves, table._replace(name="State values"), title)
