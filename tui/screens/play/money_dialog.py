"""The next bet, the table's limits and the bankroll, typed."""

from fractions import Fraction
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from engine.game.money import Limits, money_text, whole_amount
from tui.screens.dialog import Dialog, text_field


class Money(NamedTuple):
    bet: int
    limits: Limits
    bankroll: int | None  # None leaves it as it is


class MoneyDialog(Dialog[Money]):
    heading = "Bet, limits and bankroll"

    def __init__(self, bet: int, limits: Limits, free_money: Fraction) -> None:
        super().__init__()
        self._bet, self._limits, self._free = bet, limits, free_money

    def form(self) -> ComposeResult:
        yield text_field("Next bet", "bet", money_text(self._bet))
        yield text_field("Table minimum", "minimum", money_text(self._limits.minimum))
        yield text_field("Table maximum", "maximum", money_text(self._limits.maximum))
        yield text_field("Bankroll", "bankroll", money_text(self._free))
        yield Static(
            "Bet any multiple of the minimum. A new bankroll is also what a rebuy brings,"
            " and leaves your record of winnings as it is.",
            classes="advice",
        )

    def answer(self) -> Money:
        typed = self.text("bankroll")
        bankroll = None if typed == money_text(self._free) else whole_amount("bankroll", typed)
        limits = Limits.checked(
            self.text("minimum"), self.text("maximum"), bankroll or self._limits.buy_in
        )
        bet, money = whole_amount("bet", self.text("bet")), bankroll or self._free
        if bet != self._bet:
            limits.check(bet, money)
        elif bankroll or limits.minimum != self._limits.minimum:
            limits.check(limits.minimum, money)  # the old bet is fitted to the new table
        return Money(bet, limits, bankroll)
