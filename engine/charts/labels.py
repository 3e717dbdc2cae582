"""The names that people give to cards, hands and tables. All text here is already in lower case."""

import re
from functools import lru_cache

from engine.game.cards import ACE, TEN, VALUES
from engine.game.hands import (
    BLACKJACK,
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    hand_of,
    is_pair,
    pair_card,
    pair_of,
    total_of,
)

KINDS = {"hard": HARD_ROWS, "soft": SOFT_ROWS, "pair": PAIR_ROWS}
_LONGEST = 80  # no longer text is a name

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "ace")
_CARDS = {str(value): value for value in VALUES} | dict(zip(_NUMBERS, VALUES, strict=True))
_CARDS |= dict.fromkeys(("a", "1", "1/11", "a/1", "a/11"), ACE)
_CARDS |= dict.fromkeys(("t", "j", "q", "k", "jack", "queen", "king", "face"), TEN)
_CARD = rf"(10|{'|'.join(_NUMBERS)}|[2-9tjqka])"
_HEADINGS = {"hard": "hard", "no usable": "hard", "soft": "soft", "usable": "soft"}
_HEADINGS |= {"pair": "pair", "split": "pair", "surrender": "surrender"}
_HEADING = re.compile(
    r"\W*(?:(?:table )?\d[.):] )?(?:(?:basic )?strategy(?: for|:| -)? )?"
    rf"(?:player'?s? |your |late )?({'|'.join(_HEADINGS)})(?:\D*|\D{{2,}}(?:[(:]| - ).*)"
)


@lru_cache(maxsize=1024)
def card_named(text: str) -> int | None:
    """7, 7.0, seven, "dealer 7", or a column for all the tens such as 10/J/Q/K."""
    if len(text) > _LONGEST:
        return None
    name = re.sub(r"^(?:dealer|up|vs?\.?|d)[ _]?|\.0+$", "", text)
    return TEN if re.fullmatch(r"(10|t)([-/, ]+[jqk])+", name) else _CARDS.get(name)


@lru_cache(maxsize=1024)
def section_named(text: str) -> str | None:
    """The kind of table that a heading announces. A title that mentions soft 17 is no heading."""
    match = _HEADING.fullmatch(text[: 3 * _LONGEST])
    return _HEADINGS[match[1]] if match and rows_named(text) is None else None


def _two_cards(label: str) -> int | None:
    """The row of a label such as A7, "A,7", "8,8", 8:8, 1010, TT or 8s."""
    label = re.sub(r"^(11?-11?|1111)$", "aa", re.sub(r"^11?(?=,)|(?<=,)11?$", "a", label))
    match = re.fullmatch(rf"{_CARD}(?: ?[,/+:&_ -]? ?{_CARD}|'?e?s)", label)
    if not match:
        return None
    first, second = _CARDS[match[1]], _CARDS[match[2] or match[1]]
    if first == second:
        return pair_of(first)
    return hand_of([first, second]) if ACE in (first, second) else None


def _card_rows(label: str) -> list[int]:
    """Two cards, a list of them such as "2,2 / 3,3", or a run such as A2-A3, "A,2-3" or A8+."""
    if row := _two_cards(label):
        return [row]
    listed = [_two_cards(part) for part in re.split(r" ?[/&] ?| and | or |,? ", label)]
    if all(listed):
        return list(filter(None, listed))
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
        return range(total + inclusive) if match[1][0] in "<≤" else range(total + 1 - inclusive, 32)
    if match := re.fullmatch(
        rf"{number} ?(?:\+|(?:or|and|&) (?:more|over|higher|up|above))", label
    ):
        return range(int(match[1]), 32)
    if match := re.fullmatch(rf"{number} ?(?:-|(?:or|and|&) (?:less|under|lower|below))", label):
        return range(int(match[1]) + 1)
    return range(0)


def _kind_and_rest(label: str) -> tuple[str | None, str]:
    """Takes apart "soft 18", S18, 18S, "18 (soft)" and "pair of 8s"; 8s alone is a pair."""
    if match := re.fullmatch(
        r"(hard|soft|pair|split|[hsp](?=[ _]?[\dat]))s?(?: of)?[ _:-]*(.+)", label
    ):
        kind, rest = match[1].replace("split", "pair"), match[2]
    elif match := re.fullmatch(r"(.*\d)[ _(]*(hard|soft|pair|[hp]|(?<=1[2-9]|2[01])s)\)?", label):
        kind, rest = match[2], match[1]
    else:
        return None, label
    return next(name for name in KINDS if name.startswith(kind)), rest


@lru_cache(maxsize=1024)
def rows_named(label: str, section: str = "hard") -> list[int] | None:
    """The rows that a label stands for: none for a hand that cannot occur, such as hard 3.

    A bare total is of its section's kind.
    """
    if len(label) > _LONGEST:
        return None
    if label in ("bj", "blackjack", "bust"):
        return [] if label == "bust" else [BLACKJACK]
    named, rest = _kind_and_rest(re.sub(r"^[(\[](.*)[)\]]$|:$", r"\1", label))
    rest = re.sub(r" ?\(.*\)$", "", rest)
    kind = named or (section if section in KINDS else "hard")
    if kind == "pair" and (card := card_named(rest)):
        return [pair_of(card)]
    if not (named in ("hard", "soft") and rest == "22") and (rows := _card_rows(rest)):
        return rows
    totals = _totals(rest)
    if kind == "pair":
        return [row for row in PAIR_ROWS if pair_card(row) in totals] or None
    if not totals or totals[0] > 32:
        return None
    return [row for row in KINDS[kind] if total_of(row) in totals]
