"""The view of what counting is worth at a table: the system, the money and the likely bankrolls."""

from dataclasses import replace

from engine.analysis.outlook import Stakes
from engine.game.rules import Rules
from tui.drawing.numbers import count_text
from tui.screens.casino import counting, jobs
from tui.screens.casino.choice import TableChoice
from tui.screens.casino.jobs import CountFigures, CountRequest, Figures
from tui.screens.casino.stepping import STALE, Stepping
from tui.session import Session
from tui.widgets.canvas import Canvas

_INDICES_A_KEY = 5


class CountView:
    def __init__(self, choice: TableChoice, session: Session, worker: Stepping[Figures]) -> None:
        self._choice, self._session, self._worker = choice, session, worker
        self._system, self._money = Canvas("system"), Canvas("money")
        self._fan = Canvas("fan", "Likely bankrolls, by hours", slow=True)
        self.panels = self._system, self._money, self._fan
        self._first_index = 0
        self.figures: CountFigures | None = None  # they may be of an earlier request

    def stakes(self) -> Stakes:
        chosen, limits = self._session.chosen_count, self._session.game.table.limits
        unit, bankroll = chosen.unit or limits.unit, chosen.bankroll or limits.buy_in
        return Stakes(unit, bankroll, chosen.rounds_per_hour, chosen.spread)

    def _request(self, rules: Rules) -> CountRequest:
        chosen, stakes = self._session.chosen_count, self.stakes()
        system = replace(chosen.system, bets=None if stakes.spread else chosen.bets)
        return CountRequest(rules, system, stakes, self._session.settings.seed)

    def take_best_ramp(self, seat: Rules) -> None:
        """The coach goes by a spread's best ramp at your own table, not at one that you look at."""
        chosen, figures = self._session.chosen_count, self.figures
        outlook = figures and figures.request == self._request(seat) and figures.outlook
        if outlook and chosen.spread and outlook.bets != chosen.bets:
            self._session.choose_count(chosen.with_bets(outlook.bets))

    def scroll(self, down: int) -> None:
        first = self._first_index + down * _INDICES_A_KEY
        if self.figures and 0 <= first < len(self.figures.indices):
            self._first_index = first

    def show(self) -> None:
        self.take_best_ramp(self._session.rules)
        request, figures = self._request(self._choice.rules), self.figures
        system, stakes = request.system, request.stakes
        if request != self._worker.request:
            self._first_index = 0
            self._worker.start(request, jobs.count_figures(request))
        fresh = figures if figures and figures.request == request else None
        stale, outlook = figures is not fresh, fresh.outlook if fresh else None
        self._system.label(f"{system.name} at {self._choice.title}", "↑ ↓ more indices")
        self._system.show(
            counting.draw_system,
            system.tags,
            outlook.bets if outlook else system.bets,
            stakes.unit,
            fresh.indices if fresh else None,
            self._first_index,
        )
        rounds = ""
        if fresh and outlook:
            rounds = f"{count_text(outlook.worth.rounds)} rounds" + "…" * (not fresh.finished)
        money = f"Unit {stakes.unit:,}, bankroll {stakes.bankroll:,}"
        self._money.label(money, STALE if stale else rounds)
        self._money.show(counting.draw_money, figures, stale)
        self._fan.show(counting.draw_fan, figures, stale)
