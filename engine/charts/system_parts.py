"""A system's tags, bets and indices, as people type them."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real

from engine.charts.indexed import MAX_COUNT, MAX_INDEX
from engine.charts.labels import card_named, rows_named
from engine.charts.systems import INSURANCE_CELL, TAG_PARTS, Bets, Index, Tags
from engine.common.errors import InputError, quote, unknown
from engine.game.cards import ACE, IN_A_DECK, VALUES, value_name
from engine.game.hands import is_pair
from engine.game.moves import DECLINE, INSURE, MOVE_NAMES, PLAYS, SPLIT, parse_move
from engine.game.states import cell_of

MAX_TAG, MAX_BET = 12, 1000
_INDEX_KEYS = ("hand", "dealer", "index", "above", "below", "gain")
_NUMBER = re.compile(r"[-+]?(\d{1,9}/[1-9]\d{0,5}|(\d{1,9}\.?\d{0,30}|\.\d{1,30})(e[-+]?\d{1,3})?)")
_MINUSES = str.maketrans("−–", "--")  # as pasted from a book or a web page


def _number(value: object, name: str, low: int, high: int) -> float:
    text = str(value).translate(_MINUSES).strip()
    if _NUMBER.fullmatch(text) and low <= Fraction(text) <= high:
        return float(Fraction(text))
    raise InputError(f"{name} must be a number from {low:,} to {high:,}, not {quote(value)}")


def _plain(number: float) -> float:
    """So that 1 is written as 1."""
    return int(number) if number.is_integer() else number


def _listed(given: object, name: str) -> list[object]:
    if isinstance(given, str):
        return list(re.findall(r"[^\s,;]+", given.strip().strip("[]()")))
    if isinstance(given, Real):
        return [given]
    is_scalar = isinstance(given, bytes | Mapping | set) or getattr(given, "ndim", 1) == 0
    if is_scalar or not isinstance(given, Iterable):
        raise InputError(f"{name} must be a list of numbers, not {quote(given)}")
    return list(given)


def _card(name: object) -> int:
    if card := card_named(str(name).strip().lower()):
        return card
    raise InputError(f"{quote(name)} is not a card; use 2 to 10, T or A")


def _in_order(by_card: Mapping[object, object]) -> list[object]:
    tags: dict[int, object] = {}
    for name, tag in by_card.items():
        if str(tags.setdefault(_card(name), tag)) != str(tag):
            raise InputError(f"cards worth {value_name(_card(name))} have two different tags")
    if missing := [value_name(card) for card in VALUES if card not in tags]:
        raise InputError(f"there is no tag for {', '.join(missing)}")
    return [tags[card] for card in VALUES]


def parse_tags(given: object) -> Tags:
    """Ten numbers in the chart's order, or a mapping by card."""
    listed = _in_order(given) if isinstance(given, Mapping) else _listed(given, "tags")
    if len(listed) != len(VALUES):
        raise InputError(f"a system has ten tags, for 2 to 9, tens and aces, not {len(listed):,}")
    parts = []
    for card, tag in zip(VALUES, listed, strict=True):
        name = f"the tag of {value_name(card)}"
        exact = _number(tag, name, -MAX_TAG, MAX_TAG) * TAG_PARTS
        if abs(exact - round(exact)) > 1e-3:
            raise InputError(f"{name} may have three decimals at most, not {quote(tag)}")
        parts.append(round(exact))
    if not any(parts):
        raise InputError("the tags are all zero, so they count nothing")
    if excess := sum(part * cards for part, cards in zip(parts, IN_A_DECK, strict=True)):
        raise InputError(
            f"the tags are unbalanced: a deck adds up to {excess / TAG_PARTS:+g}, and a true count"
            " needs 0 (their order is 2 to 9, tens, aces)"
        )
    return tuple(_plain(part / TAG_PARTS) for part in parts)


def parse_bets(given: object) -> Bets:
    listed = _listed(given, "bets")
    if not 0 < len(listed) <= MAX_COUNT + 1:
        raise InputError(
            f"a ramp has 1 to {MAX_COUNT + 1} bets, such as 1,2,4,8,12, not {len(listed):,}"
        )
    if any(re.fullmatch(r"0\d\d", str(bet)) for bet in listed):
        raise InputError(f"commas part the bets, so write 1,000 as 1000, in {quote(given)}")
    bets = tuple(_plain(_number(bet, "a bet", 0, MAX_BET)) for bet in listed)
    if not any(bets):
        raise InputError("the bets are all zero, so no round is played")
    if any(0 < bet < 0.01 for bet in bets):
        raise InputError("a bet must be 0, to sit out, or at least 0.01 units")
    return bets


def _cell_and_moves(row: Mapping[str, object]) -> tuple[int, list[int]]:
    """The moves are those that can be made there."""
    hand = " ".join(str(row["hand"]).lower().split())
    if hand == "insurance":
        if _card(row["dealer"]) != ACE:
            raise InputError("insurance is offered only against an ace")
        return INSURANCE_CELL, [INSURE, DECLINE]
    rows = rows_named(hand) or []
    if len(rows) != 1:
        raise InputError(
            f"{quote(row['hand'])} is not one hand, such as hard 16, soft 18, pair 10 or insurance"
        )
    moves = [move for move in range(PLAYS) if move != SPLIT or is_pair(rows[0])]
    return cell_of(rows[0], _card(row["dealer"])), moves


def parse_index(given: object) -> Index:
    """From a mapping with the keys that `count` prints."""
    if not isinstance(given, Mapping):
        raise InputError(f"it must be a table of {', '.join(_INDEX_KEYS[:-1])}, not {quote(given)}")
    row = {str(key).strip().lower(): value for key, value in given.items()}
    if str(row.get("hand")).strip().lower() == "insurance":
        row = {"dealer": "A", "above": "insure", "below": "decline"} | row
    if strange := [key for key in row if key not in _INDEX_KEYS]:
        raise unknown("key", strange[0], _INDEX_KEYS)
    if missing := [key for key in _INDEX_KEYS[:-1] if key not in row]:
        raise InputError(f"it lacks {' and '.join(missing)}")
    cell, moves = _cell_and_moves(row)
    above, below = (parse_move(str(row[key]).strip()) for key in ("above", "below"))
    if above == below:
        raise InputError(f"above and below are both {MOVE_NAMES[above]}")
    if wrong := [move for move in (above, below) if move not in moves]:
        raise InputError(f"{MOVE_NAMES[wrong[0]]} is not a move for {quote(row['hand'])}")
    count = _number(row["index"], "the index", -MAX_INDEX, MAX_INDEX)
    return Index(cell, count, above, below, _number(row.get("gain", 0), "the gain", -100, 100))
