"""The words that people write in strategy charts. All text here is already in lower case."""

import re

from engine.charts.chart import CODE_NAMES
from engine.game.cards import ACE, TEN, VALUES
from engine.game.hands import (
    BLACKJACK,
    HARD_ROWS,
    PAIR,
    PAIR_ROWS,
    SOFT,
    SOFT_ROWS,
    hand_of,
    is_pair,
)

_CODES = {code.lower(): code for code in CODE_NAMES} | {
    "hit": "H", "stand": "S", "stick": "S", "split": "P", "sp": "P",
    "double": "D", "dbl": "D", "dh": "D",
    "surrender": "R", "rh": "R", "su": "R", "sur": "R", "uh": "R", "us": "Rs", "usp": "Rp",
}  # fmt: skip
_CARDS = {str(value): value for value in VALUES} | dict.fromkeys(("a", "ace", "1"), ACE)
_CARDS |= dict.fromkeys(("t", "j", "q", "k", "ten", "10/j/q/k"), TEN)
_CARD = r"(10|ace|[2-9tjqka])"
_KINDS = {"hard": HARD_ROWS, "soft": SOFT_ROWS, "pair": PAIR_ROWS}
_HEADINGS = {"hard": "hard", "no usable": "hard", "soft": "soft", "usable": "soft"}
_HEADINGS |= {"pair": "pair", "split": "pair"}


def code_named(text: str) -> str | None:
    return _CODES.get(text.replace("/", ""))


def card_named(text: str) -> int | None:
    return _CARDS.get(re.sub(r"\.0+$", "", text))


def section_named(text: str) -> str | None:
    """The kind of hand that a heading announces. A title that mentions soft 17 is no heading."""
    match = re.fullmatch(rf"(?:player'?s? |your )?({'|'.join(_HEADINGS)})\D*", text)
    return _HEADINGS[match[1]] if match else None


def _two_cards(label: str) -> int | None:
    """The row of a label such as A7, "A,7", "8,8", 8-8, TT or 8s."""
    match = re.fullmatch(rf"{_CARD}(?: ?[,/+ -]? ?{_CARD}|'?s)", label)
    if not match:
        return None
    first, second = _CARDS[match[1]], _CARDS[match[2] or match[1]]
    if first == second:
        return PAIR + first
    return hand_of([first, second]) if ACE in (first, second) else None


def _card_rows(label: str) -> list[int]:
    """Two cards, or a run of them such as A2-A3, "A,2-3" or A8+."""
    if row := _two_cards(label):
        return [row]
    ends = re.fullmatch(r"(.{2,5}?) ?(?:-|to) ?(.{1,5})|(.{2,5}?) ?\+", label)
    if not (ends and (low := _two_cards(ends[1] or ends[3]))):
        return []
    high = (_two_cards(ends[2]) or _two_cards(f"a{ends[2]}")) if ends[2] else BLACKJACK
    return list(range(low, high + 1)) if high and is_pair(low) == is_pair(high) else []


def _totals(label: str) -> range:
    """16, 13-16, 17+, 8 or less, <9 and the like."""
    number = r"(\d\d?)(?:\.0+)?"
    if match := re.fullmatch(rf"{number}(?: ?(?:-|to) ?{number})?", label):
        return range(int(match[1]), int(match[2] or match[1]) + 1)
    if match := re.fullmatch(rf"(<=|≤|<|>=|≥|>) ?{number}", label):
        total, inclusive = int(match[2]), match[1] not in "<>"
        return range(total + inclusive) if match[1][0] in "<≤" else range(total + 1 - inclusive, 22)
    if match := re.fullmatch(
        rf"{number} ?(?:\+|(?:or|and|&) (?:more|over|higher|up|above))", label
    ):
        return range(int(match[1]), 22)
    if match := re.fullmatch(rf"{number} ?(?:-|(?:or|and|&) (?:less|under|lower|below))", label):
        return range(int(match[1]) + 1)
    return range(0)


def rows_named(label: str, section: str) -> list[int]:
    """The rows that a label stands for. A bare total is of its section's kind."""
    pattern = r"(?:(hard|soft|pair|[hsp](?= ?[\da]))s?(?: of)?[ _]?)?([^(]+?)(?: ?\(.*\))?"
    if not (match := re.fullmatch(pattern, label)):
        return []
    kind, rest = next(name for name in _KINDS if name.startswith(match[1] or section)), match[2]
    if kind == "pair" and (card := card_named(rest)):
        return [PAIR + card]
    offset = {"hard": 0, "soft": SOFT, "pair": PAIR}[kind]
    return _card_rows(rest) or [row for row in _KINDS[kind] if row - offset in _totals(rest)]
