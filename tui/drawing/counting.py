"""A count system's parts as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.game.moves import INSURE, MOVE_NAMES

if TYPE_CHECKING:
    from engine.charts.systems import Index

_BAR = 16  # columns on each side of the axis


def tag_text(number: float) -> str:
    """A tag or a count, with its sign."""
    return f"{number:+g}" if number else "0"


def counts_text(running: float, true: float) -> str:
    return f"{tag_text(running)}, true {f'{true:+.1f}' if round(true, 1) else 0}"


def signed_bar(share: float, width: int = _BAR) -> str:
    """To the left of an axis for a share down to −1, or to its right."""
    blocks = "█" * round(min(abs(share), 1) * width)
    left, right = (blocks, "") if share < 0 else ("", blocks)
    return f"{left:>{width}}│{right:<{width}}"


def hand_text(index: Index) -> str:
    """Where it applies: "16 v 10"."""
    hand, dealer = index.place
    if hand == "insurance":
        return hand
    kind, name = hand.split()
    hand = {"hard": name, "pair": f"{name},{name}"}.get(kind, hand)
    return f"{hand} v {dealer}"


def index_text(index: Index) -> str:
    """As a player says it: "Stand 16 v 10 from 0, else hit"."""
    hand, count = hand_text(index), tag_text(index.played_from)
    if hand == "insurance":
        return f"Insure {'from' if index.above == INSURE else 'below'} {count}"
    above, below = MOVE_NAMES[index.above], MOVE_NAMES[index.below]
    return f"{above.capitalize()} {hand} from {count}, else {below}"
