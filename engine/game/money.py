"""Play money is exact: fractions throughout, rounded only to be shown."""

import re
from fractions import Fraction

from engine.common.errors import InputError, quote

STARTING_BANKROLL = 1000
BETS = (1, 2, 5, 10, 25, 50, 100, 250, 500)
USUAL_BET = 10


def money_text(amount: Fraction | int, *, signed: bool = False) -> str:
    sign = "+" if signed and amount else ""
    return f"{int(amount):{sign},}" if amount == int(amount) else f"{float(amount):{sign},.2f}"


def parse_bet(text: str) -> Fraction:
    amount = re.fullmatch(r"(\d{1,9}|\d{1,3}(,\d{3}){1,2})?(\.\d\d?)?", text.strip())
    if amount and amount[0] and (bet := Fraction(amount[0].replace(",", ""))):
        return bet
    raise InputError(f"the bet must be an amount from 0.01 to 999,999,999, not {quote(text)}")
