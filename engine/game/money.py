"""Play money is exact: fractions throughout, rounded only to be shown."""

import re
from dataclasses import dataclass
from fractions import Fraction

from engine.common.errors import InputError, quote

STARTING_BANKROLL = 1000
USUAL_BET = 10
ROUNDS_PER_HOUR = 100
_MOST = 999_999_999
_WHOLE = r"\d{1,9}|\d{1,3}(,\d{3}){1,2}"


def money_text(amount: Fraction | int, *, signed: bool = False) -> str:
    sign = "+" if signed and amount else ""
    return f"{int(amount):{sign},}" if amount == int(amount) else f"{float(amount):{sign},.2f}"


def parse_bet(text: str) -> Fraction:
    amount = re.fullmatch(rf"({_WHOLE})?(\.\d\d?)?", text.strip())
    if amount and amount[0] and (bet := Fraction(amount[0].replace(",", ""))):
        return bet
    raise InputError(f"the bet must be an amount from 0.01 to {_MOST:,}, not {quote(text)}")


def whole_amount(name: str, given: object) -> int:
    """From typed text, or from a stored number."""
    text = str(given).strip()
    if re.fullmatch(_WHOLE, text) and (amount := int(text.replace(",", ""))):
        return amount
    raise InputError(f"the {name} must be a whole amount from 1 to {_MOST:,}, not {quote(text)}")


@dataclass(frozen=True)
class Limits:
    """What may be bet. They do not change play, so they are no part of the rules."""

    minimum: int = 1
    maximum: int = 500
    buy_in: int = STARTING_BANKROLL  # what a rebuy brings the bankroll back to

    @classmethod
    def checked(cls, minimum: object, maximum: object, buy_in: object) -> "Limits":
        least, most = whole_amount("minimum", minimum), whole_amount("maximum", maximum)
        if most < least:
            raise InputError(f"the maximum of {most:,} is under the minimum of {least:,}")
        return cls(least, most, max(whole_amount("bankroll", buy_in), least))

    @property
    def unit(self) -> int:
        """Of a ramp, unless one is chosen. A minimum of 1 is as good as none."""
        return USUAL_BET if self.minimum == 1 and self.maximum > USUAL_BET else self.minimum

    def nearest(self, bet: int, money: Fraction | int) -> int:
        """The most, up to `bet`, that the table takes and the money covers; else the minimum."""
        return max(min(bet, self.maximum, money) // self.minimum, 1) * self.minimum

    def check(self, bet: int, money: Fraction | int) -> None:
        if not self.minimum <= bet <= self.maximum:
            raise InputError(f"bets are from {self.minimum:,} to {self.maximum:,}, not {bet:,}")
        if bet % self.minimum:
            raise InputError(f"{bet:,} is not a multiple of the minimum, {self.minimum:,}")
        if bet > money:
            raise InputError(f"a bankroll of {money_text(money)} does not cover a bet of {bet:,}")
