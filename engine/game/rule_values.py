"""A rule's value as people type it. Each reader is given lower-case text and the rule's key."""

import re
from fractions import Fraction

from engine.common.errors import InputError, quote
from engine.common.parsing import parse_count

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_NUMBER = r"(\d{1,3}(?:\.\d{1,6})?|\.\d{1,6})"


def parse_flag(text: str, key: str) -> bool:
    if text not in _YES + _NO:
        raise InputError(f"{key} must be true or false, not {quote(text)}")
    return text in _YES


def parse_surrender(text: str, key: str) -> bool | str:
    if text in ("early", "early-10"):
        return text
    if text not in (*_YES, *_NO, "late", "none"):
        raise InputError(
            f"{key} must be true or false, or late, early or early-10, not {quote(text)}"
        )
    return text in (*_YES, "late")


def parse_decks(text: str, key: str) -> int | None:
    if text in ("infinite", "inf"):
        return None
    if not re.fullmatch("[1-8]", text):
        raise InputError(f"{key} must be 1 to 8 or infinite, not {quote(text)}")
    return int(text)


def parse_ratio(text: str, key: str) -> Fraction:
    match = re.fullmatch(r"(\d{1,4}(?:\.\d{1,2})?)(?: *(?::|/|to) *([1-9]\d{0,2}))?", text)
    ratio = Fraction(match[1]) / int(match[2] or 1) if match else Fraction(0)
    if 1 <= ratio <= 10 and ratio.denominator <= 100:
        return ratio
    raise InputError(f"{key} must be a ratio from 1:1 to 10:1, such as 3:2, not {quote(text)}")


def parse_cut_card(text: str, key: str, shoe_size: int) -> int:
    """The cards dealt before a shuffle, from `234`, `75%` (dealt) or `1.5 decks` (cut off)."""
    match = re.fullmatch(_NUMBER + " *(%|decks?)", text)
    if not match:
        try:
            return parse_count(text, key, low=0, high=8 * 52 - 1)
        except InputError:
            raise InputError(
                f"{key} must be a whole number of cards from 0 to 415, the share dealt (75%) "
                f"or the decks cut off (1.5 decks), not {quote(text)}"
            ) from None
    amount = Fraction(match[1])
    if match[2] == "%" and not amount:
        return 0
    if not shoe_size:
        raise InputError(f"{key}={text} needs a finite shoe, but decks is infinite")
    dealt = round(shoe_size * amount / 100 if match[2] == "%" else shoe_size - 52 * amount)
    if not 0 < dealt < shoe_size:
        raise InputError(f"{key}={text} is not inside a {shoe_size}-card shoe")
    return dealt
